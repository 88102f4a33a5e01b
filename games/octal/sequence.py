"""A Grundy sequence that grows, in stretches that are each planned from the values so far."""

from collections.abc import Callable

import numpy as np

from cgtatlas.base.errors import AtlasError
from cgtatlas.kernels.octal.grundy import extend
from cgtatlas.kernels.octal.scans import select, tally
from cgtatlas.kernels.octal.state import Integers, Rules, Scratch, SparseSpace, Values
from cgtatlas.kernels.octal.vectors import BLOCK, BLOCK_WORDS, VALUES_AT_ONCE
from cgtatlas.octal.code import Code
from cgtatlas.octal.mask import Mask
from cgtatlas.octal.sparse import count_values, sparsest_mask
from cgtatlas.octal.stretch import longest_stretch, plan_stretch

VALUE_LIMIT = 2**15


class ValueLimitError(AtlasError):
    """The last of the sequence's values does not fit a cell. All before it are right."""


class GrundySequence:
    """Fills `room`, whose first `known` values are given."""

    def __init__(self, code: Code, room: Values, known: int = 0) -> None:
        self.code = code
        self._room = room
        if not known:
            room[0] = 0
        self._known = max(known, 1)
        self._rules = Rules(*(np.array(code.takes(left), np.int64) for left in range(3)))
        self._counts = count_values(self.values)
        self._mask: Mask | None = None
        self._rare = np.empty(0, np.int64)

    @property
    def values(self) -> Values:
        return self._room[: self._known]

    @property
    def rare_heaps(self) -> Integers:
        """Under the mask that the latest stretch used."""
        return self._rare

    @property
    def _bound(self) -> int:
        return len(self._counts) // 2

    def grow(self, heaps: int, pause: Callable[[], None]) -> None:
        """Go on until this many values are known, calling `pause` at least every second or so."""
        while self._known < heaps:
            start = self._known
            stop = min(heaps, start + min(max(start // 2, BLOCK), longest_stretch(self._bound)))
            space = self._sparse_space(stop - start)
            self._fill(stop, space, pause)
            self._rare = space.heaps[: space.filled[0]]
            if self.values[-1] == self._bound:
                self._admit_larger_values()
            tally(self.values, start, self._counts)

    def _admit_larger_values(self) -> None:
        if self._bound >= VALUE_LIMIT:
            raise ValueLimitError(
                f"the values of {self.code} reach the limit of {VALUE_LIMIT:,} "
                f"at heap {self._known - 1:,}; ask for fewer heaps"
            )
        self._counts = np.concatenate([self._counts, np.zeros_like(self._counts)])
        self._mask = None

    def _sparse_space(self, new_heaps: int) -> SparseSpace:
        mask = sparsest_mask(self.code, self._counts)
        # A game without splits has nothing to search, and so needs no rare heaps.
        is_rare = mask.rare_values(self.code, self._bound) & bool(self.code.takes(2))
        count = int(self._counts[is_rare].sum())
        heaps = np.empty(count + new_heaps, np.int64)
        if mask == self._mask:
            heaps[:count] = self._rare
        else:
            select(self.values, is_rare, heaps)
        self._mask = mask
        return SparseSpace(is_rare, heaps, np.array([count], np.int64))

    def _fill(self, stop: int, space: SparseSpace, pause: Callable[[], None]) -> None:
        """To heap `stop`, or to the first value that `space` does not cover."""
        bitmaps, witnesses = plan_stretch(self.values, self._rules, space, stop)
        scratch = Scratch(
            np.empty(self._bound * BLOCK_WORDS, np.uint64),
            np.zeros(max(self._bound, VALUES_AT_ONCE) // 64, np.uint64),
        )
        while self._known < stop and self.values[-1] < self._bound:
            self._known = extend(
                self._room[:stop], self._known, self._rules, space, bitmaps, witnesses, scratch
            )
            pause()
