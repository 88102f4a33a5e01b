"""The games that have a short name: a number, plus ups, plus a nimber."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from cgtatlas.base.errors import InputError
from cgtatlas.kernels.partizan.layout import MAX_BIRTHDAY, STOP_BITS
from cgtatlas.kernels.partizan.stops import COARSE_BITS, FINE_RANGE
from cgtatlas.partizan.positions import Positions, integers

ONE = 1 << STOP_BITS
MAX_NIMBER = 1023
TOO_DEEP = f"the game is too deep: the limit is a birthday of {MAX_BIRTHDAY:,}"
TOO_FINE = (
    f"a number is too fine: the limit is a denominator of 2^{STOP_BITS},"
    f" or of 2^{COARSE_BITS} beyond ±{FINE_RANGE:,}"
)


def units_of(number: Fraction) -> int:
    if number.denominator.bit_count() != 1:
        raise InputError("a number must be dyadic: its denominator must be a power of two")
    if number.denominator > ONE:
        raise InputError(TOO_FINE)
    return int(number * ONE)


class Shorthand(NamedTuple):
    units: int = 0
    """The number, in units of 2^-STOP_BITS."""
    ups: int = 0
    star: int = 0

    def plus(self, other: "Shorthand") -> "Shorthand":
        return Shorthand(self.units + other.units, self.ups + other.ups, self.star ^ other.star)

    def negated(self) -> "Shorthand":
        return Shorthand(-self.units, -self.ups, self.star)

    def checked(self) -> "Shorthand":
        """Refuses, before anything is built, what is plainly past a limit."""
        if self.star > MAX_NIMBER:
            raise InputError(f"the game is too large: the limit on nimbers is *{MAX_NIMBER}")
        if max(abs(self.units) // ONE, abs(self.ups)) > MAX_BIRTHDAY:
            raise InputError(TOO_DEEP)
        return self

    def __str__(self) -> str:
        number = Fraction(self.units, ONE) if self.units % ONE else self.units // ONE
        text = str(number or "")
        for sign, count in (("^", self.ups), ("v", -self.ups), ("*", self.star)):
            if count > 0:
                text += sign if count == 1 else f"{sign}{count}"
        return text or "0"


def _as_number(left: Sequence[Shorthand], right: Sequence[Shorthand]) -> Shorthand | None:
    if len(left) > 1 or len(right) > 1 or any(o.ups or o.star for o in (*left, *right)):
        return None
    if left and right:
        low, gap = left[0].units, right[0].units - left[0].units
        is_canonical = 1 < gap <= ONE and gap.bit_count() == 1 and low % gap == 0
        return Shorthand(low + gap // 2) if is_canonical else None
    return None


def _as_ups(left: Sequence[Shorthand], right: Sequence[Shorthand]) -> Shorthand | None:
    """x↑* is {x, x* | x}. Any other x + n↑ + *m is {x | x + (n - 1)↑ + *m + *}."""
    if len(right) != 1 or not 1 <= len(left) <= 2:
        return None
    base = Shorthand(right[0].units)
    if right[0] == base:
        return base._replace(ups=1, star=1) if {*left} == {base, base._replace(star=1)} else None
    if list(left) == [base] and right[0].ups >= 0:
        return right[0].plus(Shorthand(0, 1, 1))
    return None


def _recognised(left: list[Shorthand], right: list[Shorthand]) -> Shorthand | None:
    if left == right:
        units = left[0].units
        is_nimber = all(o.units == units and not o.ups and o.star < len(left) for o in left)
        return Shorthand(units, 0, len(left)) if is_nimber else None
    if found := _as_number(left, right) or _as_ups(left, right):
        return found
    mirror = [o.negated() for o in right], [o.negated() for o in left]
    found = _as_number(*mirror) or _as_ups(*mirror)
    return found and found.negated()


def shorthands(positions: Positions) -> dict[int, Shorthand]:
    """The positions that are, move for move, the canonical form of a shorthand."""
    found: dict[int, Shorthand] = {}
    wholes = integers(positions)
    for position, (left, right) in positions.items():
        if position in wholes:
            found[position] = Shorthand(wholes[position] * ONE)
        elif all(map(found.__contains__, left + right)):
            short = _recognised([found[o] for o in left], [found[o] for o in right])
            if short is not None:
                found[position] = short
    return found
