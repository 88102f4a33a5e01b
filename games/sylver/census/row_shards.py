"""The shards that write a row for every position. Each stores its nodes of the tree."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from cgtatlas.kernels.sylver.census.rows import (
    ANCESTOR,
    GENERATORS,
    ROOT,
    ROW,
    Path,
    solve_children,
)
from cgtatlas.kernels.sylver.census.tree import LAST_KEY
from cgtatlas.kernels.sylver.census.trie import Words
from cgtatlas.schemas.sylver.census import POSITIONS
from cgtatlas.shard import ShardContext, ShardResult
from cgtatlas.sylver.census.generators import generator_lists


@dataclass(frozen=True)
class Solved:
    rows: Words
    winners: Words
    """The rows' winning moves, one row after another."""


def tree_of(nodes: Sequence[Words]) -> Words:
    """The tree that `solve_children` takes, from the nodes of genus 1 and up, and an end row."""
    tree = np.empty((2 + sum(map(len, nodes)), 2), np.int64)
    np.concatenate([[ROOT], *nodes, [0]], out=tree[:, 0])
    tree[0, 1] = 1
    tree[1:, 1] = np.bitwise_count(tree[:-1, 0] & GENERATORS)
    np.cumsum(tree[:, 1], out=tree[:, 1])
    # As a shared map is, so that one compiled kernel serves both.
    tree.flags.writeable = False
    return tree


def solve(tree: Words, genus: int, span: Sequence[int] = (0, 1, 1)) -> Solved:
    """The genus after the tree's last, from a start to a stop out of a whole."""
    first_children = tree[:, 1]

    def parent_of(index: int) -> int:
        # numpy would copy this strided column before searching it.
        return bisect_right(first_children, index) - 1

    known, end = len(tree) - 1, int(first_children[-1])
    first, stop = (parent_of(known + (end - known) * cut // span[2]) for cut in span[:2])
    rows = np.empty(first_children[stop] - first_children[first], ROW)
    ancestors = np.zeros(genus + 1, ANCESTOR)
    for depth in range(genus - 1, 0, -1):
        ancestors["index"][depth], first = first, parent_of(first)
    path = Path(ancestors, np.empty((genus + 1, genus + 1), np.int64))
    winners = np.empty(len(rows) * genus + 1, np.int16)
    return Solved(rows, winners[: solve_children(tree, path, rows, winners)])


def small_genus(context: ShardContext, genus: int, stores_tree: bool) -> ShardResult:
    """A genus so small that working up to it is quicker than waiting for the one before."""
    nodes: list[Words] = []
    for reached in range(1, genus + 1):
        solved = solve(tree_of(nodes), reached)
        nodes.append(solved.rows["node"])
    return result_of(genus, solved, {"nodes": np.concatenate(nodes)} if stores_tree else {})


def part_of_genus(context: ShardContext, genus: int, span: Sequence[int]) -> ShardResult:
    tree = context.shared("tree", "tree", lambda: tree_of(context.arrays("tree", "nodes")))
    solved = solve(tree, genus, span)
    return result_of(genus, solved, {"nodes": solved.rows["node"]})


def result_of(genus: int, solved: Solved, arrays: dict[str, Words]) -> ShardResult:
    rows = solved.rows
    lines = np.stack([rows["gaps"] & LAST_KEY, rows["high_gaps"]])
    ends = np.concatenate([[0], np.cumsum(rows["winning_moves"])]).astype(np.int32)
    table = POSITIONS.from_columns(
        {
            "genus": np.full(len(rows), genus, np.int16),
            "generators": generator_lists(lines),
            "outcome": pa.array(["P", "N"]).take(np.minimum(rows["grundy"], 1)),
            "winning_moves": pa.ListArray.from_arrays(ends, solved.winners),
            "gaps_to_64": lines[0],
            "gaps_from_65": lines[1],
            **{name: rows[name].copy() for name in ("multiplicity", "frobenius", "grundy")},
        }
    )
    by_grundy = np.bincount(rows["grundy"]).tolist()
    facts = {"genus": genus, "positions": len(rows), "by_grundy": by_grundy}
    return ShardResult({POSITIONS: table}, facts, arrays)
