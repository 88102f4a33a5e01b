"""A position as one int64, in which bit x is set when x is a gap.

The largest gap is below twice the genus, so this holds every position up to genus 31.
"""

from cgtatlas.kernels.bits import leading_zeros, popcount, trailing_zeros
from cgtatlas.kernels.jit import inlined

ONLY_ONE = 0b10
"""<2,3>, whose only gap is 1. It is also the bit that tells the gaps from the moves."""


@inlined
def close(gaps: int, move: int) -> int:
    """The gaps left after a move. Each round doubles the multiples of it that are added."""
    while gaps >> move:
        gaps &= ~(~gaps << move)
        if move >= 32:
            break
        move += move
    return gaps


@inlined
def is_struck(left: int) -> bool:
    """Whether a move that leaves these gaps is struck. 2g is never below F + 1."""
    return (2 * popcount(left) + leading_zeros(left) <= 65) & (left != ONLY_ONE)


@inlined
def sums_of_two(gaps: int) -> int:
    """The numbers below 64 that are sums of two positive members."""
    members = ~gaps & ~1
    smaller = members & 0xFFFFFFFF
    sums = 0
    while smaller:
        sums |= members << trailing_zeros(smaller)
        smaller &= smaller - 1
    return sums
