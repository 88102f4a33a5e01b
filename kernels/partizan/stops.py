"""Stops as single words that compare like the numbers they stand for.

Up to 2^14 a word counts units of 2^-48. A larger number would not fit in 63 bits, so what lies
beyond that edge counts units of 2^-40.
"""

from cgtatlas.kernels.jit import inlined
from cgtatlas.kernels.partizan.layout import STOP_BITS

FINE_RANGE = 1 << 14
COARSE_BITS = 40
TOO_FINE = -(2**63)
"""In place of a word, for a number beyond the edge whose denominator passes 2^40."""
_DROPPED = STOP_BITS - COARSE_BITS
_REST = (1 << _DROPPED) - 1
_EDGE, _COARSE_EDGE = FINE_RANGE << STOP_BITS, FINE_RANGE << COARSE_BITS


@inlined
def _split(word: int) -> tuple[int, int]:
    """The number as coarse units, and the fine units left over."""
    near = max(-_EDGE, min(word, _EDGE))
    return (near >> _DROPPED) + word - near, near & _REST


@inlined
def _joined(coarse: int, rest: int) -> int:
    if rest != 0 and not -_COARSE_EDGE <= coarse < _COARSE_EDGE:
        return TOO_FINE
    near = max(-_COARSE_EDGE, min(coarse, _COARSE_EDGE))
    return (near << _DROPPED) + rest + (coarse - near)


@inlined
def stop_sum(first: int, second: int) -> int:
    first_coarse, first_rest = _split(first)
    second_coarse, second_rest = _split(second)
    rest = first_rest + second_rest
    return _joined(first_coarse + second_coarse + (rest >> _DROPPED), rest & _REST)


def word_of(units: int) -> int:
    """For Python, whose integers can count units of 2^-48 at any size."""
    return _joined(units >> _DROPPED, units & _REST)


def units_in(word: int) -> int:
    coarse, rest = _split(word)
    return (coarse << _DROPPED) + rest
