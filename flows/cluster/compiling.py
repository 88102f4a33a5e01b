"""One worker on a host compiles each kernel, while the others do other work."""

import gc
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from cgtatlas.base.file_lock import locked
from cgtatlas.flows.cluster.usage import Usage
from cgtatlas.kernels.compile_watch import CompileWatcher

_PATIENCE_SECONDS = 60
"""After this the other process is taken to be stuck, and both compile."""
_POLL_SECONDS = 0.05
_MOST_SECONDS_TO_GIVE_UP = 0.5
_waiting_tasks = threading.Semaphore(8)
_stuck: set[Path] = set()


class BeingCompiled(BaseException):
    """Leaves a shard that has only begun. A shard's own `except Exception` must not catch it."""

    def wait(self) -> None:
        try:
            _locked(self.args[0], _PATIENCE_SECONDS).close()
        finally:
            _waiting_tasks.release()


def _locked(path: Path, seconds: float) -> ExitStack:
    """With no patience, raises `BlockingIOError` if another process has the lock."""
    held, deadline = ExitStack(), time.monotonic() + seconds
    while path not in _stuck:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(locked(path, waits=False))
            break
        except BlockingIOError:
            if not seconds:
                raise
            if time.monotonic() > deadline:
                _stuck.add(path)
            time.sleep(_POLL_SECONDS)
        except OSError:
            break  # Without a lock two workers may compile one kernel, which only costs time.
    return held


class ShardCompiling(CompileWatcher):
    """For one call of a shard function."""

    def __init__(self, usage: Usage) -> None:
        self.has_failed = False
        self._usage = usage
        self._depth = 0
        self._locks = ExitStack()

    @contextmanager
    def preparing(self) -> Iterator[None]:
        start, self._depth = time.thread_time(), self._depth + 1
        try:
            yield
        except Exception:
            self.has_failed = True
            raise
        finally:
            self._depth -= 1
            if not self._depth:
                self._locks.close()
                # A garbage collection over numba's objects takes longer than a small shard.
                gc.freeze()
                self._usage.compiling_seconds += time.thread_time() - start

    def before_compiling(self, lock: Path) -> None:
        if self._depth > 1:
            return
        with suppress(BlockingIOError):
            self._locks.enter_context(_locked(lock, 0))
            return
        has_only_begun = self._usage.cpu_seconds() < _MOST_SECONDS_TO_GIVE_UP
        if has_only_begun and _waiting_tasks.acquire(blocking=False):
            raise BeingCompiled(lock)
        self._locks.enter_context(_locked(lock, _PATIENCE_SECONDS))
