"""Positions of one genus by their numbers in the counting walk, which reads no store."""

from collections.abc import Callable, Iterable
from math import comb

import numpy as np

from cgtatlas.kernels.sylver.census.dimension_walk import NO_LIMIT, start_walk, walk_on
from cgtatlas.sylver.gap_bits import members

_WORD = 2**64 - 1


def _descendant(frame: np.record, steps: int, number: int) -> int:
    """The position less one subset of its generators, by the combinatorial number system."""
    gaps, mirror, generators = (int(frame[n]) & _WORD for n in ("gaps", "mirror", "generators"))
    frobenius, free = int(frame["frobenius"]), members(generators)
    gaps <<= 1
    gaps |= sum(1 << n for n in range(65, frobenius + 1) if not mirror >> (frobenius - n) & 1)
    while steps:
        bit = free.pop()
        if number >= (without := comb(len(free), steps)):
            gaps, number, steps = gaps | 1 << (frobenius + 1 + bit), number - without, steps - 1
    return gaps


def numbered_positions(
    genus: int, numbers: Iterable[int], passed: Callable[[int], None] = lambda count: None
) -> tuple[dict[int, int], int]:
    """The gaps of each, as bits, and how many positions the genus has.

    Each position has one number, from 0. `passed` is told how many the walk has counted so far.
    """
    walk = start_walk(genus)
    progress, found, count = walk.progress[0], {}, 0
    for number in [*sorted(numbers), NO_LIMIT]:
        while count <= number and progress["depth"] >= 0:
            passed(count)
            progress["room"] = number - count
            walk_on(walk)
            count = int(walk.counts.sum())
        if number < count:
            depth = int(progress["depth"]) + 1
            found[number] = _descendant(walk.frames[depth], genus - depth, count - 1 - number)
    return found, count
