"""Finding a period from checkpoints, by baby steps and giant steps.

Past the last rare heap, a window of values decides the next one. So the sequence repeats from any
window that comes twice. If it does so over the last quarter of the heaps, and twice in full, then
one of the last windows is that of an earlier checkpoint, one period before: a window and the gap
between checkpoints each take at most a sixteenth of the heaps.
"""

from bisect import bisect_left
from collections.abc import Iterator

import numpy as np

from cgtatlas.kernels.octal.scans import hash_windows
from cgtatlas.kernels.octal.state import Values, Words
from cgtatlas.octal.history import History
from cgtatlas.octal.layout import checkpoints, spacing
from cgtatlas.octal.splits import STRETCH

_FILTER_BITS = 20


def find_cycle(history: History, heaps: int) -> tuple[int, int] | None:
    """The preperiod and least period with which these heaps end, if the checkpoints show one."""
    assert history.recurrence is not None
    window = history.recurrence.window

    def before(heap: int) -> Values:
        return history.values(heap - window, heap)

    def repeats(heap: int, period: int) -> bool:
        return np.array_equal(before(heap), before(heap + period))

    earliest = 2 * window
    *anchors, _ = checkpoints(earliest, heaps - spacing(heaps, window) + 1, window)
    latest = {int(_hashes(before(anchor), window)[0]): anchor for anchor in anchors}
    for period, anchor in sorted(_matches(history, latest, anchors[-1], heaps, window)):
        if repeats(anchor, period):
            first = bisect_left(range(anchor), True, earliest, key=lambda n: repeats(n, period))
            if first > earliest:
                return first - window, period
            differs = history.values(0, earliest) != history.values(period, period + earliest)
            return int(np.flatnonzero(differs).max(initial=-1)) + 1, period
    return None


def _hashes(values: Values, window: int) -> Words:
    hashes = np.empty(len(values) - window + 1, np.uint64)
    hash_windows(values, window, hashes)
    return hashes


def _matches(
    history: History, anchors: dict[int, int], last_anchor: int, heaps: int, window: int
) -> Iterator[tuple[int, int]]:
    """The distance back to an anchor with the same hash, and that anchor, for each later window."""
    shift = np.uint64(64 - _FILTER_BITS)
    may_match = np.zeros(2**_FILTER_BITS, bool)
    may_match[np.array(list(anchors), np.uint64) >> shift] = True
    step = max(STRETCH, window)
    for first in range(last_anchor + 1, heaps + 1, step):
        hashes = _hashes(history.values(first - window, min(first + step - 1, heaps)), window)
        for place in np.flatnonzero(may_match[(hashes >> shift).view(np.int64)]):
            if anchor := anchors.get(int(hashes[place])):
                yield first + int(place) - anchor, anchor
                if anchor == last_anchor:
                    return
        history.pause()
