"""One subtraction game."""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import xor

import numpy as np

from cgtatlas.base.errors import InputError
from cgtatlas.base.notebook import Pictured
from cgtatlas.base.number_lists import whole_numbers
from cgtatlas.base.user_input import quoted
from cgtatlas.subtraction.descriptions import KINDS, description_ranks
from cgtatlas.subtraction.notation import DEFAULT_HEAPS, heap_limit, set_name, subtraction_set
from cgtatlas.subtraction.solving import solve


class SubtractionGame(Pictured):
    """The game in which a move takes one of `moves` from a heap, in normal play.

    It computes values until they prove a period, or until there are `heaps` of them. Meanwhile
    it tells `progress` how many it has.

    >>> game = SubtractionGame("{1, 4, 10}")
    >>> game.preperiod, game.period, game.grundy(10**18)
    (16, 11, 2)
    """

    def __init__(
        self,
        moves: str | Iterable[int],
        *,
        heaps: int = DEFAULT_HEAPS,
        progress: Callable[[int], None] = lambda _: None,
    ) -> None:
        self.moves = subtraction_set(moves)
        limit = heap_limit(heaps)
        solution = solve(np.array(self.moves, np.int32), limit, progress)
        self._values = solution.values
        self.preperiod = solution.preperiod
        self.period = solution.period

    def __repr__(self) -> str:
        return f"SubtractionGame({str(self)!r})"

    def __str__(self) -> str:
        return set_name(self.moves)

    @property
    def status(self) -> str:
        """`proved` if the period holds for every heap, and otherwise `open`."""
        return "proved" if self.period else "open"

    @property
    def heaps(self) -> int:
        """How many values the proof needs, or were searched without one."""
        return len(self._values) + (self.moves[-1] if self.period else 0)

    @property
    def max_value(self) -> int:
        return int(self._values.max())

    @property
    def description(self) -> str | None:
        """`literal_mask`, `low_bits` or `periodic`, whichever is strongest. None if open."""
        if not self.period:
            return None
        facts = np.array([[self.preperiod], [self.period], [self.max_value]])
        return KINDS[int(description_ranks(facts[0], facts[1], facts[2])[0])]

    def values(self, count: int) -> list[int]:
        """The Grundy values of heaps 0 to `count` - 1."""
        return [self._value(heap) for heap in range(count)]

    def grundy(self, *heaps: int) -> int:
        """The value of the position with these heaps."""
        return reduce(xor, map(self._value, whole_numbers(heaps, "a heap")), 0)

    def winning_moves(self, *heaps: int) -> list[tuple[int, int]]:
        """Each winning move, as a heap's size before and after it."""
        total = self.grundy(*heaps)
        return [
            (heap, heap - move)
            for heap in dict.fromkeys(map(int, heaps))
            for move in self.moves
            if move <= heap and self._value(heap - move) == self._value(heap) ^ total
        ]

    def _value(self, heap: int) -> int:
        if heap < len(self._values):
            return int(self._values[heap])
        if self.period is None or self.preperiod is None:
            raise InputError(
                f"no period is proved within {self.heaps:,} heaps, so the value of heap "
                f"{quoted(heap)} is unknown; raise the heap limit"
            )
        return int(self._values[self.preperiod + (heap - self.preperiod) % self.period])
