"""How the engine tells of its work, and how it is told to stop."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from typing import Any

from cgtatlas.base.advance import Advance
from cgtatlas.base.errors import FatalError


class StoppedError(FatalError):
    def __str__(self) -> str:
        return "interrupted; finished work is kept"


@dataclass(frozen=True)
class Watcher:
    show: Advance = lambda stage, done, total: None
    note: Callable[[str], None] = lambda message: None
    stop: threading.Event = field(default_factory=threading.Event)
    """Set it to end the run. The engine sets it too, after a `FatalError`."""

    def advance(self, stage: str, done: int, total: int) -> None:
        """Show progress, or end the work if it is to stop."""
        if self.stop.is_set():
            raise StoppedError
        self.show(stage, done, total)

    def wait(self, call: Future[Any], seconds: float) -> bool:
        """Whether the call ends in time. Ends the work if it is to stop."""
        deadline = time.monotonic() + seconds
        while not call.done() and time.monotonic() < deadline:
            if self.stop.is_set():
                raise StoppedError
            wait([call], timeout=0.1)
        return call.done()
