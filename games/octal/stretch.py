"""How the kernel is to go about the next stretch of heaps. It affects speed, never a value."""

import numpy as np

from cgtatlas.kernels.octal.grundy import VECTOR_GAIN
from cgtatlas.kernels.octal.scans import tally
from cgtatlas.kernels.octal.state import (
    Bitmaps,
    Integers,
    Rules,
    SparseSpace,
    Statistics,
    Values,
    Witnesses,
)
from cgtatlas.kernels.octal.vectors import BLOCK, BLOCK_BITS
from cgtatlas.kernels.octal.witnesses import choose_witnesses

_BITMAP_BITS = 2**29
_FEWEST_SMALL_PARTS, _MOST_SMALL_PARTS = 2**13, 2**16
_MOST_RARE_WITNESSES = 2**22
_MOST_OTHER_WITNESSES = 2**20
_LEAST_YIELD = 3e-5
# Costs are counted in splits of a vector search: that of a witness to a block, and that of a
# common option that slips through, to the average heap.
_WITNESS_COST = 5
_MISS_COST = 30


def longest_stretch(bound: int) -> int:
    """How far bitmaps for this many values may reach, both ahead and back."""
    return min(max(_BITMAP_BITS // bound // 2, 1), 2**21)


def plan_stretch(
    values: Values, rules: Rules, space: SparseSpace, stop: int
) -> tuple[Bitmaps, Witnesses]:
    """Bitmaps and witnesses for the heaps from the end of `values` to `stop`."""
    takes, bound = rules.leave_two, len(space.is_rare) // 2
    reach = longest_stretch(bound)
    all_rare = space.heaps[: space.filled[0]]
    rare = all_rare[: np.searchsorted(all_rare, reach)]
    # More witnesses take longer to choose, which pays only where heaps are costly.
    wanted = min(max(_FEWEST_SMALL_PARTS, 4 * len(all_rare)), _MOST_SMALL_PARTS)
    small_parts = min(len(values), wanted, reach)
    statistics = _statistics(values, bound, small_parts)

    origin = len(values) - max(small_parts, int(rare.max(initial=0))) - int(takes.max(initial=0))
    # An odd number of cache lines keeps the bitmaps out of each other's cache sets.
    stride = ((stop - origin) // BLOCK_BITS + 3 | 1) * BLOCK_BITS
    bitmaps = Bitmaps(np.zeros((bound + 1) * stride // 8, np.uint8), origin, stride)

    rare_tried, sweeps = _rare_witnesses(space, statistics, len(rare), len(takes), stop)
    others = min(_MOST_OTHER_WITNESSES, bound * small_parts * len(takes))
    offsets = np.empty(8 * (int(rare_tried.sum()) * len(takes) + others), np.int32)
    witnesses = Witnesses(offsets, np.zeros(bound + 1, np.int64), rare_tried, sweeps)
    # Witnesses of one value read the same bitmap, so keep them together.
    rare = rare[np.argsort(values[rare], kind="stable")]
    choose_witnesses(values, takes, rare, statistics, bitmaps, witnesses, np.empty(8, np.int64))
    return bitmaps, witnesses


def _rare_witnesses(
    space: SparseSpace, statistics: Statistics, in_reach: int, splits: int, stop: int
) -> tuple[Integers, bool]:
    """For which targets all rare heaps in reach pay as witnesses, or whether to sweep instead."""
    count, share = int(space.filled[0]), statistics.share
    last_rare = int(space.heaps[count - 1]) if count else 0
    search_cost = min(count * VECTOR_GAIN, last_rare, stop // 2)
    saving = share * search_cost + (1 - share.cumsum()) * _MISS_COST
    is_common = ~space.is_rare.reshape(-1, 2).all(axis=1)
    pays = is_common & (saving * BLOCK > in_reach * _WITNESS_COST)
    witnesses = int(pays.sum()) * in_reach
    is_dense = share[pays].sum() < 0.8 or 3 * witnesses * _WITNESS_COST > search_cost * BLOCK
    sweeps = bool(len(share) > 128 and is_dense) or witnesses * splits > _MOST_RARE_WITNESSES
    return np.where(pays & (not sweeps), in_reach, 0), sweeps


def _statistics(values: Values, bound: int, small_parts: int) -> Statistics:
    recent = min(len(values) // 2 + 1, 2**16)
    counts = np.zeros(2 * bound, np.int64)
    tally(values[-recent:], 0, counts)
    share = (counts[::2] + counts[1::2]) / recent
    # A part below one block would miss the heaps whose other part is in the same block.
    first = min(BLOCK, small_parts // 2 + 1)
    small = values[first:small_parts]
    order = np.argsort(small, kind="stable")
    starts = np.searchsorted(small[order], np.arange(bound + 1))
    return Statistics(share, np.argsort(-share), order + first, starts, _LEAST_YIELD)
