"""A Grundy sequence that grows in memory, in stretches that are each planned from its values."""

from collections.abc import Callable

import numpy as np

from cgtatlas.kernels.octal.grundy import extend
from cgtatlas.kernels.octal.scans import select
from cgtatlas.kernels.octal.state import Integers, Scratch, SparseSpace, Values
from cgtatlas.kernels.octal.vectors import BLOCK, BLOCK_WORDS, SPLITS_AT_ONCE, VALUES_AT_ONCE
from cgtatlas.octal.checker import Checker
from cgtatlas.octal.code import Code
from cgtatlas.octal.mask import Mask
from cgtatlas.octal.ranks import rules_of
from cgtatlas.octal.recurrence import LARGEST_BOUND, Recurrence, least_bound
from cgtatlas.octal.sparse import added_counts, count_values, sparsest_mask
from cgtatlas.octal.stretch import longest_stretch, plan_stretch

_FIRST_GUESS = 2**16
_QUIET = 2**13
"""After this many heaps with no rare one, it pays to guess that none will come."""
_LONGEST_GUESS = 2**22
_WORTH_COMPILING = 2**26
"""Heaps times rare heaps. With less, guessing saves less time than its kernels take to compile."""


class GrundySequence:
    """Fills `room`, whose first `known` values are given, or else a copy with wider cells."""

    def __init__(self, code: Code, room: Values, known: int = 0) -> None:
        self.code = code
        self._room = room
        if not known:
            room[0] = 0
        self._known = max(known, 1)
        self._rules = rules_of(code)
        self._counts = count_values(self.values[1:], 1)
        self._mask = Mask(0, False)
        self._rare = np.empty(0, np.int64)
        self._checker = Checker(code)

    @property
    def values(self) -> Values:
        return self._room[: self._known]

    @property
    def rare_heaps(self) -> Integers:
        """Under the mask that leaves the fewest."""
        mask = sparsest_mask(self.code, self._counts)
        is_rare = mask.searched_values(self.code, self._bound)
        count = int(self._counts[is_rare].sum())
        if (mask, count) != (self._mask, len(self._rare)):
            self._mask, self._rare = mask, np.empty(count, np.int64)
            select(self.values, is_rare, self._rare)
        return self._rare

    @property
    def _bound(self) -> int:
        return len(self._counts) // 2

    def grow(self, heaps: int, pause: Callable[[], None]) -> None:
        """Go on until this many values are known, calling `pause` at least every second or so."""
        was_wrong = False
        while self._known < heaps:
            start, rare = self._known, self.rare_heaps
            quiet = start - int(rare.max(initial=0))
            may_guess = (
                start >= _FIRST_GUESS
                and self._bound <= LARGEST_BOUND
                and heaps * len(rare) > _WORTH_COMPILING
                and _QUIET * (len(rare) - np.searchsorted(rare, start // 2)) < start
            )
            if may_guess and quiet >= _QUIET and not was_wrong:
                stop = min(heaps, start + min(quiet, _LONGEST_GUESS))
                self._guess(stop, pause)
                was_wrong = self._known < stop
            else:
                length = 2 * _QUIET if may_guess else max(start // 2, BLOCK)
                self._search(min(heaps, start + min(length, longest_stretch(self._bound))), pause)
                was_wrong = False
            self._counts = added_counts(self._counts, count_values(self.values[start:], start))

    def _guess(self, stop: int, pause: Callable[[], None]) -> None:
        """To heap `stop`, or to the first whose guess is wrong."""
        start, room = self._known, self._room
        rare_values, bound = room[self._rare].astype(np.int64), least_bound(self._counts)
        recurrence = Recurrence(self.code, self._mask, bound, self._rare, rare_values)
        before = room[start - recurrence.window : start]
        room[start:stop] = recurrence.continued(before, start, stop, pause)
        self._known = self._checker.first_wrong(
            recurrence.ranks, lambda first, end: room[first:end], start, stop, pause
        )

    def _search(self, stop: int, pause: Callable[[], None]) -> None:
        """To heap `stop`, or to the first value that reaches the bound."""
        bound, count = self._bound, len(self._rare)
        if bound > np.iinfo(self._room.dtype).max:
            self._room = self._room.astype(np.uint32)
        heaps = np.concatenate([self._rare, np.empty(stop - self._known, np.int64)])
        is_rare = self._mask.searched_values(self.code, bound)
        space = SparseSpace(is_rare, heaps, np.array([count], np.int64))
        bitmaps, witnesses = plan_stretch(self.values, self._rules, space, stop)
        scratch = Scratch(
            np.empty(bound * BLOCK_WORDS, np.uint64),
            np.zeros(max(bound, VALUES_AT_ONCE) // 64, np.uint64),
            self._room[min(stop // 2 + SPLITS_AT_ONCE, stop - 1) :: -1].copy(),
        )
        while self._known < stop and self.values[-1] < bound:
            self._known = extend(
                self._room[:stop], self._known, self._rules, space, bitmaps, witnesses, scratch
            )
            pause()
        self._rare = heaps[: space.filled[0]]
