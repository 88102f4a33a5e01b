"""How a sequence goes on if no further rare heap comes: each value follows from a window."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from cgtatlas.kernels.octal.lanes import GROUP_RANKS, LANES
from cgtatlas.kernels.octal.speculation import MARKS, guess
from cgtatlas.kernels.octal.state import Bits, Integers, Lags, Ranks, Values
from cgtatlas.octal.code import Code
from cgtatlas.octal.mask import Mask
from cgtatlas.octal.ranks import pages_of, probes_of, rank_of, ranks_of

LARGEST_BOUND = 2**12
"""The tables of `guess` grow with the square of the values. So far out, no game is sparse."""
_LEAST_WINDOW = 2**10
_UNPROBED_SHARE = 0.02
"""A heap that looks for its own options takes as long as 50 that share a probe."""
_PROBES_PER_CALL = 2**28


@dataclass(eq=False)
class Recurrence:
    """Its values are guesses. Each is right if all before it are, and if it passes a check."""

    code: Code
    mask: Mask
    bound: int
    """A power of two above all values so far. The mask has no bit from it on."""
    rare_heaps: Integers
    rare_values: Integers

    def __post_init__(self) -> None:
        # Without splits no heap is rare, and a value is its own rank.
        self.mask = self.mask if self.code.takes(2) else Mask(0, False)

    @property
    def window(self) -> int:
        """How many values before a heap decide its guess."""
        last_rare = int(self.rare_heaps.max(initial=0))
        return max(last_rare + self.code.most_taken + 1, _LEAST_WINDOW)

    @property
    def ranks(self) -> Ranks:
        return ranks_of(self.code, self.mask, self.bound)

    @cached_property
    def _lags(self) -> Lags:
        """The moves that may leave a common value."""
        code = self.code
        singles = [take for take in code.takes(1) if not (self.mask.has_parity and take % 2)]
        splits = [
            (self.rare_heaps + take) * LARGEST_BOUND + self.rare_values for take in code.takes(2)
        ]
        moves = np.concatenate([*splits, LARGEST_BOUND * np.array(singles, np.int64)])
        return Lags(*np.divmod(np.unique(moves), LARGEST_BOUND))

    def continued(self, before: Values, start: int, stop: int, pause: Callable[[], None]) -> Values:
        """The guesses for these heaps, from the `window` values before them."""
        # A cell has the parity of its heap.
        first = len(before) + (start + len(before)) % 2
        values = np.zeros(first + stop - start, np.uint16)
        values[first - len(before) : first] = before
        cell = first
        while (cell := self._fill(values, cell, pause)) < len(values):
            self._admit_bound(cell % 2)
        return values[first:]

    def _admit_bound(self, parity: int) -> None:
        """Make it a common value for the first heap that has it. No earlier guess changes."""
        if self.mask.searched_values(self.code, 2 * self.bound)[2 * self.bound + parity]:
            self.mask = Mask(self.mask.bits | self.bound, self.mask.has_parity)
        self.bound *= 2

    def _fill(self, values: Values, cell: int, pause: Callable[[], None]) -> int:
        """To the end, or to a cell whose value reaches the bound."""
        ranks = self.ranks
        lags, count = self._lags, len(ranks.common) // 2
        recent = np.arange(cell - _LEAST_WINDOW, cell)
        seen_ranks = np.sort(ranks.of_common[2 * values[recent].astype(np.int64) + recent % 2])
        groups = max(0, int(seen_ranks[-int(_UNPROBED_SHARE * len(recent))])) // GROUP_RANKS + 1
        bits = min(64, 1 << (groups * GROUP_RANKS - 1).bit_length())
        words = -(-groups * GROUP_RANKS // bits)

        lag_ranks = rank_of(lags.values, self.mask)
        pages = pages_of(values, 0, cell, ranks, len(values))
        probes = probes_of([(lags.distances, lag_ranks)] * groups, pages.stride)
        near = _near_marks(lags.distances, lag_ranks, count, words, bits)
        options, seen = _aligned_zeros(words * LANES + 1, near.dtype), np.empty(2 * count, np.uint8)
        step = LANES * (1 + _PROBES_PER_CALL // (len(probes.offsets) + LANES) // 8)
        while cell < len(values):
            stop = min(cell + step, len(values))
            cell = guess(values, cell, stop, lags, ranks.common, pages, probes, near, options, seen)
            pause()
            if cell < stop:
                break
        return cell


def least_bound(counts: Integers) -> int:
    """For a recurrence, from the counts at 2 * value + heap % 2. It has a whole group of ranks."""
    return max(2 * GROUP_RANKS, 1 << (int(np.flatnonzero(counts)[-1]) // 2).bit_length())


def _near_marks(
    distances: Integers, lag_ranks: Integers, count: int, words: int, bits: int
) -> Bits:
    is_near = distances < LANES
    rank, distance = np.broadcast_arrays(np.arange(count)[:, None], distances[is_near])
    word, bit = np.divmod(rank ^ lag_ranks[is_near], bits)
    # Ranks past those that are probed all go to one more word, which is dropped.
    marks = np.zeros((count, words + 1, MARKS), f"uint{bits}")
    places = rank, word.clip(max=words), LANES + distance
    np.bitwise_or.at(marks, places, 1 << bit.astype(marks.dtype))
    return marks[:, :words].ravel()


def _aligned_zeros(count: int, dtype: np.dtype[Any]) -> Bits:
    """A store that crosses a cache line is slow to read back."""
    room = np.zeros(count + 64, dtype)
    return room[-room.ctypes.data % 64 // room.itemsize :][:count]
