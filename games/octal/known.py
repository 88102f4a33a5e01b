"""What is known of one code's values under a heap limit."""

from functools import cached_property

import numpy as np

from cgtatlas.kernels.octal.state import Values
from cgtatlas.octal.code import Code
from cgtatlas.octal.cycle import find_cycle
from cgtatlas.octal.history import History
from cgtatlas.octal.layout import LONG, WINDOWS_IN_A_SEQUENCE
from cgtatlas.octal.period import Periodicity, continued, judged, periodicity
from cgtatlas.octal.tallies import Tallies, shifted


class KnownValues:
    """The history is that of an equivalent code, whose heaps are smaller by `shift`.

    It must be checked as far as the limit, or else end with the proof that is given.
    """

    def __init__(
        self,
        code: Code,
        history: History,
        limit: int,
        shift: int = 0,
        proof: Periodicity = Periodicity("open"),  # noqa: B008 (immutable)
    ) -> None:
        self.code, self._history, self._limit, self._shift = code, history, limit, shift
        self._proof = proof

    @cached_property
    def found(self) -> Periodicity:
        return self.periodicity(self._limit)

    @property
    def heaps(self) -> int:
        """A game stops at the heaps that prove its period."""
        return min(self._limit, self.found.heaps_for_proof or self._limit)

    def between(self, start: int, stop: int) -> Values:
        """Past `heaps`, it takes a proved period."""
        return continued(self._computed, self.heaps, self.found, start, stop)

    def periodicity(self, heaps: int) -> Periodicity:
        """What a search to that lower limit would find."""
        recurrence = self._history.recurrence
        if recurrence and heaps - self._shift > max(
            LONG, WINDOWS_IN_A_SEQUENCE * recurrence.window
        ):
            return judged(self.code, heaps, *self._cycle)
        return periodicity(self.code, self._computed(0, heaps))

    def tallies(self) -> Tallies:
        stored = (shifted(tally, self._shift) for tally in self._history.tallies)
        return Tallies(self._computed, self.heaps, stored)

    @cached_property
    def _cycle(self) -> tuple[int, int]:
        preperiod, period = find_cycle(self._history, self._limit - self._shift) or (0, 0)
        preperiod += self._shift
        # The heaps without a move may happen to follow the period too.
        while 0 < preperiod <= self._shift and period:
            if self._computed(preperiod + period - 1, preperiod + period)[0]:
                break
            preperiod -= 1
        return preperiod, period

    def _computed(self, start: int, stop: int) -> Values:
        history, shift = self._history, self._shift
        first, end = max(start - shift, 0), max(stop - shift, 0)
        values = continued(history.values, history.heaps, self._proof, first, end)
        return np.pad(values, (stop - start - len(values), 0)) if start < shift else values
