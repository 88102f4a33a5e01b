"""Which splits the check tries on all heaps of a block. It affects speed, never a verdict."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cgtatlas.kernels.octal.lanes import GROUP_RANKS, LANES
from cgtatlas.kernels.octal.state import Integers, Ranks, Values
from cgtatlas.octal.code import Code

PROBED_PARTS = 2**14
_SAMPLE = 2**15
# In cycles: a probe on a block, the start of one heap's own search, and each split of that.
_PROBE_COST, _SEARCH_COST, _SPLIT_COST = 4, 60, 1 / 8

Shares = NDArray[np.floating[Any]]


def choose_probes(
    code: Code, parts: Values, values: Values, ranks: Ranks
) -> list[tuple[Integers, Integers]]:
    """For each group of rare ranks, the distances and ranks of the common parts that pay."""
    count = len(ranks.rare) // 2
    cells = np.arange(len(values) - _SAMPLE, len(values))
    kinds = 2 * values[cells].astype(np.int64) + cells % 2
    share = _shares(ranks.of_common[kinds], cells, count)
    # The share of the heaps of each parity that need each rare rank as an option.
    needing = _shares(ranks.rare_below[kinds] - 1, cells, count)[:, ::-1].cumsum(axis=1)[:, ::-1]

    heaps = np.arange(1, len(parts))
    part_ranks = ranks.of_common[2 * parts[1:].astype(np.int64) + heaps % 2]
    is_common = part_ranks >= 0
    distances = np.add.outer(heaps[is_common], code.takes(2))
    # Probes of one sort, by rank and parity of distance, are as good as each other.
    sorts = (2 * part_ranks[is_common, None] + distances % 2).ravel()
    order = np.argsort(sorts.astype(np.uint16), kind="stable")
    sort, firsts, supply = np.unique(sorts[order], return_index=True, return_counts=True)

    moves = []
    for first in range(0, max(1, int(np.count_nonzero(needing.any(axis=0)))), GROUP_RANKS):
        targets = np.arange(first, first + GROUP_RANKS)
        parity = sort[:, None, None] % 2 ^ np.arange(2)[:, None]
        hits = share[parity, sort[:, None, None] // 2 ^ targets].reshape(len(sort), 2 * GROUP_RANKS)
        taken = _greedy(hits, needing[:, targets].ravel(), supply)
        places = np.repeat(firsts - taken.cumsum() + taken, taken) + np.arange(taken.sum())
        chosen = np.sort(order[places])
        moves.append((distances.ravel()[chosen], sorts[chosen] // 2))
    return moves


def _shares(ranks: Integers, cells: Integers, count: int) -> Shares:
    """By parity and rank. Negative ranks are left out."""
    kinds = (cells % 2 * count + ranks)[ranks >= 0]
    return np.bincount(kinds, minlength=2 * count).reshape(2, count) / (len(cells) / 2)


def _greedy(hits: Shares, missing: Shares, supply: Integers) -> Integers:
    """How many probes of each sort to take, from each one's chance to find each option."""
    average = supply @ hits / max(supply.sum(), 1)
    at_stake = missing * LANES / 2 * (_SEARCH_COST + _SPLIT_COST / (average + 1e-6))
    taken = np.zeros_like(supply)
    while (savings := hits @ at_stake * (taken < supply)).max(initial=0) > _PROBE_COST:
        best = savings.argmax()
        more = min(supply[best] - taken[best], 1 + taken.sum() // 64)
        taken[best] += more
        at_stake *= (1 - hits[best]) ** more
    return taken
