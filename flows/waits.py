"""Telling the user when the driver has long been in a call to the store or to Prefect."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cgtatlas.base.units import time_text
from cgtatlas.flows.cluster.patience import Patience, Reminder
from cgtatlas.store.location import Location

PREFECT = "Prefect's server"
_TICK_SECONDS = 0.5


def the_store(location: Location) -> str:
    return f"the store {location.name}"


class Waits:
    def __init__(self) -> None:
        self._by_thread: dict[int, tuple[str | None, float]] = {}

    @contextmanager
    def on(self, subject: str | None) -> Iterator[None]:
        """What this thread waits for in the block. None is for a block that reports by itself."""
        thread = threading.get_ident()
        outer, _ = self._by_thread.get(thread, (None, 0))
        self._by_thread[thread] = subject, time.monotonic()
        try:
            yield
        finally:
            self._by_thread[thread] = outer, time.monotonic()

    def longest(self) -> dict[str, float]:
        """In seconds, by subject."""
        waits = sorted(self._by_thread.copy().values(), key=lambda wait: -wait[1])
        return {subject: time.monotonic() - since for subject, since in waits if subject}


@contextmanager
def reported_waits(note: Callable[[str], None]) -> Iterator[Waits]:
    waits, ended, first = Waits(), threading.Event(), Patience.of_user().first_reminder

    def report() -> None:
        reminders: dict[str, Reminder] = {}
        while not ended.wait(_TICK_SECONDS):
            long = {subject: wait for subject, wait in waits.longest().items() if wait >= first}
            reminders = {subject: reminders.get(subject, Reminder(first)) for subject in long}
            for subject, wait in long.items():
                if reminders[subject].is_due(wait):
                    note(f"The run has waited {time_text(wait)} for {subject}.")

    threading.Thread(target=report, daemon=True).start()
    try:
        yield waits
    finally:
        ended.set()
