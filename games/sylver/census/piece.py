"""A piece: the part of the trie that one shard stores, for its own range of keys.

It is a list of blocks of tokens, by ascending key, and then its index. No key is in two blocks.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cgtatlas.kernels.sylver.census.blocks import merge_families
from cgtatlas.kernels.sylver.census.tree import LAST_KEY
from cgtatlas.kernels.sylver.census.trie import Words
from cgtatlas.shard import Facts
from cgtatlas.sylver.census.block import NO_FAMILIES, encoded

Piece = Sequence[Words]

BLOCK_FAMILIES = 2**14
"""Smaller blocks waste less of what is read, and cost more time in Python."""


class Index(NamedTuple):
    blocks: Words
    """A row for each: its first key, and its bytes as a trie."""
    marks: Words
    """Rows of a key and a weight: a forecast of the next genus's work since the mark before."""

    @classmethod
    def of(cls, piece: Piece) -> "Index":
        words = piece[-1].view("<i8")
        rows = words[1:].reshape(-1, 2)
        return cls(rows[: words[0]], rows[words[0] :])

    def as_block(self) -> Words:
        words = np.concatenate([[len(self.blocks)], self.blocks.ravel(), self.marks.ravel()])
        return words.astype("<i8").view(np.uint8)

    def as_facts(self) -> Facts:
        """Enough to tell which pieces a shard needs, without fetching any."""
        first_key = int(self.blocks[0, 0]) if len(self.blocks) else None
        return {"first_key": first_key, "weight": int(self.marks[:, 1].sum())}


class PieceWriter:
    """Cuts families into blocks, in the same way however they arrive."""

    def __init__(self) -> None:
        self._waiting = NO_FAMILIES
        self._rows: list[tuple[int, int]] = []

    def add(self, families: Words) -> Iterator[Words]:
        """The blocks that these complete."""
        waiting = np.concatenate([self._waiting, families]) if len(self._waiting) else families
        while len(waiting) > BLOCK_FAMILIES:
            size, key = BLOCK_FAMILIES, waiting[BLOCK_FAMILIES - 1, 0]
            if waiting[size, 0] == key:
                size = count_up_to(waiting, key)
            if size == len(waiting):
                break
            yield self._block(waiting[:size])
            waiting = waiting[size:]
        self._waiting = waiting

    def close(self, marks: Words) -> tuple[list[Words], Facts]:
        """The rest of the piece, and its facts."""
        blocks = [self._block(self._waiting)] if len(self._waiting) else []
        index = Index(np.array(self._rows, np.int64).reshape(-1, 2), marks)
        return [*blocks, index.as_block()], index.as_facts()

    def _block(self, families: Words) -> Words:
        tokens, size = encoded(families)
        self._rows.append((families[0, 0], size))
        return tokens


def count_up_to(families: Words, key: int) -> int:
    # numpy would copy this strided column before searching it.
    return bisect_right(families[:, 0], key)


class Merger:
    """Puts new families among the old ones, holding only a block of those at a time."""

    def __init__(self, old: Iterable[Words]) -> None:
        self._old = iter(old)
        self._new = self._held = NO_FAMILIES

    def add(self, new: Words, *, is_last: bool) -> Iterator[Words]:
        """The families that no later ones can come before, in order."""
        new = np.concatenate([self._new, new])
        # More of the last key may follow.
        known = LAST_KEY if is_last else new[-1, 0] - 1 if len(new) else -1
        while True:
            if not len(self._held):
                self._held = next(self._old, NO_FAMILIES)
            is_whole = len(self._held) and self._held[-1, 0] <= known
            last = self._held[-1, 0] if is_whole else known
            olds, news = count_up_to(self._held, last), count_up_to(new, last)
            merged = np.empty((olds + news, 3), np.int64)
            merge_families(self._held[:olds], new[:news], merged)
            self._held, new = self._held[olds:], new[news:]
            yield merged
            if not is_whole:
                break
        self._new = new
