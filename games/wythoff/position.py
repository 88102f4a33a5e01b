"""One position of Wythoff's game, exactly, at any size."""

from dataclasses import dataclass
from functools import cached_property

from cgtatlas.base.errors import InputError
from cgtatlas.base.notebook import Pictured
from cgtatlas.base.number_lists import whole_numbers
from cgtatlas.wythoff.beatty import cold_partner, floor_phi
from cgtatlas.wythoff.zeckendorf import numeral

MAX_TABLE_SIDE = 2**14
MAX_TABLE_SQUARES = 5000**2


@dataclass(frozen=True)
class WythoffPosition(Pictured):
    """Two heaps. A move takes from one of them, or equally from both.

    >>> WythoffPosition(4, 9).winning_moves
    [(4, 7)]
    """

    a: int
    b: int

    def __post_init__(self) -> None:
        for name, heap in zip("ab", whole_numbers((self.a, self.b), "a heap"), strict=True):
            object.__setattr__(self, name, heap)

    @classmethod
    def parse(cls, text: str) -> "WythoffPosition":
        heaps = whole_numbers(text, "a heap")
        if len(heaps) != 2:
            raise InputError(f"Wythoff's game has two heaps, as in 4 9, not {len(heaps)}")
        return cls(*heaps)

    @property
    def cold(self) -> bool:
        """Whether the player to move loses."""
        return cold_partner(self.a) == self.b

    @property
    def outcome(self) -> str:
        """`P` if the position is cold, and `N` if the player to move wins."""
        return "P" if self.cold else "N"

    @property
    def pair(self) -> int | None:
        """The n for which the heaps are floor(nφ) and floor(nφ²), if they are cold."""
        return abs(self.a - self.b) if self.cold else None

    @property
    def winning_moves(self) -> list[tuple[int, int]]:
        """The cold positions one move away. Its row, column and diagonal hold one each."""
        a, b = self.a, self.b
        from_both = min(a, b) - floor_phi(abs(a - b))
        cold = [(cold_partner(b), b), (a, cold_partner(a)), (a - from_both, b - from_both)]
        return sorted(move for move in cold if sum(move) < a + b)

    @property
    def numerals(self) -> tuple[str, str]:
        """The heaps' Zeckendorf numerals."""
        return numeral(self.a), numeral(self.b)

    @cached_property
    def grundy(self) -> int | None:
        """The Grundy value, or None if finding it needs too large a table."""
        smaller, larger = sorted((self.a, self.b))
        if self.cold:
            return 0
        if smaller == 0:
            return larger
        if larger > MAX_TABLE_SIDE or smaller * larger > MAX_TABLE_SQUARES:
            return None
        from cgtatlas.wythoff.pieces import corner

        return int(corner(smaller + 1, larger + 1)[smaller, larger])
