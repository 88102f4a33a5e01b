"""A position g·T with g > 1, and what is known of it.

A *coprime* move is prime to g and leaves a finite game. Every other move leads to a *child* with
a gcd above 1. For a prime g those are the finitely many multiples by g of the gaps of T.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from math import gcd

from cgtatlas.sylver.gap_bits import after, gaps_below
from cgtatlas.sylver.position import Position
from cgtatlas.sylver.solver.solution import Method, Outcome

Generators = tuple[int, ...]

_MAX_BITS = 2**16


@dataclass(eq=False)
class Node:
    generators: Generators
    gcd: int
    frobenius: int
    """Of T."""
    is_symmetric: bool
    """Whether T is."""
    gaps: int | None = None
    """Of T, as bits, which is far quicker than a `Position`. None if T is too large for that."""

    outcome: Outcome = "unknown"
    method: Method = "none"
    move: int | None = None
    """The winning move that settles it."""

    reach: int = 3
    """The coprime moves up to here are decided. 2 and 3 lose to each other."""
    winners: list[int] = field(default_factory=list)
    """Those of them that win, upward."""
    is_closed: bool = False
    """Whether it is proved that no later coprime move wins."""
    is_swept: bool = False
    """Whether the periodicity theorem gave its first winner, or showed that there is none."""
    level: int = 0
    """Its coprime moves have had 2^level steps."""
    outgrown_mb: int = 0
    """A memory budget that is too small for the next coprime move."""

    children: list[tuple[int, "Node"]] = field(default_factory=list, repr=False)
    """Those that have been looked at, by rising move."""
    has_all_children: bool = False

    @classmethod
    def of(cls, position: Position) -> "Node":
        scaled = position.scaled.generators
        if (bound := scaled[0] * scaled[-1]) > _MAX_BITS:
            is_symmetric = position.scaled.symmetry == "symmetric"
            return cls(position.generators, position.gcd, position.scaled_frobenius, is_symmetric)
        # Schur's bound on the Frobenius number.
        return cls._with_gaps(position.generators, position.gcd, gaps_below(scaled, bound))

    @classmethod
    def _with_gaps(cls, generators: Generators, divisor: int, gaps: int) -> "Node":
        frobenius = gaps.bit_length() - 1
        return cls(generators, divisor, frobenius, 2 * gaps.bit_count() == frobenius + 1, gaps)

    @cached_property
    def position(self) -> Position:
        return Position(self.generators)

    @property
    def has_prime_gcd(self) -> bool:
        """A gcd here has no prime factor above 3, since naming such a factor wins."""
        return self.gcd <= 3

    @property
    def is_short(self) -> bool:
        """Whether the Quiet End Theorem leaves it finitely many moves that could win."""
        return self.is_symmetric and self.has_prime_gcd

    def is_scaled_gap(self, number: int) -> bool:
        if self.gaps is None:
            return number not in self.position.scaled
        return self.gaps >> number & 1 == 1

    def is_move(self, number: int) -> bool:
        return number % self.gcd > 0 or self.is_scaled_gap(number // self.gcd)

    def coprime_moves(self, last: int | None) -> Iterator[int]:
        """Those past `reach` that could win, up to `last` if there is one.

        The Quiet End Theorem: if T is symmetric, so is what a coprime move in T leaves, which is
        then won by Hutchings's theorem.
        """
        if self.is_symmetric:
            last = min(self.frobenius, last or self.frobenius)
        for move in count(self.reach + 1) if last is None else range(self.reach + 1, last + 1):
            if gcd(move, self.gcd) == 1 and (not self.is_symmetric or self.is_scaled_gap(move)):
                yield move

    def later_moves(self) -> Iterator[int]:
        """Those that lead to a child which is not in `children` yet."""
        last = self.children[-1][0] if self.children else 0
        if self.has_prime_gcd:
            numbers = range(last // self.gcd + 1, self.frobenius + 1)
            return (self.gcd * number for number in numbers if self.is_scaled_gap(number))
        return (n for n in count(last + 1) if gcd(n, self.gcd) > 1 and self.is_move(n))

    def after(self, move: int) -> "Node":
        """Raises `InputError` if the child is too large to be a `Position`."""
        if self.gaps is None or move % self.gcd:
            return Node.of(self.position.after(move))
        gaps, divisor = after(self.gaps, move // self.gcd), self.gcd
        kept = (n for n in self.generators if n < move or gaps >> (n - move) // divisor & 1)
        return Node._with_gaps(tuple(sorted((*kept, move))), divisor, gaps)
