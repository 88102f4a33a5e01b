"""The kernels that a plugin may call. What each returns is fixed by its definition, for good.

Each loads its libraries when first called, so importing this costs nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from operator import index
from typing import TYPE_CHECKING, Any

from cgtatlas.base.errors import InputError

if TYPE_CHECKING:
    from numpy.typing import NDArray

Pause = Callable[[], None]

MAX_GENUS = 31
"""A gap is at most twice the genus less one, and must fit a signed word."""


def _within(name: str, number: int, least: int, most: int) -> int:
    if not least <= index(number) <= most:
        raise InputError(f"{name} must be from {least:,} to {most:,}, not {number:,}")
    return index(number)


def octal_values(code: str, heaps: int, pause: Pause = lambda: None) -> NDArray[Any]:
    """The Grundy values of the heaps below `heaps`."""
    import numpy as np

    from cgtatlas.octal.limits import MAX_WHOLE_HEAPS
    from cgtatlas.octal.notation import read_code
    from cgtatlas.octal.sequence import GrundySequence

    room = np.empty(_within("heaps", heaps, 1, MAX_WHOLE_HEAPS), np.uint16)
    sequence = GrundySequence(read_code(code), room)
    sequence.grow(len(room), pause)
    return sequence.values


def subtraction_values(
    moves: Iterable[int], heaps: int, pause: Pause = lambda: None
) -> NDArray[Any]:
    """The Grundy values of the heaps below `heaps`."""
    import numpy as np

    from cgtatlas.subtraction.notation import MAX_HEAPS, subtraction_set
    from cgtatlas.subtraction.solving import solve

    heaps = _within("heaps", heaps, 1, MAX_HEAPS)
    found = solve(np.array(subtraction_set(list(moves)), np.int32), heaps, lambda _: pause())
    start, cycle = np.split(found.values, [found.preperiod or 0])
    return np.concatenate([start, np.resize(cycle, heaps)])[:heaps]


def wythoff_values(rows: int, columns: int) -> NDArray[Any]:
    """G(a, b) at [a, b], for a below `rows` and b below `columns`."""
    from cgtatlas.wythoff.grid import MAX_SIDE
    from cgtatlas.wythoff.pieces import corner

    return corner(_within("rows", rows, 1, MAX_SIDE), _within("columns", columns, 1, MAX_SIDE))


def sylver_gap_sets(genus: int) -> NDArray[Any]:
    """Every Sylver Coinage position of the genus, upward, with bit n set for each gap n."""
    import numpy as np

    from cgtatlas.sylver.search.positions import all_positions

    return np.sort(all_positions(_within("genus", genus, 1, MAX_GENUS)))


def sylver_winning_moves(gap_sets: Iterable[int], pause: Pause = lambda: None) -> NDArray[Any]:
    """For each such position, bit n is set for each winning move n. A lost position has none."""
    import numpy as np

    from cgtatlas.sylver.search.positions import solved

    gaps = np.fromiter(gap_sets, np.int64)
    is_bad = (gaps < 0) | (gaps & 3 != 2) | (np.bitwise_count(gaps) > MAX_GENUS)
    for number in range(2, 32):
        # Adding a number that is no gap must never lead from another such number to a gap.
        is_bad |= (gaps >> number & 1 == 0) & (gaps >> number & ~gaps != 0)
    if is_bad.any():
        raise InputError(f"{gaps[is_bad][0]:#b} is not the gaps of a position to genus {MAX_GENUS}")
    return solved(gaps, pause).winners.copy()
