"""What is known about one position."""

from dataclasses import dataclass
from typing import Any, Literal

from cgtatlas.base.notebook import Pictured
from cgtatlas.sylver.position import Position

MOST_GAPS_LISTED = 10_000

Outcome = Literal["P", "N", "unknown"]
Basis = Literal["rules", "theorem", "search", "none"]
Method = Literal["rules", "theorem", "search", "quiet-end", "periodicity", "pairing", "none"]


@dataclass(frozen=True)
class RuledOut:
    coprime_up_to: int | None
    """Every move up to here that is prime to the gcd loses. None if they all do."""
    others: tuple[int, ...] = ()
    """The other moves that are shown to lose."""
    open: tuple[int, ...] = ()
    """The other moves that were looked at, and are not decided."""
    is_whole: bool = True
    """Whether the two lists have every move that is not prime to the gcd."""

    def as_json(self) -> dict[str, Any]:
        lists = {"others": list(self.others), "open": list(self.open)}
        return {"coprime_up_to": self.coprime_up_to, **lists, "is_whole": self.is_whole}


@dataclass(frozen=True)
class Solution(Pictured):
    position: Position
    outcome: Outcome
    """`P` if the player to move loses, `N` if that player wins."""
    basis: Basis
    reason: str
    """Why the outcome holds, or why it or the list of moves is not known."""
    winning_moves: tuple[int, ...] = ()
    has_all_moves: bool = False
    limit: str | None = None
    """The budget that ran out: `time`, `memory` or `steps`."""
    states: int = 0
    """How many times the search looked at a position."""
    method: Method = "none"
    """What shows that the position is lost, or else the one that its winning move leaves."""
    ruled_out: RuledOut | None = None
    """What a search that left the outcome unknown has shown."""

    @property
    def generators(self) -> tuple[int, ...]:
        return self.position.generators

    @property
    def gcd(self) -> int:
        return self.position.gcd

    @property
    def genus(self) -> int | None:
        return self.position.genus

    @property
    def frobenius(self) -> int | None:
        return self.position.frobenius

    @property
    def symmetry(self) -> str | None:
        return self.position.symmetry

    @property
    def height(self) -> str | None:
        return None if self.position.height is None else str(self.position.height)

    @property
    def gaps(self) -> tuple[int, ...] | None:
        """None if there are more than 10,000. `position.gaps()` yields any number of them."""
        if self.genus is None or self.genus > MOST_GAPS_LISTED:
            return None
        return tuple(self.position.gaps())

    def as_json(self) -> dict[str, Any]:
        return {
            "generators": list(self.generators),
            "gcd": self.gcd,
            "genus": self.genus,
            "frobenius": self.frobenius,
            "gaps": None if (gaps := self.gaps) is None else list(gaps),
            "symmetry": self.symmetry,
            "height": self.height,
            "is_over": self.position.is_over,
            "outcome": self.outcome,
            "winning_moves": list(self.winning_moves),
            "has_all_moves": self.has_all_moves,
            "basis": self.basis,
            "method": self.method,
            "reason": self.reason,
            "limit": self.limit,
            "states": self.states,
            "ruled_out": self.ruled_out and self.ruled_out.as_json(),
        }
