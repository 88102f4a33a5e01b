"""What each process began and finished, in order, as told by the processes themselves."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

COMMIT = "commit"
"""The driver's work. A worker's is named by its shard's key."""


def append(path: Path, event: str, work: str = "-", pid: int | None = None) -> None:
    with path.open("ab", buffering=0) as file:
        file.write(f"{event} {work} {pid or os.getpid()}\n".encode())


@contextmanager
def recorded(path: Path, work: str) -> Iterator[None]:
    append(path, "began", work)
    try:
        yield
    except BaseException:
        append(path, "failed", work)
        raise
    append(path, "finished", work)


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.clear()

    def clear(self) -> None:
        self.path.write_bytes(b"")
        self._read_bytes = 0
        self.counts: Counter[str] = Counter()
        """By event."""
        self.working: dict[int, str] = {}
        """What each process is in the middle of."""
        self.begun: set[str] = set()
        self.repeats: Counter[str] = Counter()
        """How often each shard was begun again once it was finished."""
        self._finished: set[str] = set()
        self._stragglers: set[int] = set()
        self._finished_late: set[str] = set()

    def note_launch(self) -> None:
        append(self.path, "launched")

    def note_death(self, pid: int) -> None:
        append(self.path, "died", pid=pid)

    def read(self) -> "Journal":
        """Take in the new lines."""
        with self.path.open("rb") as file:
            file.seek(self._read_bytes)
            for line in file:
                if not line.endswith(b"\n"):
                    break
                self._read_bytes += len(line)
                event, work, pid = line.decode().split()
                self._take(event, work, int(pid))
        return self

    def _take(self, event: str, work: str, pid: int) -> None:
        self.counts[event] += work != COMMIT
        if event == "launched":
            # A worker may still be on a shard of the last run, which this run finds unfinished.
            self._stragglers = set(self.working)
            self._finished_late.clear()
        elif event == "began":
            self.working[pid] = work
            self.begun.add(work)
            if work in self._finished and work not in self._finished_late:
                self.repeats[work] += 1
            self._finished.discard(work)
        else:
            self.working.pop(pid, None)
            if event == "finished" and work != COMMIT:
                self._finished.add(work)
                if pid in self._stragglers:
                    self._finished_late.add(work)
            self._stragglers.discard(pid)
