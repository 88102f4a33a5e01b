"""Heights from the definitions."""

from functools import cache
from math import gcd

from tests.sylver.solver.naive import name, sums


def scaled_gaps(numbers):
    scaled = [number // gcd(*numbers) for number in numbers]
    below = min(scaled) * max(scaled)
    return frozenset(range(below)) - sums(scaled, below)


@cache
def rank(gaps):
    """Of the game tree, in which naming 1 is no move."""
    return max((rank(name(gaps, move)) + 1 for move in gaps - {1}), default=0)
