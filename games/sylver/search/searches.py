"""The searches whose closures are counted, as settings of one kernel."""

import hashlib
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from cgtatlas.kernels.sylver.search import quantity_codes as codes
from cgtatlas.kernels.sylver.search.search import ENDLESS, Rules, Workspace, count_closures
from cgtatlas.sylver.search.orders import LEARNING_GENUS, Order
from cgtatlas.sylver.search.positions import Pause, Solved, bits_of, irreducible_positions, solved

_CLOSURES_IN_A_CALL = 10_000_000


@dataclass(frozen=True)
class Search:
    start: Literal["endless", "one", "told"]
    table: Literal["outcomes", "depths", "bounds"]
    both_players: bool = True
    forgets: bool = False
    strikes: bool = True


SEARCHES = {
    "full": Search("endless", "outcomes", strikes=False),
    "finishing": Search("endless", "outcomes"),
    "fresh_depths": Search("one", "depths", both_players=False, forgets=True),
    "mover_bounds": Search("one", "bounds", both_players=False),
    "both_bounds": Search("one", "bounds"),
    "told_depth": Search("told", "depths"),
}


def _settled(search: Search, plies: int, succeeded: bool) -> range:
    """The plies for which an answer is remembered."""
    is_mover = plies % 2 == 1
    if search.table == "outcomes":
        return range(ENDLESS + 1)
    if not (is_mover or search.both_players):
        return range(0)
    if search.table == "depths":
        return range(plies, plies + 1)
    # What is proved stays proved with more plies, and what is refuted stays so with fewer.
    return range(plies, ENDLESS + 1, 2) if succeeded == is_mover else range(plies, -1, -2)


@cache
def _remembered(search: Search) -> NDArray[np.int64]:
    masks = [
        [
            sum(1 << other + 32 * won for other in _settled(search, plies, won))
            for won in (False, True)
        ]
        for plies in range(ENDLESS + 1)
    ]
    return np.array(masks, np.uint64).view(np.int64)


@cache
def _scores() -> NDArray[np.int64]:
    """The quantities that depend on the number alone. Column 0 marks their rows."""
    scores = np.zeros((len(codes.QUANTITIES), 64), np.int64)
    small = np.concatenate([irreducible_positions(g) for g in range(2, LEARNING_GENUS + 1)])
    scores[codes.LEARNED] = bits_of(solved(small, lambda: None).winners).sum(axis=0)
    shuffled = sorted(range(64), key=lambda number: hashlib.sha256(b"%d" % number).digest())
    scores[codes.RANDOM, shuffled] = np.arange(64)
    scores[codes.MOVE] = np.arange(64)
    scores[[codes.LEARNED, codes.RANDOM, codes.HISTORY, codes.MOVE], 0] = 1
    return scores


def _workspace(rows: int, known: Solved) -> Workspace:
    return Workspace(
        table=np.zeros((rows, 2), np.int64),
        filled=np.empty(rows // 4, np.int64),
        stack=np.empty((ENDLESS + 1, 4), np.int64),
        queues=np.empty((ENDLESS + 1, 32), np.int64),
        scores=_scores().copy(),
        solved=known.table,
    )


def search_costs(known: Solved, search: Search, order: Order, pause: Pause) -> NDArray[np.int64]:
    """For each position, a row of the kernel's costs."""
    roots = known.gaps
    keys = () if order.keys == ((codes.MOVE, 1),) else order.keys
    rules = Rules(
        _remembered(search),
        search.forgets,
        search.strikes,
        order.pays_to_sort,
        np.array(keys, np.int64).reshape(-1, 2),
    )
    if search.start == "told":
        first_plies = known.proof_depth.copy()
    else:
        first_plies = np.full(len(roots), 1 if search.start == "one" else ENDLESS, np.int64)
    costs = np.zeros((len(roots), 3), np.int64)
    work = _workspace(1 << 10, known)
    start, step = 0, 1
    while start < len(roots):
        pause()
        rows = slice(start, min(start + step, len(roots)))
        start += count_closures(roots[rows], first_plies[rows], rules, work, costs[rows])
        if start < rows.stop:
            work = _workspace(2 * len(work.table), known)
        else:
            step = max(1, min(2 * step, _CLOSURES_IN_A_CALL // max(1, int(costs[rows].max()))))
    return costs
