"""A position with gcd 1 as an integer with a bit for each gap."""

from collections.abc import Iterable
from functools import reduce

from cgtatlas.sylver.position import Position


def gap_bits(position: Position) -> int:
    return gaps_below(position.generators, position.scaled_frobenius + 1)


def gaps_below(named: Iterable[int], bound: int) -> int:
    return reduce(after, named, (1 << bound) - 1 & ~1)


def members(bits: int) -> list[int]:
    return [place for place, digit in enumerate(reversed(f"{bits:b}")) if digit == "1"]


def after(gaps: int, move: int) -> int:
    """Adding x, 2x, 4x, … in turn adds every multiple of x."""
    while move < gaps.bit_length():
        gaps &= (gaps << move) | ((1 << move) - 1)
        move *= 2
    return gaps
