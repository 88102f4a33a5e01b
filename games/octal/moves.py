"""The moves from one heap that leave a given value."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from cgtatlas.kernels.octal.state import Values
from cgtatlas.octal.code import Code
from cgtatlas.octal.period import Periodicity

ValuesOf = Callable[[int, int], Values]
"""The values of the heaps from a start to a stop."""


class Move(NamedTuple):
    heap: int
    take: int
    leave: tuple[int, ...]
    """The heaps that it becomes, the smaller first."""

    def __str__(self) -> str:
        return f"{self.heap} to {' + '.join(map(str, self.leave)) or 0}"


def moves_to(
    code: Code, values_of: ValuesOf, proof: Periodicity, heap: int, target: int
) -> tuple[int, Iterator[Move]]:
    """How many there are, and the moves, by counters taken and then by smaller part."""

    def as_moves(take: int, parts: Iterator[int]) -> Iterator[Move]:
        return (Move(heap, take, (part, heap - take - part)) for part in parts)

    total = 0
    moves: list[Iterable[Move]] = []
    for take, digit in enumerate(code.digits[: heap + 1]):
        left = heap - take
        if digit & (2 if left else 1) and values_of(left, left + 1)[0] == target:
            total += 1
            moves.append([Move(heap, take, (left,) if left else ())])
        if digit & 4 and left >= 2:
            found, parts = _splits(values_of, proof, left, target)
            total += found
            moves.append(as_moves(take, parts))
    return total, chain(*moves)


def _splits(
    values_of: ValuesOf, proof: Periodicity, counters: int, target: int
) -> tuple[int, Iterator[int]]:
    """How many splits are worth `target`, and their smaller parts.

    Once both parts are past the preperiod, a split's value repeats with the period.
    """
    half = counters // 2
    settled, period = half + 1, 1
    if proof.status == "proved" and proof.preperiod is not None and proof.period:
        settled, period = max(proof.preperiod, 1), proof.period
    last = min(half, settled + period - 1)
    sums = values_of(1, last + 1) ^ values_of(counters - last, counters)[::-1]
    parts = np.flatnonzero(sums == target) + 1
    once, repeating = np.split(parts, [np.searchsorted(parts, min(settled, last + 1))])
    rounds, rest = divmod(max(half + 1 - settled, 0), period)
    total = len(once) + rounds * len(repeating) + int((repeating < settled + rest).sum())

    def in_order() -> Iterator[int]:
        yield from map(int, once)
        for shift in range(0, half if len(repeating) else 0, period):
            for part in map(int, repeating):
                if part + shift > half:
                    return
                yield part + shift

    return total, in_order()
