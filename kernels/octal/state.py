"""The arrays that the octal kernels share."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.unsignedinteger[Any]]
"""Cells of 16 bits, or of 32 once a value needs them."""
Bits = NDArray[np.unsignedinteger[Any]]
Bytes = NDArray[np.uint8]
Integers = NDArray[np.int64]
Words = NDArray[np.uint64]


class Rules(NamedTuple):
    """How many counters a move may take, by the number of heaps that it leaves."""

    leave_none: Integers
    leave_one: Integers
    leave_two: Integers
    splits_unequally: bool


class SparseSpace(NamedTuple):
    """Rare and common values, such that a split worth a common value has a rare part."""

    is_rare: NDArray[np.bool_]
    """At 2 * value + heap % 2, for every value below a power of two that exceeds them all."""
    heaps: Integers
    """The rare heaps in order, then room for more."""
    filled: Integers
    """One cell: how many of `heaps` are in use."""


class Bitmaps(NamedTuple):
    """Bit `value * stride + heap - origin` is set once that heap is known to have that value.

    A bitmap that stays empty follows those of the values.
    """

    bits: Bytes
    origin: int
    stride: int


class Witnesses(NamedTuple):
    """For each target value, the splits that are tried on a whole block of heaps at once.

    A witness is one fixed part and a number of counters to take. It is kept as the offset of
    the bitmap window that shows for which heaps the other part completes the target.
    """

    offsets: NDArray[np.int32]
    """In bytes, and in eights that go by the bit at which the window starts."""
    starts: Integers
    """Target t has `offsets[starts[t]:starts[t + 1]]`."""
    rare_tried: Integers
    """How many of the first rare heaps are all among each target's witnesses."""
    sweeps: bool
    """Whether so many options slip through that a heap looks for them all in one sweep.

    Then no rare heaps count as tried.
    """


class Statistics(NamedTuple):
    """What witnesses are chosen by. It affects speed only, never a value."""

    share: NDArray[np.float64]
    """Of each value among recent heaps."""
    commonest: Integers
    """Values by falling share."""
    parts: Integers
    """Small heaps in order of value."""
    part_starts: Integers
    """Value v has `parts[part_starts[v]:part_starts[v + 1]]`."""
    least_yield: float
    """Witnesses are added while each is expected to strike this many options per heap."""


class Scratch(NamedTuple):
    options: Words
    """A bit for each value and each heap of a block."""
    unseen: Words
    """A bit for each value, padded to `VALUES_AT_ONCE`: not yet found as an option of one heap."""
    mirror: Values
    """The values backwards, from a little past half of the last heap to heap 0."""


class Ranks(NamedTuple):
    """A value's rank is its place among the common values of its heap, or among the rare ones.

    A rank is the value without one bit of the mask, so the rank of a nim sum is the nim sum of
    the ranks.
    """

    common: Values
    """The common value at 2 * rank + heap % 2."""
    rare: Values
    of_common: Integers
    """The rank at 2 * value + heap % 2, or -1 for a rare value."""
    rare_below: Integers
    """How many rare values lie below, at 2 * value + heap % 2."""


class Pages(NamedTuple):
    """The rank of each common heap, in one byte of one page. Its other bytes have the top bit set.

    Rank r of the heap in cell c is at `r // PAGE_RANKS * stride + c`, modulo `PAGE_RANKS`.
    """

    ranks: Bytes
    stride: int


class Probes(NamedTuple):
    """For each group of 16 ranks, the moves that are tried on a whole block of heaps at once."""

    offsets: Integers
    """From a heap's cell to the byte of what the move leaves besides its fixed part."""
    xors: NDArray[np.uint32]
    """Four copies of the byte that turns the rank there into a place within the group."""
    starts: Integers
    """Group g has the probes from `starts[g]` to `starts[g + 1]`."""


class Lags(NamedTuple):
    """All moves with no part that is common and fixed: heap n has G(n - distance) ^ value."""

    distances: Integers
    values: Integers
