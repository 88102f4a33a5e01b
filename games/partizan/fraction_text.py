"""Dyadic fractions as text. A lead of n free moves gives a Richman value of n bits."""

from decimal import Decimal
from fractions import Fraction

_LONGEST_PLAIN_BITS = 128
_MOST_TERMS = 6


def fraction_text(number: Fraction) -> str:
    """As `str` gives it, but `str` refuses an integer of over 4,300 digits."""
    numerator, denominator = map(Decimal, number.as_integer_ratio())
    return f"{numerator}" if denominator == 1 else f"{numerator}/{denominator}"


def brief_fraction(number: Fraction) -> str:
    """Still exact, and as in `3/4 - 2^-50002` where that is far shorter."""
    if number.denominator.bit_length() <= _LONGEST_PLAIN_BITS:
        return fraction_text(number)
    head = Fraction(round(number * 2**32), 2**32)
    rest, terms = number - head, [str(head)] if head else []
    while rest and len(terms) < _MOST_TERMS:
        # The power of two that is nearest to the rest.
        size = (3 * abs(rest.numerator)).bit_length() - 2
        exponent = size - (rest.denominator.bit_length() - 1)
        terms.append(f"{'+' if rest > 0 else '-'} 2^{exponent}")
        rest -= Fraction(2) ** exponent * (1 if rest > 0 else -1)
    if rest:
        return fraction_text(number)
    return " ".join(terms) if head else " ".join(terms).replace(" ", "", 1).removeprefix("+")
