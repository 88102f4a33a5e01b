"""Grundy values and winning moves, from pointers into the whole tree of the earlier genera.

The tree is an array with a row for each position, genus by genus and in depth-first order within
each. A row is a word of `pack_node`, and the index of the position's first child.
"""

from typing import NamedTuple

import numpy as np

from cgtatlas.kernels.bits import popcount, trailing_zeros
from cgtatlas.kernels.jit import inlined, kernel
from cgtatlas.kernels.sylver.census.tree import child_of, gap_line
from cgtatlas.kernels.sylver.census.trie import Words
from cgtatlas.kernels.sylver.census.words import at, choose

GENERATOR_BITS = 48
"""Enough for a multiplicity of 48, and so for every position to genus 47."""
GENERATORS = 2**GENERATOR_BITS - 1
ROOT = 1
"""The node of the natural numbers."""

ROW = np.dtype(
    [(name, "i8") for name in ("node", "gaps", "high_gaps")]
    + [(name, "i2") for name in ("multiplicity", "frobenius", "grundy", "winning_moves")]
)

ANCESTOR = np.dtype(
    [
        (name, "i8")
        for name in ("index", "gaps", "mirror", "generators", "frobenius", "multiplicity")
    ]
)


class Path(NamedTuple):
    """The ancestors of the position at hand, by genus, and the index that each move leads to."""

    ancestors: Words
    moves: Words
    """The move in column g is the Frobenius number of the ancestor of genus g."""


@inlined
def pack_node(generators: int, frobenius: int, grundy: int) -> int:
    return generators | frobenius << GENERATOR_BITS | grundy << 56


@inlined
def _descend(tree: Words, path: Path, genus: int, bit: int) -> None:
    """Put the child at `bit` of the ancestor before it on the path."""
    parent, child = path.ancestors[at(genus - 1)], path.ancestors[at(genus)]
    child.gaps, child.mirror, child.generators, child.frobenius, child.multiplicity = child_of(
        parent.gaps, parent.mirror, parent.generators, parent.frobenius, parent.multiplicity, bit
    )
    for move in range(2, genus):
        target = path.moves[at(genus - 1), at(move)]
        node = tree[at(target), 0]
        place = min(child.frobenius - (node >> GENERATOR_BITS & 255) - 1, GENERATOR_BITS)
        onward = tree[at(target), 1] + popcount(node & ((1 << place) - 1))
        path.moves[at(genus), at(move)] = choose((node & GENERATORS) >> place & 1, onward, target)
    path.moves[at(genus), at(genus)] = parent.index


@kernel
def solve_children(tree: Words, path: Path, rows: Words, winners: Words) -> int:
    """Fill `rows` with the children of the path's last ancestor, and of those after it.

    `path` has a place for each genus up to that of the children, and only its indexes are read.
    The rows' winning moves go into `winners`, one row after another. Returns how many there are.
    """
    ancestors = path.ancestors
    genus = len(ancestors) - 1
    root, child = ancestors[0], ancestors[genus]
    root.gaps = root.mirror = root.frobenius = 0
    root.generators = root.multiplicity = 1
    stale, size, wins = 1, 0, 0
    while size < len(rows):
        for depth in range(stale, genus):
            frobenius = tree[ancestors[depth].index, 0] >> GENERATOR_BITS & 255
            _descend(tree, path, depth, frobenius - ancestors[depth - 1].frobenius - 1)
        children = tree[ancestors[genus - 1].index, 0] & GENERATORS
        while children:
            _descend(tree, path, genus, trailing_zeros(children))
            children &= children - 1
            row, seen, first_win = rows[at(size)], 0, wins
            for move in range(2, genus + 1):
                value = tree[at(path.moves[at(genus), at(move)]), 0] >> 56
                seen |= 1 << value
                winners[at(wins)] = ancestors[at(move)].frobenius
                wins += value == 0
            row.grundy, row.winning_moves = trailing_zeros(~seen), wins - first_win
            row.multiplicity, row.frobenius = child.multiplicity, child.frobenius
            row.gaps, row.high_gaps = gap_line(child.gaps, child.mirror, child.frobenius)
            row.node = pack_node(child.generators, child.frobenius, trailing_zeros(~seen))
            size += 1
        if size < len(rows):
            # The next position of that genus, and each ancestor that changes with it.
            stale = genus - 1
            ancestors[stale].index += 1
            while tree[ancestors[stale - 1].index + 1, 1] <= ancestors[stale].index:
                stale -= 1
                while tree[ancestors[stale].index + 1, 1] <= ancestors[stale + 1].index:
                    ancestors[stale].index += 1
    return wins
