"""Grundy values of an octal game, a block of heaps at a time.

Bitmaps strike out most options of a whole block first. Each heap then searches for the values
that are left, in order, and takes the first that no split gives. A search stops short only on
the sparse-space theorem (Berlekamp, Conway and Guy, Winning Ways, chapter 4), so all is exact.
"""

import numpy as np

from cgtatlas.kernels.bits import trailing_zeros
from cgtatlas.kernels.jit import helper, inlined, kernel
from cgtatlas.kernels.octal.state import (
    Bitmaps,
    Integers,
    Rules,
    Scratch,
    SparseSpace,
    Values,
    Witnesses,
    Words,
)
from cgtatlas.kernels.octal.vectors import (
    BLOCK,
    BLOCK_BITS,
    BLOCK_WORDS,
    SPLITS_AT_ONCE,
    VALUES_AT_ONCE,
    any_split_gives,
    or_windows,
    small_sums,
    unseen_splits,
)

# A vector search passes this many splits in the time that one rare heap takes.
VECTOR_GAIN = 16
_SPLITS_PER_CALL = 2**31
_SWEEP_STEP = 4 * SPLITS_AT_ONCE
_SEARCH_STEP = 16 * SPLITS_AT_ONCE
_FIRST_SWEEP = 8 * SPLITS_AT_ONCE
_ONE = np.uint64(1)


@helper
def _transpose(options: Words) -> None:
    """Turn 64 rows of values with a bit for each heap into rows of heaps with a bit for each."""
    width = 32
    keep = np.uint64(0xFFFFFFFF)
    while width:
        run, shift = width * BLOCK_WORDS, np.uint64(width)
        for first in range(0, len(options), 2 * run):
            low, high = options[first : first + run], options[first + run :]
            for word in range(run):
                swapped = ((low[word] >> shift) ^ high[word]) & keep
                low[word] ^= swapped << shift
                high[word] ^= swapped
        width >>= 1
        keep ^= keep << np.uint64(width)


@inlined
def _is_unseen(unseen: Words, value: int) -> bool:
    return bool(unseen[np.uint64(value >> 6)] >> np.uint64(value & 63) & _ONE)


@inlined
def _strike(unseen: Words, value: int) -> None:
    unseen[np.uint64(value >> 6)] &= ~(_ONE << np.uint64(value & 63))


@inlined
def _split_value(values: Values, part: int, counters: int) -> int:
    return int(np.int64(values[np.uint64(part)] ^ values[np.uint64(counters - part)]))


@inlined
def find_split(
    mirror: Values, values: Values, takes: Integers, heap: int, target: int, part: int, last: int
) -> int:
    """Search the parts from `part` to `last`, 64 at a time, for a split worth `target`.

    Returns the first part of the 64 that have one, or 0.
    """
    while part <= last:
        stop = min(last + 1, part + _SEARCH_STEP)
        for index in range(len(takes)):
            counters = heap - takes[index]
            for first in range(part, stop, SPLITS_AT_ONCE):
                if any_split_gives(mirror, values, first, counters, target):
                    return first
        part = stop
    return 0


@inlined
def _sweep(
    mirror: Values,
    values: Values,
    takes: Integers,
    heap: int,
    unseen: Words,
    target: int,
    part: int,
    last: int,
) -> int:
    """Strike the splits with parts from `part` to `last`, or until one is worth `target`.

    Returns the next part. Only values in the target's run of `VALUES_AT_ONCE` are struck.
    """
    base = target & -VALUES_AT_ONCE
    while part <= last and _is_unseen(unseen, target):
        stop = min(last + 1, part + _SWEEP_STEP)
        first = part
        for index in range(len(takes)):
            counters = heap - takes[index]
            part = first
            while part < stop:
                hits = 0
                while part < stop and not hits:
                    hits = unseen_splits(mirror, values, part, counters, unseen, base)
                    part += SPLITS_AT_ONCE
                while hits:
                    hit = part - 1 - trailing_zeros(hits)
                    _strike(unseen, _split_value(values, hit, counters))
                    hits &= hits - 1
    return part


@inlined
def _strike_rare(
    values: Values, takes: Integers, heap: int, unseen: Words, rare: Integers, first: int, stop: int
) -> None:
    for index in range(len(takes)):
        counters = heap - takes[index]
        for place in range(first, stop):
            part = rare[np.uint64(place)]
            if part >= counters:
                break
            value = _split_value(values, part, counters)
            if _is_unseen(unseen, value):
                _strike(unseen, value)


@helper
def _has_equal_values(values: Values, heap: int) -> bool:
    """Whether two unequal parts of the heap have the same value."""
    part = 1
    while 2 * part < heap and _split_value(values, part, heap):
        part += 1
    return 2 * part < heap


