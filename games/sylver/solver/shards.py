"""The shards of a user's list of positions: batches of searches, and the table of their rows."""

from collections.abc import Mapping, Sequence
from math import gcd
from typing import Any

import numpy as np
import pyarrow as pa

from cgtatlas.schemas.sylver.solver import SYLVER_SOLUTIONS
from cgtatlas.shard import ShardContext, ShardResult
from cgtatlas.sylver.position import position_named
from cgtatlas.sylver.solver.budget import STEPS_FOR_MORE_MOVES, Budget
from cgtatlas.sylver.solver.solve import solve_within, too_large_to_search

Row = dict[str, Any]


def solve_positions(
    context: ShardContext,
    positions: Sequence[str],
    all_moves: bool,
    steps: int,
    memory_mb: int,
    revision: int,
) -> ShardResult:
    """Each position is its minimal generators, as in `5 7`, and gets the whole budget.

    The solver's `revision` only keeps the keys apart, since its rows may be worded otherwise.
    """
    rows, limits = [], []
    for name in positions:
        position = position_named(name)
        budget = Budget(memory_mb, max_steps=steps, pause=lambda _: context.pause())
        solution = too_large_to_search(position) or solve_within(position, budget, all_moves)
        row = {column.name: getattr(solution, column.name) for column in SYLVER_SOLUTIONS.columns}
        if (solution.frobenius or 0) >= 2**63:
            row |= {"genus": None, "frobenius": None}
        rows.append(row | {"generators": name})
        is_endless = position.gcd != 1 and solution.outcome != "unknown"
        limits.append(None if is_endless and steps >= STEPS_FOR_MORE_MOVES else solution.limit)
    return batch_result(rows, limits, all_moves)


def batch_result(rows: Sequence[Row], limits: Sequence[str | None], all_moves: bool) -> ShardResult:
    """The fact `unfinished` has each position that another budget could say more about.

    It gives what stopped the search, whether the outcome is known, and the count of moves found.
    """
    unfinished = {}
    for row, limit in zip(rows, limits, strict=True):
        if limit or not (all_moves or row["has_all_moves"]):
            found = [row["outcome"] != "unknown", len(row["winning_moves"])]
            unfinished[row["generators"]] = [limit or "first move", *found]
    table = SYLVER_SOLUTIONS.from_rows(rows)
    return ShardResult({SYLVER_SOLUTIONS: table}, {"unfinished": unfinished})


def gather(
    context: ShardContext, dropped: Sequence[Sequence[int]], failed: Mapping[str, str]
) -> ShardResult:
    """The rows of the `batches`, less the `dropped` ones of each, in order of their generators."""
    pieces = [SYLVER_SOLUTIONS.from_rows(_failed_row(*failure) for failure in failed.items())]
    for rows, places in zip(context.parts("batches", SYLVER_SOLUTIONS), dropped, strict=True):
        pieces.append(rows.take(np.delete(np.arange(rows.num_rows), list(places))))
    table = pa.concat_tables(pieces)
    generators = [tuple(map(int, name.split())) for name in table["generators"].to_pylist()]
    order = sorted(range(table.num_rows), key=generators.__getitem__)
    return ShardResult({SYLVER_SOLUTIONS: table.take(order)})


def _failed_row(name: str, cause: str) -> Row:
    return dict.fromkeys(("genus", "frobenius", "symmetry", "height")) | {
        "generators": name,
        "gcd": gcd(*map(int, name.split())),
        "outcome": "unknown",
        "winning_moves": [],
        "has_all_moves": False,
        "basis": "failed",
        "reason": cause,
        "states": 0,
    }
