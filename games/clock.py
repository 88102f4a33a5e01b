"""The time that a search has taken, less any that went to loading or compiling its kernels."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cgtatlas.kernels.compile_watch import CompileWatcher, compile_watcher


class Clock(CompileWatcher):
    def __init__(self) -> None:
        self._started: float | None = None
        self._outer = CompileWatcher()

    def seconds(self) -> float:
        """Since the first call."""
        self._started = self._started or time.monotonic()
        return time.monotonic() - self._started

    @contextmanager
    def watching(self) -> Iterator[None]:
        self._outer = compile_watcher.get()
        token = compile_watcher.set(self)
        try:
            yield
        finally:
            compile_watcher.reset(token)

    @contextmanager
    def preparing(self) -> Iterator[None]:
        before = self.seconds()
        with self._outer.preparing():
            yield
        self._started = time.monotonic() - before

    def before_compiling(self, lock: Path) -> None:
        self._outer.before_compiling(lock)
