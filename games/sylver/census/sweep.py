"""One genus, or a part of one, decided in memory."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from cgtatlas.kernels.sylver.census.trie import Words
from cgtatlas.kernels.sylver.census.walk import start_walk, walk_on
from cgtatlas.sylver.census.pieces import ALL_KEYS, NOTHING_LOST, Keys, Trie

_MARKS = 64
"""About how many there are for each forecast's worth of work."""


@dataclass(frozen=True)
class Sweep:
    counts: Words
    """Positions and lost by multiplicity, then both by the Frobenius number less the genus."""
    winning_moves: int
    lost: Words
    """A column for each, in depth-first order: the two words of its `gap_line`."""
    piece: Words


def sweep(
    trie: Trie,
    genus: int,
    keys: Keys = ALL_KEYS,
    weight: int = 0,
    pause: Callable[[], None] = lambda: None,
) -> Sweep:
    """Decide the positions whose parents have these keys. `trie` is of the genus before.

    `weight` is the forecast for the range, and only spaces the marks.
    """
    walk = start_walk(genus, keys, trie.root, weight // _MARKS)
    progress = walk.progress[0]
    found, marks = [], []
    while progress["depth"] >= 0:
        pause()
        walk_on(walk)
        found.append(walk.lost[:, : progress["lost"]].copy())
        marks.append(walk.marks[: progress["marks"]].copy())
    lines = np.concatenate([*found, np.zeros((2, 1), np.int64)], axis=1)
    piece = trie.grown(genus, keys, lines, np.concatenate(marks))
    return Sweep(walk.counts, int(progress["winning_moves"]), lines[:, :-1], piece)


def sweep_from_nothing(genus: int, pause: Callable[[], None] = lambda: None) -> Sweep:
    """A whole genus, by way of all the earlier ones."""
    piece = NOTHING_LOST
    for reached in range(1, genus + 1):
        trie = Trie([piece])
        swept = sweep(trie, reached, *trie.share(0, 1, 1), pause)
        piece = swept.piece
    return swept
