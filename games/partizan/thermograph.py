"""Temperature and mean, from exact thermographs at temperatures from 0 up."""

from bisect import bisect_right
from collections.abc import Iterable
from fractions import Fraction
from functools import cache, reduce
from itertools import pairwise
from math import gcd, inf
from typing import NamedTuple

from cgtatlas.partizan.positions import Positions, down_to, heights
from cgtatlas.partizan.shorthand import ONE, shorthands

Wall = tuple[tuple[Fraction, Fraction], ...]
"""Corners as (temperature, value), from temperature 0. It is straight above the last."""

_Wall = tuple[tuple[int, int], ...]
"""The same in whole units, which are small enough for every division here to be exact."""
_Graph = tuple[_Wall, _Wall, int]


class Thermograph(NamedTuple):
    left: Wall
    right: Wall
    temperature: Fraction
    """That of a number with denominator d is -1/d."""

    @property
    def mean(self) -> Fraction:
        return self.left[-1][1]


def _at(wall: _Wall, level: int) -> int:
    place = bisect_right(wall, (level, inf))
    low, value = wall[place - 1]
    if place == len(wall) or value == wall[place][1]:
        return value
    return value + level - low if value < wall[place][1] else value - level + low


def _levels(first: _Wall, second: _Wall) -> list[int]:
    return sorted({level for level, _ in first + second})


def _mirrored(wall: _Wall) -> _Wall:
    return tuple((level, -value) for level, value in wall)


def _greater(first: _Wall, second: _Wall) -> _Wall:
    gaps = [(level, _at(first, level) - _at(second, level)) for level in _levels(first, second)]
    if all(gap >= 0 for _, gap in gaps):
        return first
    if all(gap <= 0 for _, gap in gaps):
        return second
    levels = [level for level, _ in gaps]
    for (low, before), (high, after) in pairwise(gaps):
        if before * after < 0:
            levels.append(low + (high - low) * before // (before - after))
    return tuple((level, max(_at(first, level), _at(second, level))) for level in sorted(levels))


def _freezing_point(left: _Wall, right: _Wall) -> int:
    """The least t with left(t) - t ≤ right(t) + t."""
    low, before = 0, left[0][1] - right[0][1]
    for high in _levels(left, right)[1:]:
        if before == 0:
            break
        after = _at(left, high) - _at(right, high) - 2 * high
        if after <= 0:
            return low + (high - low) * before // (before - after)
        low, before = high, after
    return low + before // 2


def _taxed(wall: _Wall, rate: int, temperature: int) -> _Wall:
    below = [(level, value + rate * level) for level, value in wall if level < temperature]
    corners = [*below, (temperature, _at(wall, temperature) + rate * temperature)]
    rises = [before[1] == after[1] for before, after in pairwise(corners)]
    bends = [True, *(before != after for before, after in pairwise([*rises, True]))]
    return tuple(corner for corner, is_bend in zip(corners, bends, strict=True) if is_bend)


def _from_options(lefts: Iterable[_Graph], rights: Iterable[_Graph]) -> _Graph:
    left = reduce(_greater, [wall for _, wall, _ in lefts])
    right = _mirrored(reduce(_greater, [_mirrored(wall) for wall, _, _ in rights]))
    temperature = _freezing_point(left, right)
    return _taxed(left, -1, temperature), _taxed(right, 1, temperature), temperature


def thermographs(positions: Positions, roots: Iterable[int]) -> dict[int, Thermograph]:
    """Of these canonical forms. Few are distinct, so each is worked out once."""
    numbers = {
        position: name.units
        for position, name in shorthands(positions).items()
        if not (name.ups or name.star)
    }
    needed = down_to(positions, roots, numbers)
    # Each move above a number may halve the unit once, at its freezing point.
    halvings = max(heights(needed).values(), default=0)
    one = ONE << halvings
    places: dict[_Graph, int] = {}
    distinct: list[_Graph] = []
    known: dict[object, int] = {}
    found: dict[int, int] = {}
    for position, options in needed.items():
        left, right = (frozenset(map(found.__getitem__, side)) for side in options)
        key = numbers.get(position, (left, right))
        if key not in known:
            if position in numbers:
                mast: _Wall = ((0, numbers[position] << halvings),)
                graph = mast, mast, -gcd(mast[0][1], one)
            else:
                graph = _from_options((distinct[i] for i in left), (distinct[i] for i in right))
            known[key] = places.setdefault(graph, len(distinct))
            if known[key] == len(distinct):
                distinct.append(graph)
        found[position] = known[key]

    exact = cache(lambda units: Fraction(units, one))

    def wall_of(wall: _Wall) -> Wall:
        return tuple((exact(level), exact(value)) for level, value in wall)

    graphs = [Thermograph(wall_of(left), wall_of(right), exact(t)) for left, right, t in distinct]
    return {position: graphs[place] for position, place in found.items()}
