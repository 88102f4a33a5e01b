"""Temperature and mean, from exact thermographs at temperatures from 0 up."""

from bisect import bisect_right
from collections.abc import Iterable
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from cgtatlas.partizan.positions import Positions, down_to
from cgtatlas.partizan.shorthand import ONE, shorthands

Wall = tuple[tuple[Fraction, Fraction], ...]
"""Corners as (temperature, value), from temperature 0. It is straight above the last."""

_ZERO = Fraction(0)


class Thermograph(NamedTuple):
    left: Wall
    right: Wall
    temperature: Fraction
    """That of a number with denominator d is -1/d."""

    @property
    def mean(self) -> Fraction:
        return self.left[-1][1]


def _at(wall: Wall, level: Fraction) -> Fraction:
    place = bisect_right(wall, level, key=lambda corner: corner[0])
    low, value = wall[place - 1]
    if place == len(wall) or value == wall[place][1]:
        return value
    return value + level - low if value < wall[place][1] else value - level + low


def _levels(first: Wall, second: Wall) -> list[Fraction]:
    return sorted({level for level, _ in first + second})


def _mirrored(wall: Wall) -> Wall:
    return tuple((level, -value) for level, value in wall)


def _greater(first: Wall, second: Wall) -> Wall:
    gaps = [(level, _at(first, level) - _at(second, level)) for level in _levels(first, second)]
    if all(gap >= 0 for _, gap in gaps):
        return first
    if all(gap <= 0 for _, gap in gaps):
        return second
    levels = [level for level, _ in gaps]
    for (low, before), (high, after) in pairwise(gaps):
        if before * after < 0:
            levels.append(low + (high - low) * before / (before - after))
    return tuple((level, max(_at(first, level), _at(second, level))) for level in sorted(levels))


def _freezing_point(left: Wall, right: Wall) -> Fraction:
    """The least t with left(t) - t ≤ right(t) + t."""
    low, before = _ZERO, left[0][1] - right[0][1]
    for high in _levels(left, right)[1:]:
        if before == 0:
            break
        after = _at(left, high) - _at(right, high) - 2 * high
        if after <= 0:
            return low + (high - low) * before / (before - after)
        low, before = high, after
    return low + before / 2


def _taxed(wall: Wall, rate: int, temperature: Fraction) -> Wall:
    below = [(level, value + rate * level) for level, value in wall if level < temperature]
    corners = [*below, (temperature, _at(wall, temperature) + rate * temperature)]
    rises = [before[1] == after[1] for before, after in pairwise(corners)]
    bends = [True, *(before != after for before, after in pairwise([*rises, True]))]
    return tuple(corner for corner, is_bend in zip(corners, bends, strict=True) if is_bend)


def _from_options(lefts: Iterable[Thermograph], rights: Iterable[Thermograph]) -> Thermograph:
    left = reduce(_greater, [option.right for option in lefts])
    right = _mirrored(reduce(_greater, [_mirrored(option.left) for option in rights]))
    temperature = _freezing_point(left, right)
    return Thermograph(_taxed(left, -1, temperature), _taxed(right, 1, temperature), temperature)


def thermographs(positions: Positions, roots: Iterable[int]) -> dict[int, Thermograph]:
    """Of these canonical forms. Few are distinct, so each is worked out once."""
    numbers = {
        position: name.units
        for position, name in shorthands(positions).items()
        if not (name.ups or name.star)
    }
    places: dict[Thermograph, int] = {}
    distinct: list[Thermograph] = []
    known: dict[object, int] = {}
    found: dict[int, int] = {}
    for position, options in down_to(positions, roots, numbers).items():
        left, right = (frozenset(map(found.__getitem__, side)) for side in options)
        key = numbers.get(position, (left, right))
        if key not in known:
            if position in numbers:
                number = Fraction(numbers[position], ONE)
                mast = ((_ZERO, number),)
                graph = Thermograph(mast, mast, Fraction(-1, number.denominator))
            else:
                graph = _from_options((distinct[i] for i in left), (distinct[i] for i in right))
            known[key] = places.setdefault(graph, len(distinct))
            if known[key] == len(distinct):
                distinct.append(graph)
        found[position] = known[key]
    return {position: distinct[place] for position, place in found.items()}
