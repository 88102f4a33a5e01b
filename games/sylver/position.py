"""A position and its invariants, read from its Apéry set and never from a list of its gaps."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from math import gcd

import numpy as np
from numpy.typing import NDArray

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import quoted
from cgtatlas.sylver.height import Height, height_of

MAX_NUMBER = 10**12
MAX_MULTIPLICITY = 10**6
MAX_APERY_WORK = 3 * 10**7
_UNREACHED = 2**61
_SMALL_NUMBER = 2_000
"""Up to here a set of bits finds minimal generators many times sooner than an Apéry set."""


def apery_set(numbers: Iterable[int], modulus: int) -> tuple[NDArray[np.int64], list[int]]:
    """The least member in each residue class, and the ascending `numbers` that lowered one."""
    least = np.full(modulus, _UNREACHED, np.int64)
    least[0] = 0
    needed: list[int] = []
    for number in numbers:
        if least[number % modulus] <= number:
            continue
        needed.append(number)
        if len(needed) * modulus > MAX_APERY_WORK:
            raise InputError(
                "the position is too large: its smallest number times its count of minimal "
                f"generators may be at most {MAX_APERY_WORK:,}"
            )
        # Adding x, 2x, 4x, … in turn adds every multiple, until one is a member already.
        step = number
        while least[turn := step % modulus] > step:
            np.minimum(least, np.concatenate((least[-turn:], least[:-turn])) + step, out=least)
            step *= 2
    return least, needed


def _small_generators(named: Sequence[int]) -> tuple[int, ...]:
    """The ascending numbers that are no sum of smaller ones. Bit n of `sums` says if n is one."""
    largest, sums, needed = named[-1], 1, []
    in_range, last_addend = (2 << largest) - 1, largest - named[0]
    for number in named:
        if not sums >> number & 1:
            needed.append(number)
            step = number
            while number <= last_addend and step <= largest:
                sums |= sums << step & in_range
                step *= 2
    return tuple(needed)


@dataclass(frozen=True)
class Position:
    """The numbers named so far, as minimal generators. Build one with `Position.of`."""

    generators: tuple[int, ...]

    @classmethod
    def of(cls, numbers: Iterable[int]) -> "Position":
        named = sorted(set(numbers))
        if named and named[0] >= 1 and named[-1] <= _SMALL_NUMBER:
            return cls(_small_generators(named))
        for number in named[:1] + named[-1:]:
            if number < 1:
                raise InputError(f"{quoted(number)} is not a positive integer")
            if number > MAX_NUMBER:
                raise InputError(f"a number may be at most {MAX_NUMBER:,}")
        named[1:] = [number for number in named[1:] if number % named[0]]
        if len(named) <= 2:
            return cls(tuple(named))
        divisor = gcd(*named)
        scaled = [number // divisor for number in named]
        if scaled[0] > MAX_MULTIPLICITY:
            raise InputError(
                "the position is too large: with three numbers or more, the smallest divided "
                f"by their gcd may be at most {MAX_MULTIPLICITY:,}"
            )
        _, needed = apery_set(scaled, scaled[0])
        return cls((named[0], *(divisor * number for number in needed)))

    @classmethod
    def from_gaps(cls, gaps: Iterable[int]) -> "Position":
        given = set(gaps)
        smallest = next(number for number in count(1) if number not in given)
        least = list(range(smallest, 2 * smallest))
        for index in range(smallest):
            while least[index] in given:
                least[index] += smallest
        position = cls.of([smallest, *least])
        if position.genus == len(given) and not any(gap in position for gap in given):
            return position
        total = min(gap for gap in given if gap in position)
        part = next(number for number in count(1) if not {number, total - number} & given)
        raise InputError(
            f"these are not the gaps of a position: {total} = {part} + {total - part} "
            "is listed, but neither of its parts is"
        )

    def __str__(self) -> str:
        return "{" + ", ".join(map(str, self.generators)) + "}"

    def __contains__(self, number: int) -> bool:
        """Whether the number is a sum of named ones."""
        if number <= 0 or not self.generators or number % self.gcd:
            return number == 0
        scaled, first = number // self.gcd, self.scaled.generators[0]
        if len(self.generators) == 2:
            second = self.scaled.generators[1]
            return scaled * pow(second, -1, first) % first * second <= scaled
        return bool(self.scaled._apery[scaled % first] <= scaled)

    def after(self, move: int) -> "Position":
        return Position.of([*self.generators, move])

    @cached_property
    def gcd(self) -> int:
        """0 when nothing has been named."""
        return gcd(*self.generators)

    @property
    def scaled(self) -> "Position":
        """The position divided by its gcd."""
        return self if self.gcd <= 1 else self._divided

    @property
    def is_over(self) -> bool:
        return self.generators == (1,)

    @property
    def genus(self) -> int | None:
        """The number of gaps, or None if there are infinitely many."""
        return self.scaled_genus if self.gcd == 1 else None

    @property
    def frobenius(self) -> int | None:
        """The largest gap: −1 if there is none, None if there are infinitely many."""
        return self.scaled_frobenius if self.gcd == 1 else None

    @cached_property
    def scaled_genus(self) -> int:
        if len(self.generators) <= 2:
            return (self.scaled_frobenius + 1) // 2
        return sum((self.scaled._apery // self.scaled.generators[0]).tolist())

    @cached_property
    def scaled_frobenius(self) -> int:
        numbers = self.scaled.generators
        if len(numbers) < 2:
            return -1
        if len(numbers) == 2:
            return numbers[0] * numbers[1] - sum(numbers)  # Sylvester, 1884
        return int(self.scaled._apery.max()) - numbers[0]

    @property
    def symmetry(self) -> str | None:
        """`symmetric`, `pseudo-symmetric` or `none`. It is defined for gcd 1."""
        if self.gcd != 1:
            return None
        excess = 2 * self.scaled_genus - self.scaled_frobenius
        return {1: "symmetric", 2: "pseudo-symmetric"}.get(excess, "none")

    @property
    def is_paired(self) -> bool:
        """Irreducible from genus 2, and so won by Hutchings's strategy stealing."""
        return self.symmetry in ("symmetric", "pseudo-symmetric") and self.scaled_genus >= 2

    @property
    def height(self) -> Height | None:
        """None once the game is over."""
        return None if self.is_over else height_of(self.gcd, self.scaled_genus)

    def gaps(self) -> Iterator[int]:
        """Upward, and without end if the gcd is not 1."""
        numbers = count(1) if self.frobenius is None else range(1, self.frobenius + 1)
        return (number for number in numbers if number not in self)

    @cached_property
    def _divided(self) -> "Position":
        return Position(tuple(number // self.gcd for number in self.generators))

    @cached_property
    def _apery(self) -> NDArray[np.int64]:
        return apery_set(self.generators, self.generators[0])[0]


def spaced(numbers: Sequence[int]) -> str:
    """Generators as tables hold them: `5 7`."""
    return " ".join([f"{number}" for number in numbers])


def position_named(name: str) -> Position:
    """From its minimal generators, as `spaced` writes them."""
    return Position(tuple(map(int, name.split())))
