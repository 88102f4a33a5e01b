"""The two halves of a mex in a game whose rare heaps seem to have died out.

`guess` gives each heap the least common value that is no option. That needs only the moves with a
rare part, and is the heap's value unless a smaller rare value is no option either. `check` finds a
move to each of those. Only `guess` must go in order.

Both take cells whose number has the parity of the heap.
"""

import numpy as np
from numpy.typing import NDArray

from cgtatlas.kernels.bits import trailing_zeros
from cgtatlas.kernels.jit import helper, inlined, kernel
from cgtatlas.kernels.octal.grundy import find_split
from cgtatlas.kernels.octal.lanes import (
    GROUP_RANKS,
    LANES,
    PAGE_RANKS,
    RUN_BYTES,
    or_run,
    strike_group,
    word_bits,
)
from cgtatlas.kernels.octal.state import (
    Bits,
    Bytes,
    Lags,
    Pages,
    Probes,
    Ranks,
    Rules,
    Values,
    Words,
)

MARKS = 2 * LANES
"""A row of `near` has the distances from -64, since it is read in runs that start at any lane."""
_ONE = np.uint64(1)


@inlined
def _write_rank(pages: Pages, cell: int, rank: int) -> None:
    page = np.uint64(rank) // np.uint64(PAGE_RANKS)
    pages.ranks[page * np.uint64(pages.stride) + np.uint64(cell)] = rank & PAGE_RANKS - 1


@kernel
def write_ranks(values: Values, start: int, stop: int, ranks: Ranks, pages: Pages) -> None:
    """Enter the common heaps of these cells in the pages."""
    for cell in range(start, stop):
        rank = ranks.of_common[np.uint64(2 * np.int64(values[np.uint64(cell)]) + (cell & 1))]
        if rank >= 0:
            _write_rank(pages, cell - start, rank)


@inlined
def _strike_block(ranks: Bytes, cell: int, probes: Probes, options: Bits) -> None:
    offsets, xors, starts = probes
    for group in range(len(starts) - 1):
        first, stop = starts[group], starts[group + 1]
        strike_group(ranks, cell, offsets[first:stop], xors[first:stop], options, group)


@helper
def _least_missing_rank(values: Values, cell: int, lags: Lags, common: Values, seen: Bytes) -> int:
    seen[:] = 0
    for lag in range(len(lags.distances)):
        left = np.int64(values[np.uint64(cell - lags.distances[lag])])
        seen[np.uint64(left ^ lags.values[lag])] = 1
    rank = 0
    while 2 * rank < len(common) and seen[common[2 * rank + (cell & 1)]]:
        rank += 1
    return rank


@kernel
def guess(
    values: Values,
    start: int,
    stop: int,
    lags: Lags,
    common: Values,
    pages: Pages,
    probes: Probes,
    near: Bits,
    options: Bits,
    seen: Bytes,
) -> int:
    """Fill the cells from `start`, in `values` and in the pages, and return where it stopped.

    That is before `stop` only at a heap that has all of `common` as options. `near` has the options
    that a heap gives to the next 63, at `(rank * words + word) * MARKS + LANES + distance`.
    """
    probed = (len(probes.starts) - 1) * GROUP_RANKS
    bits = word_bits(options)
    # Narrow words come one to a heap. Saying so lets the compiler drop the loops over them.
    words, run = (probed + 63) >> 6 if bits == 64 else 1, 8 * RUN_BYTES // bits
    row_length = words * MARKS
    for first in range(start, stop, LANES):
        _strike_block(pages.ranks, first, probes, options)
        lowest = np.uint64(options[0])
        for lane in range(min(LANES, stop - first)):
            cell = first + lane
            rank = trailing_zeros(~lowest)
            word = 1
            while word < words and rank == bits * word:
                rank += trailing_zeros(~np.uint64(options[np.uint64(word * LANES + lane)]))
                word += 1
            if rank >= probed:
                rank = _least_missing_rank(values, cell, lags, common, seen)
                if 2 * rank == len(common):
                    return cell
            row = rank * row_length + LANES
            # The next heap would wait longer for the vectors below than for this one word.
            lowest = np.uint64(options[np.uint64(lane + 1)] | near[np.uint64(row + 1)])
            for word in range(words):
                for later in range(lane & LANES - run, LANES, run):
                    or_run(options, word * LANES + later, near, row + word * MARKS + later - lane)
            values[np.uint64(cell)] = common[np.uint64(2 * rank + (cell & 1))]
            _write_rank(pages, cell, rank)
    return stop


@inlined
def _missing(
    values: Values, first: int, lane: int, needs: Words, options: Words, word: int
) -> np.uint64:
    kind = 2 * np.int64(values[np.uint64(first + lane)]) + (first + lane & 1)
    needed = needs[np.uint64(word), np.uint64(kind)]
    return np.uint64(needed & ~options[np.uint64(word * LANES + lane)])


@inlined
def _has_move(mirror: Values, values: Values, rules: Rules, cell: int, target: int) -> bool:
    for index in range(len(rules.leave_one)):
        if values[np.uint64(cell - rules.leave_one[index])] == target:
            return True
    return find_split(mirror, values, rules.leave_two, cell, target, 1, len(mirror) - LANES) > 0


@kernel
def check(
    values: Values,
    start: int,
    mirror: Values,
    rules: Rules,
    rare: Values,
    needs: Words,
    pages: Bytes,
    first_paged: int,
    probes: Probes,
    options: Words,
    unfound: NDArray[np.bool_],
) -> int:
    """The first cell from `start` with smaller rare values that it finds no move to, or the end.

    It marks those values in `unfound`. It tries the parts that `mirror` has, but for the last 64.
    The pages start at the cell `first_paged`. `options` must start as zeros.

    `needs` has the ranks of the rare values below each, at `[word, 2 * value + heap % 2]`.
    """
    for first in range(start, len(values), LANES):
        _strike_block(pages, first - first_paged, probes, options)
        doubtful = np.uint64(0)
        for word in range(len(needs)):
            for lane in range(min(LANES, len(values) - first)):
                missing = _missing(values, first, lane, needs, options, word)
                doubtful |= np.uint64(missing != 0) << np.uint64(lane)
        while doubtful:
            lane = trailing_zeros(doubtful)
            cell, is_proved = first + lane, True
            for word in range(len(needs)):
                missing = _missing(values, first, lane, needs, options, word)
                while missing:
                    rank = 64 * word + trailing_zeros(missing)
                    target = int(np.int64(rare[np.uint64(2 * rank + (cell & 1))]))
                    if not _has_move(mirror, values, rules, cell, target):
                        unfound[target], is_proved = True, False
                    missing &= missing - _ONE
            if not is_proved:
                return cell
            doubtful &= doubtful - _ONE
    return len(values)
