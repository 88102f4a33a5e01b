"""The values of all splits of a heap, a bounded stretch at a time."""

from collections.abc import Callable, Iterator

from cgtatlas.kernels.octal.state import Values
from cgtatlas.octal.code import Code

ValuesOf = Callable[[int, int], Values]
"""The values of the heaps from a start to a stop."""

STRETCH = 2**19


def split_values(values_of: ValuesOf, counters: int, parts: range) -> Iterator[tuple[int, Values]]:
    """For each stretch of these smaller parts, its first part and the values of its splits."""
    for first in range(parts.start, parts.stop, STRETCH):
        stop = min(first + STRETCH, parts.stop)
        larger = values_of(counters - stop + 1, counters - first + 1)
        yield first, values_of(first, stop) ^ larger[::-1]


def has_splits(
    code: Code,
    values_of: ValuesOf,
    heap: int,
    wanted: list[int],
    least_part: int,
    pause: Callable[[], None],
) -> bool:
    """Whether each wanted value is that of a split of the heap, with no part below the least."""
    for first in range(least_part, heap // 2 + 1, STRETCH):
        for counters in (heap - take for take in code.takes(2)):
            parts = range(first, min(first + STRETCH, code.largest_part(counters) + 1))
            for _, sums in split_values(values_of, counters, parts):
                wanted = [value for value in wanted if value not in sums]
        if not wanted:
            return True
        pause()
    return False
