"""Checking guesses: each heap must have a move to every rare value below its own."""

from collections.abc import Callable

import numpy as np

from cgtatlas.kernels.octal.lanes import LANES
from cgtatlas.kernels.octal.speculation import check
from cgtatlas.kernels.octal.state import Integers, Ranks, Words
from cgtatlas.octal.code import Code
from cgtatlas.octal.probing import PROBED_PARTS, choose_probes
from cgtatlas.octal.ranks import pages_of, probes_of, rules_of
from cgtatlas.octal.splits import STRETCH, ValuesOf, has_splits

_DEPTH = 2**17
"""The kernel tries parts up to this size. A heap that needs a larger one looks further alone."""


class Checker:
    def __init__(self, code: Code) -> None:
        self._code = code
        self._rules = rules_of(code)
        self._moves: list[tuple[Integers, Integers]] = []
        self._moves_for: Ranks | None = None

    def first_wrong(
        self, ranks: Ranks, values_of: ValuesOf, start: int, stop: int, pause: Callable[[], None]
    ) -> int:
        """The first of these heaps that has another value than its guess, or `stop`.

        That rests on the guesses before `start` being right.
        """
        for first in range(start, stop, STRETCH) if self._code.takes(2) else ():
            end = min(first + STRETCH, stop)
            if (heap := self._first_wrong(ranks, values_of, first, end, pause)) < end:
                return heap
        return stop

    def _first_wrong(
        self, ranks: Ranks, values_of: ValuesOf, start: int, stop: int, pause: Callable[[], None]
    ) -> int:
        code = self._code
        # These parts are less than half of any of the heaps.
        early = values_of(0, min(_DEPTH, start // 2 - code.most_taken))
        origin = (start - len(early) - code.most_taken) // 2 * 2
        values, cell, mirror = values_of(origin, stop), start - origin, early[::-1].copy()

        if ranks is not self._moves_for:
            self._moves = choose_probes(code, early[:PROBED_PARTS], values, ranks)
            self._moves_for = ranks
        paged = max(0, cell - PROBED_PARTS - code.most_taken)
        pages = pages_of(values, paged, len(values), ranks, len(values) - paged)
        probes = probes_of(self._moves, pages.stride)
        needs = _needs(ranks)
        options = np.zeros(len(needs) * LANES, np.uint64)
        while True:
            unfound = np.zeros(len(ranks.of_common) // 2, bool)
            cell = check(
                values, cell, mirror, self._rules, ranks.rare, needs, pages.ranks, paged, probes,
                options, unfound,
            )  # fmt: skip
            pause()
            heap, wanted = origin + cell, np.flatnonzero(unfound).tolist()
            least_part = len(early) - LANES
            if heap == stop or not has_splits(code, values_of, heap, wanted, least_part, pause):
                return heap
            cell += 1


def _needs(ranks: Ranks) -> Words:
    in_word = ranks.rare_below - np.arange(0, len(ranks.rare) // 2, 64)[:, None]
    # numpy shifts all bits out from 64 places on.
    return (np.uint64(1) << in_word.clip(0, 64).astype(np.uint64)) - np.uint64(1)
