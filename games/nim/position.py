"""One position of Nim, by Bouton's criteria."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from operator import xor

from cgtatlas.base.notebook import Pictured
from cgtatlas.base.number_lists import whole_numbers


@dataclass(frozen=True, init=False)
class NimPosition(Pictured):
    """Heaps of any size. With `misere`, whoever takes the last counter loses.

    >>> NimPosition([3, 5]).winning_moves
    [(5, 3)]
    """

    heaps: tuple[int, ...]
    misere: bool

    def __init__(self, heaps: str | Iterable[int], *, misere: bool = False) -> None:
        object.__setattr__(self, "heaps", whole_numbers(heaps, "a heap"))
        object.__setattr__(self, "misere", misere)

    @property
    def nim_sum(self) -> int:
        """The exclusive-or of the heaps, which is the Grundy value in normal play."""
        return reduce(xor, self.heaps, 0)

    @property
    def outcome(self) -> str:
        """`N` if the player to move wins, and `P` if that player loses."""
        is_reversed = self.misere and max(self.heaps, default=0) <= 1
        return "P" if self.nim_sum == int(is_reversed) else "N"

    @property
    def winning_moves(self) -> list[tuple[int, int]]:
        """Each winning move, as a heap's size before and after it."""
        total = self.nim_sum
        large_heaps = sum(heap > 1 for heap in self.heaps)
        moves = []
        for heap in dict.fromkeys(self.heaps):
            left = heap ^ total
            # Where the other heaps are all 0 or 1, misère play leaves an odd number of ones.
            if self.misere and large_heaps == (heap > 1):
                left ^= 1
            if left < heap:
                moves.append((heap, left))
        return moves
