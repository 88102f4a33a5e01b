"""The stored trie of one genus, of which a worker holds only the blocks that it is reading."""

from bisect import bisect_left
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial

import numpy as np

from cgtatlas.kernels.sylver.census.tree import LAST_KEY
from cgtatlas.kernels.sylver.census.trie import Words, join_blocks
from cgtatlas.shard import Facts
from cgtatlas.sylver.census.block import NO_FAMILIES, LinkedBlock, encoded, families_in
from cgtatlas.sylver.census.piece import Index, Piece, count_up_to
from cgtatlas.sylver.census.reads import Keys, ranges_read

ALL_KEYS = (0, LAST_KEY)
_INDEXES_KEPT = 1024

Place = tuple[int, int]
"""The number of a piece, and of a block in it."""


def covering(first_keys: Words, firsts: Words, lasts: Words) -> Words:
    """Which runs of keys meet the ranges. Each run lasts until the next starts."""
    starts, stops = (np.searchsorted(first_keys, keys, "right") for keys in (firsts, lasts))
    size = len(first_keys) + 1
    change = np.bincount((starts - 1).clip(0), minlength=size) - np.bincount(stops, minlength=size)
    return np.flatnonzero(np.cumsum(change))


def _block_rows(pieces: Sequence[Piece], piece: int, last_key: int) -> Words:
    """A row for each block up to that key: its first key, its bytes as a trie, and its place."""
    rows = Index.of(pieces[piece]).blocks
    rows = rows[rows[:, 0] <= last_key]
    return np.column_stack([rows, np.full(len(rows), piece), np.arange(len(rows))])


class Trie:
    def __init__(self, pieces: Sequence[Piece], facts: Sequence[Facts]) -> None:
        self._pieces = pieces
        self._rows = lru_cache(_INDEXES_KEPT)(partial(_block_rows, pieces))
        self._weights = np.cumsum([0, *(told["weight"] for told in facts)])
        self._filled = [n for n, told in enumerate(facts) if told["first_key"] is not None]
        # A piece from an earlier format may repeat a few families of later pieces.
        first_keys = np.array([facts[n]["first_key"] for n in self._filled], np.int64)
        self._first_keys = np.minimum.accumulate(first_keys[::-1])[::-1].copy()
        self._last_keys = np.append(self._first_keys[1:] - 1, LAST_KEY)
        self._held: OrderedDict[Place, LinkedBlock] = OrderedDict()
        """The longest unused first."""
        self._empty = LinkedBlock(encoded(NO_FAMILIES)[0])

    def share(self, start: int, stop: int, whole: int) -> tuple[Keys, int]:
        """The keys of the next genus's work from start/whole to stop/whole, and their weight.

        Genus 1 to 3 have too few keys to be cut.
        """
        first, last = (int(self._weights[-1]) * cut // whole for cut in (start, stop))
        return (self._cut(first) + 1, LAST_KEY if stop == whole else self._cut(last)), last - first

    def _cut(self, weight: int) -> int:
        """The key of the last mark before that weight. A mark counts by its middle."""
        for piece in reversed(range(np.searchsorted(self._weights[:-1], weight))):
            keys, weights = Index.of(self._pieces[piece]).marks.T
            middles = self._weights[piece] + np.cumsum(weights) - weights // 2
            if marks := np.searchsorted(middles, weight):
                return int(keys[marks - 1])
        return -1

    def pieces_read(self, keys: Keys, genus: int) -> list[int]:
        """By the walk of this range."""
        return [self._filled[run] for run in covering(self._first_keys, *ranges_read(keys, genus))]

    def _blocks(self, firsts: Words, lasts: Words) -> Words:
        """The rows of those that meet the ranges."""
        runs = covering(self._first_keys, firsts, lasts).tolist()
        of_pieces = (self._rows(self._filled[run], int(self._last_keys[run])) for run in runs)
        rows = np.concatenate([np.empty((0, 4), np.int64), *of_pieces])
        found: Words = rows[covering(rows[:, 0], firsts, lasts)]
        return found

    def families(self, keys: Keys) -> Iterator[Words]:
        """Those in the range, a block at a time. No array is empty."""
        for _, _, piece, block in self._blocks(*np.array([keys]).T).tolist():
            found = families_in(self._pieces[piece][block])
            last = min(keys[1], self._last_keys[bisect_left(self._filled, piece)])
            if len(found := found[count_up_to(found, keys[0] - 1) : count_up_to(found, last)]):
                yield found

    def stretch(
        self, genus: int, wanted: Keys, last: int, budget: int
    ) -> tuple[int, dict[Place, int]]:
        """How far towards `last` the walk can go on `budget` bytes, and the blocks that it reads.

        Whatever the budget, it gets to the end of the block that has the last `wanted` key.
        """

        @cache
        def read_up_to(key: int) -> Words:
            return self._blocks(*ranges_read((wanted[0], key), genus))

        def is_too_far(key: int) -> bool:
            return bool(read_up_to(key)[:, 1].sum() > budget)

        if is_too_far(last):
            starts = self._blocks(*np.array([(wanted[1], last)]).T)[:, 0]
            ends = [*(starts[starts > wanted[1]] - 1).tolist(), last]
            last = ends[bisect_left(ends, True, lo=1, key=is_too_far) - 1]
        return last, {(piece, block): size for _, size, piece, block in read_up_to(last).tolist()}

    def load(self, places: Mapping[Place, int], budget: int, pause: Callable[[], None]) -> Words:
        """Join the blocks of a `stretch`, in place of any before.

        The root is the first word returned. Other blocks stay for later, if the budget allows.
        """
        held = self._held
        for place in filter(held.__contains__, places):
            held.move_to_end(place)
        new = [place for place in places if place not in held]
        size = sum(block.words.nbytes for block in held.values())
        size += sum(places[place] for place in new)
        while size > budget and len(held) + len(new) > len(places):
            size -= held.popitem(last=False)[1].words.nbytes
        for piece, block in new:
            pause()
            held[piece, block] = LinkedBlock(self._pieces[piece][block])
        roots = np.array([self._empty.root, *(held[place].root for place in places)])
        room = 256 * len(roots)
        while not join_blocks(roots, top := np.empty(room, np.int64), np.empty(room, np.int64)):
            room *= 2
        return top
