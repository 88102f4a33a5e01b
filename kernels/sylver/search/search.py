"""One depth-first search that counts its closures, and serves as each search of the study.

It asks whether the player to move *succeeds* with d plies to go. With d odd that is to win within
them, and with d even it is to outlast them. Either holds when some survivor leaves a position
where the other player fails with d - 1, and everyone fails with -1. The searches differ in the d
that they start from, and in the other d for which they remember an answer.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cgtatlas.kernels.bits import popcount, trailing_zeros
from cgtatlas.kernels.jit import inlined, kernel
from cgtatlas.kernels.sylver.search import quantity_codes as codes
from cgtatlas.kernels.sylver.search.position import ONLY_ONE, close, is_struck
from cgtatlas.kernels.sylver.search.scan import scan_quantity
from cgtatlas.kernels.sylver.search.slots import slot_of

ENDLESS = 31
"""More plies than any position has."""

CLOSURES, ROOT_MOVES, PLIES = range(3)
"""The columns of the costs. The plies are the d at which the root succeeded, or else -1."""

_GAPS, _PENDING, _SLOT, _MOVE = range(4)


class Rules(NamedTuple):
    remembered: NDArray[np.int64]
    """At [d, succeeded], what the answer settles: bit d' for a failure, 32 + d' for a success."""
    forgets: bool
    """Whether the table is emptied before each deeper try."""
    strikes: bool
    pays_to_sort: bool
    keys: NDArray[np.int64]
    """At most two rows (quantity, sign). The least goes first, and ties to the smaller move."""


class Workspace(NamedTuple):
    table: NDArray[np.int64]
    filled: NDArray[np.int64]
    """The table's rows in use, so that emptying it takes no longer than filling it did."""
    stack: NDArray[np.int64]
    queues: NDArray[np.int64]
    """At each ply, the ranked moves that are still to try."""
    scores: NDArray[np.int64]
    """At [quantity, number], the quantities that are looked up by the number alone."""
    solved: NDArray[np.int64]
    """The table of `solve`, for the orders that are told the winners."""


@inlined
def _rank_moves(gaps: int, ply: int, keys: NDArray[np.int64], work: Workspace) -> None:
    queues, scores, solved = work.queues, work.scores, work.solved
    for key in range(len(keys)):
        code, weight = keys[key, 0], keys[key, 1] << (34 - 28 * key)
        moves = gaps ^ ONLY_ONE
        for place in range(popcount(moves)):
            move = trailing_zeros(moves)
            moves &= moves - 1
            if code == codes.WINNING:
                value = ~solved[slot_of(solved, close(gaps, move)), 1] & 1
            elif scores[code, 0]:
                value = scores[code, move]
            else:
                value = scan_quantity(code, gaps, move)
            queues[ply, place] = value * weight + (queues[ply, place] if key else move)


@inlined
def _take_least(queues: NDArray[np.int64], ply: int, count: int) -> int:
    least = queues[ply, count - 1]
    for place in range(count - 1):
        other = queues[ply, place]
        queues[ply, place] = max(least, other)
        least = min(least, other)
    return int(least & 63)


@kernel
def count_closures(
    roots: NDArray[np.int64],
    first_plies: NDArray[np.int64],
    rules: Rules,
    work: Workspace,
    costs: NDArray[np.int64],
) -> int:
    """Search each root, two plies deeper each time until it succeeds.

    Returns how many roots were done before the table became too full.
    """
    table, filled, stack, queues = work.table, work.filled, work.stack, work.queues
    remembered, keys, scores = rules.remembered, rules.keys, work.scores
    is_sorted = len(keys) > 0
    price = 0 if rules.pays_to_sort else 1
    for row in range(len(roots)):
        for move in range(1, 64):
            scores[codes.HISTORY, move] = 0
        closures = used = 0
        limit = first_plies[row]
        while True:
            ply = slot = 0
            gaps = roots[row]
            pending = gaps ^ ONLY_ONE
            is_new, succeeded = True, False
            while True:
                if is_new:
                    is_new = False
                    closures += (1 - price) * popcount(pending)
                    if is_sorted:
                        _rank_moves(gaps, ply, keys, work)
                plies = limit - ply
                while pending and not succeeded:
                    if is_sorted:
                        move = _take_least(queues, ply, popcount(pending))
                    else:
                        move = trailing_zeros(pending)
                    pending ^= 1 << move
                    closures += price
                    left = close(gaps, move)
                    if rules.strikes & is_struck(left):
                        continue
                    if plies == 0:
                        succeeded = True
                        break
                    below = 0
                    if remembered[plies - 1, 0]:
                        below = slot_of(table, left)
                        known = table[below, 1] >> (plies - 1)
                        if known & 0x100000001:
                            succeeded = known & 1 != 0
                            continue
                        if table[below, 0] == 0:
                            if used == len(filled):
                                return row
                            table[below, 0], filled[used] = left, below
                            used += 1
                    stack[ply, _GAPS], stack[ply, _PENDING] = gaps, pending
                    stack[ply, _SLOT], stack[ply, _MOVE] = slot, move
                    ply += 1
                    gaps, pending, slot, is_new = left, left ^ ONLY_ONE, below, True
                    break
                if is_new:
                    continue
                scores[codes.HISTORY, move] += succeeded
                if ply == 0:
                    break
                table[slot, 1] |= remembered[plies, np.int64(succeeded)]
                ply -= 1
                gaps, pending = stack[ply, _GAPS], stack[ply, _PENDING]
                slot, move = stack[ply, _SLOT], stack[ply, _MOVE]
                succeeded = not succeeded
            is_over = succeeded or limit >= ENDLESS
            if is_over or rules.forgets:
                for place in range(used):
                    table[filled[place], 0] = table[filled[place], 1] = 0
                used = 0
            if is_over:
                break
            limit += 2
        costs[row, CLOSURES] = closures
        costs[row, ROOT_MOVES] = popcount(gaps ^ ONLY_ONE ^ pending)
        costs[row, PLIES] = limit if succeeded else -1
    return len(roots)
