"""One genus, or a part of one, decided in bounded memory."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from cgtatlas.kernels.sylver.census.trie import Words
from cgtatlas.kernels.sylver.census.walk import start_walk, use_trie, walk_on
from cgtatlas.shard import Facts
from cgtatlas.sylver.census.piece import Merger, PieceWriter, count_up_to
from cgtatlas.sylver.census.reads import Keys
from cgtatlas.sylver.census.trie import ALL_KEYS, Trie

_MARKS = 64
"""About how many there are for each forecast's worth of work."""


class Found(NamedTuple):
    lost: Words
    """A column for each, in depth-first order: the two words of its `gap_line`."""
    blocks: list[Words]
    """Of the next trie's piece for the range."""


@dataclass
class Sweep:
    """Decides the positions whose parents have these keys. `trie` is of the genus before."""

    trie: Trie
    genus: int
    keys: Keys = ALL_KEYS
    weight: int = 0
    """The forecast for the range. It only spaces the marks."""
    budget: int = 2**62
    """The bytes of the trie to hold at once. No result depends on it."""
    pause: Callable[[], None] = lambda: None

    # Known at the end.
    counts: Words = field(init=False)
    """Positions and lost by multiplicity, then both by the Frobenius number less the genus."""
    winning_moves: int = field(init=False)
    piece_facts: Facts = field(init=False)

    def __iter__(self) -> Iterator[Found]:
        trie, budget, pause = self.trie, self.budget, self.pause
        walk = start_walk(self.genus, self.keys, self.weight // _MARKS)
        progress, marks = walk.progress[0], []
        merger, writer = Merger(trie.families(self.keys)), PieceWriter()
        # With no trie, the walk gets as far as its first batch, and says which keys that has.
        top = trie.load({}, budget, pause)
        use_trie(walk, top.ctypes.data, -1)
        while progress["depth"] >= 0:
            pause()
            if progress["wanted_to"] > progress["last_key"]:
                wanted = int(progress["wanted_from"]), int(progress["wanted_to"])
                last_key, places = trie.stretch(self.genus, wanted, self.keys[1], budget)
                top = trie.load(places, budget, pause)
                use_trie(walk, top.ctypes.data, last_key)
            walk_on(walk)
            marks.append(walk.marks[: progress["marks"]].copy())
            new = walk.families[: progress["families"]]
            # The root, whose key is -1, is no family.
            merged = merger.add(new[count_up_to(new, -1) :], is_last=progress["depth"] < 0)
            blocks = [block for families in merged for block in writer.add(families)]
            yield Found(walk.lost[:, : progress["lost"]].copy(), blocks)
        self.counts, self.winning_moves = walk.counts, int(progress["winning_moves"])
        blocks, self.piece_facts = writer.close(np.concatenate(marks))
        yield Found(walk.lost[:, :0], blocks)


def whole_sweep(genus: int, pause: Callable[[], None] = lambda: None) -> Sweep:
    """Of a whole genus, after working through all the earlier ones in memory."""
    trie = Trie([], [])
    for reached in range(1, genus + 1):
        sweep = Sweep(trie, reached, *trie.share(0, 1, 1), pause=pause)
        if reached < genus:
            piece = [block for found in sweep for block in found.blocks]
            trie = Trie([piece], [sweep.piece_facts])
    return sweep
