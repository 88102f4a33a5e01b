"""What it costs to take a sequence further, if no period turns up."""

from bisect import bisect_left
from math import log2
from typing import Any

from cgtatlas.octal.code import Code
from cgtatlas.shard import Facts

BYTES_PER_HEAP = 5
"""In memory: the sequence, its mapped segments and the search for a period."""
STORED_BYTES_PER_HEAP = 3
_SECONDS_PER_HEAP = 1e-7
_SECONDS_PER_RARE_SPLIT = 4e-10
_SECONDS_PER_UNSEEN_HEAP = 1e-6


def rare_counts(rare_heaps: Any, heaps: int) -> Facts:
    """What `cpu_seconds` needs to know of a sequence so far."""
    at_half = bisect_left(rare_heaps, heaps // 2)
    return {"heaps": heaps, "rare_count": len(rare_heaps), "rare_count_at_half": at_half}


def cpu_seconds(code: Code, facts: Facts | None, start: int, stop: int) -> float:
    """Each heap is paired with each rare heap, and those grow as over the last doubling."""
    if facts is None:
        return (stop - start) * _SECONDS_PER_UNSEEN_HEAP
    known, rare = facts["heaps"], facts["rare_count"]
    power = 1 + min(1, log2((rare + 1) / (facts["rare_count_at_half"] + 1)))
    pairs = rare * known / power * ((stop / known) ** power - (start / known) ** power)
    splits: float = pairs * len(code.takes(2))
    return (stop - start) * _SECONDS_PER_HEAP + splits * _SECONDS_PER_RARE_SPLIT
