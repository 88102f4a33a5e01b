"""Many positions and their moves as arrays, for recursions that go a level at a time."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from cgtatlas.partizan.positions import Positions, heights

Integers = NDArray[np.integer[Any]]
Items = TypeVar("Items", bound=Integers)
Needs = NDArray[Any]
"""What Left needs in order to win, by position. Less is better for her."""

UNDECIDED, LEFT_HAS_WON, RIGHT_HAS_WON = range(3)
_MOST_NEEDS_AT_ONCE = 1 << 16


def gathered(starts: Integers, items: Items, lists: Integers) -> tuple[NDArray[np.int64], Items]:
    """Some of the lists items[starts[i] : starts[i + 1]], as their own starts and items."""
    first = starts[lists]
    sizes = starts[lists + 1] - first
    offsets = np.concatenate([[0], sizes.cumsum()])
    found: Items = items[(first - offsets[:-1]).repeat(sizes) + np.arange(offsets[-1])]
    return offsets, found


def by_level(levels: Integers) -> list[Integers]:
    """The places that have each level from 0."""
    order = np.argsort(levels.astype(np.min_scalar_type(levels.max(initial=0))), kind="stable")
    return [order[start:stop] for start, stop in pairwise([0, *np.bincount(levels).cumsum()])]


class Graph(NamedTuple):
    """Side s of position p is options[bounds[2p + s] : bounds[2p + s + 1]]."""

    bounds: Integers
    options: Integers
    levels: Integers
    """Each move leads to a lower level."""
    endings: Integers | None = None
    """For a game with a goal, as tic-tac-toe has: who has won at each position, if anyone."""

    @classmethod
    def of(cls, positions: Positions) -> "Graph":
        """The positions are numbered in their order."""
        place = {position: place for place, position in enumerate(positions)}
        sides = [side for options in positions.values() for side in options]
        options = np.array([place[option] for side in sides for option in side], np.int64)
        levels = np.array([*heights(positions).values()])
        return cls(np.cumsum([0, *map(len, sides)]), options, levels)

    def best(self, needs: Needs, never: Needs, positions: Integers) -> Iterator[Needs]:
        """What Left needs after her best move, and after Right's. A player with no move loses."""
        for side, pick in enumerate((np.minimum, np.maximum)):
            starts, options = gathered(self.bounds, self.options, 2 * positions + side)
            found = np.empty((len(positions), *never.shape), never.dtype)
            found[:] = 0 if side else never
            has_move = starts[1:] > starts[:-1]
            found[has_move] = pick.reduceat(needs[options], starts[:-1][has_move])
            yield found

    def needs(
        self,
        never: Needs,
        rule: Callable[[Needs, Needs], Needs],
        pause: Callable[[], None] = lambda: None,
    ) -> Needs:
        """Of every position, by a rule on the two `best`. `never` is more than Left can have."""
        needs = np.zeros((len(self.levels), *never.shape), never.dtype)
        endings = np.full(len(needs), UNDECIDED, np.int8) if self.endings is None else self.endings
        needs[endings == RIGHT_HAS_WON] = never
        step = max(1, _MOST_NEEDS_AT_ONCE // never.size)
        for level in by_level(self.levels):
            for start in range(0, len(level), step):
                positions = level[start : start + step]
                positions = positions[endings[positions] == UNDECIDED]
                needs[positions] = rule(*self.best(needs, never, positions))
                pause()
        return needs


class RichmanValues:
    """Of every position, as whole `units` of 2^-bits."""

    def __init__(self, graph: Graph, pause: Callable[[], None] = lambda: None) -> None:
        self.bits = int(graph.levels.max()) + 1
        # Each level halves once, so a long game needs Python's integers.
        whole = np.array([1 << self.bits], np.int64 if self.bits < 62 else object)
        needs = graph.needs(whole, lambda left, right: left + right >> 1, pause)
        self.units = whole - needs[:, 0]

    def __getitem__(self, position: int) -> Fraction:
        return Fraction(int(self.units[position]), 1 << self.bits)
