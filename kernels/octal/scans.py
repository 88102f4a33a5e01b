"""Single passes over a Grundy sequence."""

import numpy as np
from numpy.typing import NDArray

from cgtatlas.kernels.jit import kernel
from cgtatlas.kernels.octal.state import Integers, Values, Words

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


@kernel
def tally(values: Values, first_heap: int, counts: Integers) -> None:
    """Count the heaps at 2 * value + heap % 2."""
    for place in range(len(values)):
        counts[np.uint64(2 * np.int64(values[np.uint64(place)]) + (first_heap + place & 1))] += 1


@kernel
def select(values: Values, is_wanted: NDArray[np.bool_], found: Integers) -> None:
    """Fill `found` with the first heaps from 1 that are wanted at 2 * value + heap % 2."""
    filled = 0
    heap = 1
    while filled < len(found) and heap < len(values):
        if is_wanted[np.uint64(2 * np.int64(values[np.uint64(heap)]) + (heap & 1))]:
            found[filled] = heap
            filled += 1
        heap += 1


@kernel
def hash_windows(values: Values, length: int, hashes: Words) -> None:
    """A rolling hash of each `length` consecutive values, in the order of their starts."""
    total = np.uint64(0)
    power = np.uint64(1)
    for place in range(length):
        total = (total + values[np.uint64(place)]) * _MULTIPLIER
        power *= _MULTIPLIER
    hashes[0] = total
    for place in range(len(values) - length):
        change = values[np.uint64(place + length)] - power * values[np.uint64(place)]
        total = (total + change) * _MULTIPLIER
        hashes[np.uint64(place + 1)] = total


@kernel
def longest_periodic_tail(values: Values, matches: NDArray[np.uint32]) -> tuple[int, int]:
    """The start and least period of the longest tail that repeats in full at least once.

    The period is 0 if no tail does. This is the Z-function of the reversed sequence, in linear
    time. `matches` is scratch for a quarter as many numbers as there are values, and two more.
    """
    last = len(values) - 1
    best_length = best_period = 0
    box_start = box_stop = 0
    period = 0
    while period < len(values) // 2:
        period += 1
        matched = 0
        if period < box_stop:
            if period - box_start >= len(matches):
                # The box repeats in full. By Fine and Wilf, no period up to its length does better.
                period, box_stop = max(period - 1, box_stop - box_start), 0
                continue
            matched = min(int(np.int64(matches[period - box_start])), box_stop - period)
        if period + matched >= box_stop:
            while (
                period + matched <= last
                and values[np.uint64(last - matched)] == values[np.uint64(last - period - matched)]
            ):
                matched += 1
            box_start, box_stop = period, period + matched
            if matched >= period and box_stop > best_length:
                best_length, best_period = box_stop, period
        if period < len(matches):
            matches[period] = matched
    return len(values) - best_length, best_period
