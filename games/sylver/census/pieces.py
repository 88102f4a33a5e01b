"""The trie of lost positions as the pieces that a genus's shards store, one for each.

A piece is a count, that many marks, and a trie. A mark is a key and a weight: a forecast of the
next genus's work between the previous mark and that key.
"""

import operator
from collections.abc import Sequence

import numpy as np

from cgtatlas.kernels.sylver.census.grow import FRAME, grow_piece
from cgtatlas.kernels.sylver.census.tree import LAST_KEY
from cgtatlas.kernels.sylver.census.trie import Words, join_pieces

Keys = tuple[int, int]
ALL_KEYS = (0, LAST_KEY)
NOTHING_LOST = np.zeros(5, np.int64)
"""The piece that genus 1 starts from."""

_ROOT_FROM_END = 4


class Trie:
    """The pieces of one genus, joined without copying them."""

    def __init__(self, pieces: Sequence[Words]) -> None:
        self._pieces = pieces
        self._largest = max(map(len, pieces))
        marks = np.concatenate([piece[1 : 1 + 2 * piece[0]] for piece in pieces])
        self._keys, weights = marks[0::2], marks[1::2]
        self._weight, self._middles = int(weights.sum()), np.cumsum(weights) - weights // 2
        roots = np.array([p.ctypes.data + 8 * (len(p) - _ROOT_FROM_END) for p in pieces])
        room = 512 * (len(pieces) + 1)
        self._top = np.empty(room, np.int64)
        while not join_pieces(roots, self._top, np.empty(room, np.int64)):
            room *= 2
            self._top = np.empty(room, np.int64)

    @property
    def root(self) -> int:
        """An address, which holds while this object lives."""
        return int(self._top.ctypes.data)

    def is_made_of(self, pieces: Sequence[Words]) -> bool:
        return len(pieces) == len(self._pieces) and all(map(operator.is_, pieces, self._pieces))

    def share(self, start: int, stop: int, whole: int) -> tuple[Keys, int]:
        """The keys of the next genus's work from start/whole to stop/whole, and their weight.

        Genus 1 to 3 have too few keys to be cut.
        """
        edges = [self._weight * start // whole, self._weight * stop // whole]
        # Each mark falls to the share that holds its middle.
        cuts = [
            int(self._keys[marks - 1]) if marks else -1
            for marks in np.searchsorted(self._middles, edges)
        ]
        return (cuts[0] + 1, LAST_KEY if stop == whole else cuts[1]), edges[1] - edges[0]

    def grown(self, genus: int, keys: Keys, lost: Words, marks: Words) -> Words:
        """The next piece: this trie within `keys`, and the `lost` that `grow_piece` takes."""
        stack = np.empty(64, FRAME), np.empty((64 * 64, 3), np.int64)
        start = 1 + marks.size
        # Room that is never touched costs nothing.
        room = start + 4 * (self._largest + lost.size) + 4096
        while True:
            piece = np.empty(room, np.int64)
            size = grow_piece(self.root, lost, genus, keys, stack, piece[start:])
            if size >= 0:
                piece[0], piece[1:start] = len(marks), marks.ravel()
                return piece[: start + size]
            room *= 2


_latest: Trie | None = None


def joined(pieces: Sequence[Words]) -> Trie:
    """A worker is handed the very same maps shard after shard, and joins them once."""
    global _latest
    trie = _latest
    if trie is None or not trie.is_made_of(pieces):
        trie = _latest = Trie(pieces)
    return trie