@kernel
def extend(
    values: Values,
    start: int,
    rules: Rules,
    space: SparseSpace,
    bitmaps: Bitmaps,
    witnesses: Witnesses,
    scratch: Scratch,
) -> int:
    """Fill `values` from `start`, and return how many are then known.

    It returns early after about a second, or after a value that `space` does not cover.
    """
    leave_none, leave_one, takes, splits_unequally = rules
    is_rare, rare, rare_count = space
    bits, origin, stride = bitmaps
    offsets, starts, rare_tried, sweeps = witnesses
    options, unseen, mirror = scratch
    bound = len(is_rare) // 2
    # From here on, a vector of splits that starts below the middle stays inside the heap.
    large = 2 * SPLITS_AT_ONCE + 2 * takes[-1] if len(takes) else len(values)
    count = rare_count[0]
    work = 0
    heap = start
    lane = BLOCK
    while heap < len(values) and work < _SPLITS_PER_CALL:
        if lane == BLOCK:
            lane = (heap - origin) & 7
            for target in range(bound):
                chosen = offsets[starts[target] : starts[target + 1]]
                or_windows(bits, chosen, (heap - origin) >> 3, options[target * BLOCK_WORDS :])
            _transpose(options)
            work += 64 * starts[bound]

        own = (lane & 63) * BLOCK_WORDS + (lane >> 6)
        for word in range(bound >> 6):
            unseen[word] = ~options[np.uint64(own + word * BLOCK_BITS)]
        for index in range(len(leave_none)):
            if leave_none[index] == heap:
                _strike(unseen, 0)
        for index in range(len(leave_one)):
            if leave_one[index] < heap:
                _strike(unseen, int(np.int64(values[np.uint64(heap - leave_one[index])])))
        if heap < large:
            for index in range(len(takes)):
                for part in range(1, heap - takes[index]):
                    _strike(unseen, _split_value(values, part, heap - takes[index]))
        elif not sweeps:
            # The bitmaps lack the heaps of this block, which pair with parts up to `lane`.
            found = np.uint64(0)
            for index in range(len(takes)):
                found |= small_sums(mirror, values, min(lane, heap >> 1), heap - takes[index])
            unseen[0] &= ~found

        value = base = 0
        # The searches include the split into equal parts, which is worth 0.
        is_lost = splits_unequally and not _has_equal_values(values, heap)
        # Splits are struck for parts below `swept`, and for rare heaps from `rare_struck` on.
        swept, sweep_to = 1, _FIRST_SWEEP
        rare_struck = count
        while not is_lost:
            word = value >> 6
            while word * 64 < bound and not unseen[np.uint64(word)]:
                word += 1
            if word * 64 == bound:
                value = bound
                break
            value = word * 64 + trailing_zeros(unseen[np.uint64(word)])
            if heap < large:
                break
            if value >= base + VALUES_AT_ONCE:
                base, swept, sweep_to = value & -VALUES_AT_ONCE, 1, _FIRST_SWEEP
            last = heap >> 1
            if not is_rare[np.uint64(2 * value + (heap & 1))]:
                tried = rare_tried[np.uint64(value)]
                # Small parts come first. After the witnesses, only those up to `lane` are left.
                near = lane if tried else BLOCK
                if sweeps or (tried and value < 64):
                    near = 0
                if find_split(mirror, values, takes, heap, value, 1, min(last, near)):
                    _strike(unseen, value)
                    continue
                if tried >= rare_struck:
                    break
                last = min(last, rare[count - 1])
                if (rare_struck - tried) * VECTOR_GAIN < last - swept:
                    _strike_rare(values, takes, heap, unseen, rare, tried, rare_struck)
                    work += len(takes) * VECTOR_GAIN * (rare_struck - tried)
                    rare_struck, last = tried, 0
            if sweeps:
                swept = _sweep(
                    mirror, values, takes, heap, unseen, value, swept, min(last, sweep_to)
                )
            if _is_unseen(unseen, value):
                part = find_split(mirror, values, takes, heap, value, swept, last)
                if not part:
                    work += len(takes) * last
                    break
                _strike(unseen, value)
                # A search is quicker than a sweep, unless many values are left that it would find.
                sweep_to += (part - swept) // 2
        work += len(takes) * swept

        values[np.uint64(heap)] = value
        if heap < len(mirror):
            mirror[len(mirror) - 1 - heap] = value
        if value < bound:
            bit = value * stride + heap - origin
            bits[np.uint64(bit >> 3)] |= 1 << (bit & 7)
            if is_rare[np.uint64(2 * value + (heap & 1))]:
                rare[count] = heap
                count += 1
        else:
            work = _SPLITS_PER_CALL
        heap += 1
        lane += 1
    rare_count[0] = count
    return heap
