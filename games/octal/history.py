"""A sequence as it is stored: whole segments, then checkpoints from which the rest is replayed."""

from bisect import bisect_right, insort
from collections.abc import Callable, Iterable, Iterator
from functools import partial

import numpy as np

from cgtatlas.kernels.octal.state import Integers, Values
from cgtatlas.octal.checker import Checker
from cgtatlas.octal.layout import checkpoints
from cgtatlas.octal.recurrence import Recurrence

Tally = tuple[range, Callable[[], Integers]]
"""Some heaps, and a way to get their counts at 2 * value + heap % 2."""

_REPLAYS_HELD = 3
"""A search for a split reads at two places, besides the heaps that are being checked."""
_VALUES_HELD = 2**22
"""Besides those, for the early values and for checkpoints."""


class History:
    """Any stretch of values, from the nearest checkpoint. Not all need have been checked."""

    def __init__(
        self, segments: Iterable[Values], pause: Callable[[], None] = lambda: None
    ) -> None:
        self.pause = pause
        self.recurrence: Recurrence | None = None
        self.tallies: list[Tally] = []
        """In order, for any of the heaps."""
        self._ends = [0]
        self._stored: dict[int, Callable[[], Values]] = {}
        self._held: dict[int, Values] = {}
        self._values_held = self._longest = 0
        for segment in filter(len, segments):
            self.add(self.heaps + len(segment), partial(np.asarray, segment))

    @property
    def heaps(self) -> int:
        return self._ends[-1]

    def add(self, end: int, read: Callable[[], Values]) -> None:
        """A checkpoint: the values before `end`, back to an earlier one or for a whole window."""
        if end not in self._stored:
            insort(self._ends, end)
        self._stored[end] = read

    def values(self, start: int, stop: int) -> Values:
        """It may be a view of the history's own."""
        pieces = []
        while start < stop:
            place = bisect_right(self._ends, start)
            end = self._ends[place]
            piece = self._values_before(end, start, self._ends[place - 1])
            pieces.append(piece[len(piece) - end + start :][: stop - start])
            start = end
        cell = np.result_type(np.uint16, *{piece.dtype for piece in pieces})
        if len(pieces) == 1:
            return np.require(pieces[0], cell, "W")
        return np.concatenate(pieces or [np.empty(0, cell)], dtype=cell)

    def room(self, known: int, heaps: int) -> Values:
        """Room for this many values, which starts with the first `known`."""
        room: Values = np.empty(heaps, np.uint16)
        for start in range(0, known, _VALUES_HELD):
            values = self.values(start, min(start + _VALUES_HELD, known))
            room = room.astype(np.result_type(room, values), copy=False)
            room[start : start + len(values)] = values
        return room

    def _values_before(self, end: int, start: int, previous: int) -> Values:
        """Back to `start` at least."""
        piece = self._held[end] if end in self._held else self._stored[end]()
        return self._hold(end, piece if len(piece) >= end - start else self._replay(previous, end))

    def _hold(self, end: int, piece: Values) -> Values:
        """Drops those that were used longest ago."""
        self._values_held += len(piece) - len(self._held.pop(end, ()))
        self._held[end], self._longest = piece, max(self._longest, len(piece))
        while self._values_held > _VALUES_HELD + _REPLAYS_HELD * self._longest:
            self._values_held -= len(self._held.pop(next(iter(self._held))))
        return piece

    def _replay(self, start: int, stop: int) -> Values:
        assert self.recurrence is not None
        before = self.values(start - self.recurrence.window, start)
        return self.recurrence.continued(before, start, stop, self.pause)

    def guesses(self, start: int, stop: int, whole_below: int = 0) -> Iterator[tuple[int, Values]]:
        """From each checkpoint to the next: the first heap, and the values.

        It adds the checkpoints that are lacking, with all their values below `whole_below`.
        """
        assert self.recurrence is not None
        window = self.recurrence.window
        for end in checkpoints(start, stop, window):
            if end > self.heaps:
                guessed = self._hold(end, self._replay(self.heaps, end))
                kept = narrowed(guessed if start < whole_below else guessed[-window:])
                self.add(end, partial(np.asarray, kept))
            yield start, self.values(start, end)
            start = end

    def checked(self, start: int, stop: int, whole_below: int = 0) -> Iterator[tuple[int, Values]]:
        """As `guesses`, up to the first that is wrong."""
        assert self.recurrence is not None
        checker = Checker(self.recurrence.code)
        for first, values in self.guesses(start, stop, whole_below):
            end, ranks = first + len(values), self.recurrence.ranks
            right = checker.first_wrong(ranks, self.values, first, end, self.pause) - first
            if right:
                yield first, values[:right]
            if right < len(values):
                return


def narrowed(values: Values) -> Values:
    """A copy, in the narrowest cells."""
    return values.astype(np.min_scalar_type(int(values.max(initial=0))))
