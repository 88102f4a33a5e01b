"""The estimate and the progress of a query that takes a while."""

import time
from collections.abc import Callable

from cgtatlas.base.units import time_text
from cgtatlas.cli.output import note

_SECONDS_BETWEEN_NOTES = 5


def note_estimate(limit: int, seconds: float) -> None:
    if seconds > _SECONDS_BETWEEN_NOTES:
        note(f"{limit:,} heaps take about {time_text(seconds)}, unless a period is proved sooner.")


def heap_progress(limit: int) -> Callable[[int], None]:
    return counting(f"computed {{:,}} of at most {limit:,} heaps")


def counting(wording: str) -> Callable[[int], None]:
    """Takes the count so far, and now and then notes it in these words."""
    due = time.monotonic() + _SECONDS_BETWEEN_NOTES

    def report(count: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            note(wording.format(count))
            due = time.monotonic() + _SECONDS_BETWEEN_NOTES

    return report
