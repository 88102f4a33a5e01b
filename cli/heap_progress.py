"""The estimate and the progress of a query that computes a Grundy sequence."""

import time
from collections.abc import Callable

from cgtatlas.base.units import time_text
from cgtatlas.cli.output import note

_SECONDS_BETWEEN_NOTES = 5


def note_estimate(limit: int, seconds: float) -> None:
    if seconds > _SECONDS_BETWEEN_NOTES:
        note(f"{limit:,} heaps take about {time_text(seconds)}, unless a period is proved sooner.")


def heap_progress(
    limit: int, wording: str = "computed {:,} of at most {:,} heaps"
) -> Callable[[int], None]:
    """Takes the number of heaps so far, and notes it now and then."""
    due = time.monotonic() + _SECONDS_BETWEEN_NOTES

    def report(heaps: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            note(wording.format(heaps, limit))
            due = time.monotonic() + _SECONDS_BETWEEN_NOTES

    return report
