"""What it costs to take a sequence further, if no period turns up."""

from bisect import bisect_left
from math import log2
from typing import Any

from cgtatlas.octal.code import Code
from cgtatlas.shard import Facts

BYTES_PER_HEAP = 6
"""Of a sequence that is held whole: its values, its mapped segments and a search for a period."""
WINDOWED_BYTES = 2**28
STORED_BYTES_PER_HEAP = 3
_SECONDS_PER_HEAP = 2e-8
_SECONDS_PER_RARE_SPLIT = 3e-10
_SECONDS_PER_UNSEEN_HEAP = 1e-6
_DYING_GROWTH = 0.25


def rare_counts(rare_heaps: Any, heaps: int) -> Facts:
    """What `cpu_seconds` needs to know of a sequence so far."""
    at_half = bisect_left(rare_heaps, heaps // 2)
    return {"heaps": heaps, "rare_count": len(rare_heaps), "rare_count_at_half": at_half}


def _growth(facts: Facts) -> float:
    """The power of the heaps with which the rare ones grew over the last doubling."""
    return min(1, log2((facts["rare_count"] + 1) / (facts["rare_count_at_half"] + 1)))


def stays_whole(facts: Facts | None) -> bool:
    """Whether rare heaps still come so often that no window will do."""
    return facts is not None and _growth(facts) > _DYING_GROWTH


def cpu_seconds(code: Code, facts: Facts | None, start: int, stop: int) -> float:
    """Each heap is paired with each rare heap, and those keep growing unless they die out."""
    if facts is None:
        return (stop - start) * _SECONDS_PER_UNSEEN_HEAP
    known, rare = facts["heaps"], facts["rare_count"]
    power = 1 + _growth(facts) * stays_whole(facts)
    pairs = rare * known / power * ((stop / known) ** power - (start / known) ** power)
    splits: float = pairs * len(code.takes(2))
    return (stop - start) * _SECONDS_PER_HEAP + splits * _SECONDS_PER_RARE_SPLIT


def seconds_per_windowed_heap(code: Code, facts: Facts) -> float:
    splits: int = facts["rare_count"] * len(code.takes(2))
    return _SECONDS_PER_HEAP + splits * _SECONDS_PER_RARE_SPLIT
