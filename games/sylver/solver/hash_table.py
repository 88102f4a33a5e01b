"""A table of the search kernel, which grows within a budget."""

from collections.abc import Iterator

import numpy as np

from cgtatlas.kernels.sylver.solver.lanes import Words
from cgtatlas.kernels.sylver.solver.table import refill
from cgtatlas.sylver.solver.budget import MEGABYTE, Budget

_FIRST_WORDS = 2**13
_PIECE_WORDS = 2**21
_MAX_SLOTS = 2**31 - 1
_SLOTS_PER_FILTER_WORD = 8
_LOAD, _LAST_LOAD = 0.6, 0.9


class HashTable:
    def __init__(self, size: int, stride: int, budget: Budget, *, has_filter: bool) -> None:
        """A slot has `stride` words, of which `size` are its key."""
        self._size, self._stride, self._budget = size, stride, budget
        self._has_filter = has_filter
        # Each thread may enter two keys before it sees that the table is full.
        self._spare = 2 * budget.threads + 1
        self.count = self._most = 0
        self._allocate(max(4 * self._spare, _FIRST_WORDS // stride))

    @property
    def nbytes(self) -> int:
        return self.slots.nbytes + self.bloom.nbytes

    @property
    def room(self) -> int:
        """How many more keys it takes as it is."""
        return self._most - self.count

    def add(self, rows: Words) -> None:
        """Rows of `stride` words, which are overwritten."""
        self.reserve(len(rows) // self._stride)
        self.count += refill(self.slots, self.bloom, rows, self._stride, self._size)

    def pieces(self) -> Iterator[Words]:
        """Copies of its rows, as `add` takes them."""
        for piece in self._cut(self.slots):
            rows = piece.reshape(-1, self._stride)
            yield rows[rows[:, 0] != 0].ravel()

    def reserve(self, keys: int) -> None:
        """Raises `OutOfBudgetError` if there cannot be room for so many more."""
        while self.room < keys:
            capacity = len(self.slots) // self._stride
            slot_bytes = 8 * (self._stride + self._has_filter / _SLOTS_PER_FILTER_WORD)
            fitting = min(int(self._budget.free_bytes() / slot_bytes), _MAX_SLOTS)
            if fitting > 1.25 * capacity:
                # The old table and the new one are held together, so leap to the limit in time.
                wanted = capacity * (4 if self.nbytes < 4 * MEGABYTE else 2)
                is_last = self._has_filter and fitting < 3 * wanted
                self._move_to(int(0.95 * fitting) if is_last else min(wanted, fitting))
            elif self._most < (most := int(_LAST_LOAD * capacity) - self._spare):
                self._most = most
            else:
                raise self._budget.out_of_memory()

    def _allocate(self, capacity: int) -> None:
        self.slots = np.zeros(capacity * self._stride, np.int64)
        words = capacity // _SLOTS_PER_FILTER_WORD + 1 if self._has_filter else 0
        self.bloom = np.zeros(words, np.int64)
        self._most = int(_LOAD * capacity) - self._spare

    def _move_to(self, capacity: int) -> None:
        old, self.count = self.slots, 0
        self._allocate(capacity)
        for piece in self._cut(old):
            self.count += refill(self.slots, self.bloom, piece, self._stride, self._size)

    def _cut(self, slots: Words) -> Iterator[Words]:
        words = max(1, _PIECE_WORDS // self._stride) * self._stride
        return (slots[start : start + words] for start in range(0, len(slots), words))
