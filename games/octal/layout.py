"""Where a sequence is cut. These places are fixed, so a longer run reuses a shorter one's work."""

from collections.abc import Iterator

LONG = 2**20
"""Up to here every value is held and stored."""
WINDOWS_IN_A_SEQUENCE = 16
"""A sequence goes on from a window only when it is this many times as long. See `cycle.py`."""
_USUAL_SPACING, _WIDEST_SPACING = 2**19, 2**24


def power_of_two_within(number: int) -> int:
    return 1 << max(number, 1).bit_length() - 1


def next_multiple(number: int, step: int) -> int:
    return number - number % step + step


def segment_end(heap: int) -> int:
    """The first end of a segment past this heap. From `LONG` there are four to each doubling."""
    if heap >= LONG:
        return next_multiple(heap, power_of_two_within(heap // 4))
    return 2**12 if heap < 2**12 else max(2**16, 2 * power_of_two_within(heap))


def spacing(heap: int, window: int) -> int:
    """Of the checkpoints from this heap on, if each has `window` values."""
    wanted = max(min(heap // 256, _WIDEST_SPACING), _USUAL_SPACING, 8 * window)
    return power_of_two_within(min(wanted, heap // WINDOWS_IN_A_SEQUENCE))


def checkpoints(start: int, stop: int, window: int) -> Iterator[int]:
    """The heaps past `start` that have one. The last is `stop`."""
    while start < stop:
        start = min(next_multiple(start, spacing(start, window)), stop)
        yield start
