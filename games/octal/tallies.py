"""The counts of a sequence's values, stretch by stretch, and the heaps that they lead to."""

from collections.abc import Iterable, Iterator
from functools import partial, reduce

import numpy as np
from numpy.typing import NDArray

from cgtatlas.kernels.octal.state import Integers
from cgtatlas.octal.history import Tally
from cgtatlas.octal.sparse import added_counts, count_values
from cgtatlas.octal.splits import STRETCH, ValuesOf


class Tallies:
    """Of the heaps from 1 to `stop`. Those that no stored tally covers are counted."""

    def __init__(self, values_of: ValuesOf, stop: int, stored: Iterable[Tally] = ()) -> None:
        self._values_of = values_of
        self._tallies: list[Tally] = []
        start = 1
        for heaps, read in (tally for tally in stored if tally[0].stop <= stop):
            self._tallies += [*self._counted(start, heaps.start), (heaps, read)]
            start = heaps.stop
        self._tallies += self._counted(start, stop)
        none = count_values(values_of(0, 0), 0)
        self.counts = reduce(added_counts, (read() for _, read in self._tallies), none)
        """At 2 * value + heap % 2."""

    def _counted(self, start: int, stop: int) -> Iterator[Tally]:
        for first in range(start, stop, STRETCH):
            counts = count_values(self._values_of(first, end := min(first + STRETCH, stop)), first)
            yield range(first, end), partial(np.asarray, counts)

    def heaps_with(self, is_wanted: NDArray[np.bool_], *, backwards: bool = False) -> Iterator[int]:
        """Only stretches that have such a heap are read. `is_wanted` is laid out as the counts."""
        order, left = -1 if backwards else 1, self.counts[is_wanted].sum()
        for heaps, read in self._tallies[::order]:
            if not left:
                return
            counts = read()
            if found := counts[is_wanted[: len(counts)]].sum():
                left -= found
                for first in heaps[::STRETCH][::order]:
                    values = self._values_of(first, min(first + STRETCH, heaps.stop))
                    kinds = 2 * values.astype(np.int64)
                    kinds[1 - first % 2 :: 2] += 1
                    yield from map(int, first + np.flatnonzero(is_wanted[kinds])[::order])


def shifted(tally: Tally, shift: int) -> Tally:
    """For the same values at heaps that are larger by `shift`."""
    heaps, read = tally

    def counts() -> Integers:
        return np.roll(read().reshape(-1, 2), shift, axis=1).ravel()

    return range(heaps.start + shift, heaps.stop + shift), counts
