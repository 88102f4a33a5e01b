"""A bar for each running stage on a terminal, and plain lines anywhere else."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from cgtatlas.base.advance import Advance
from cgtatlas.cli.output import note
from cgtatlas.flows.progress import Watcher

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

_LINE_SECONDS = 10


def _plain_lines() -> Advance:
    last_line: dict[str, float] = {}

    def advance(stage: str, done: int, total: int) -> None:
        now = time.monotonic()
        if done == total or now - last_line.setdefault(stage, now) > _LINE_SECONDS:
            last_line[stage] = now
            note(f"{stage} {done}/{total}")

    return advance


class _Bars:
    """A study's next stage takes over its line, so that the display stays short."""

    def __init__(self, progress: "Progress") -> None:
        self._progress = progress
        self._lines: dict[str, tuple[str, TaskID]] = {}
        self._lock = threading.Lock()

    def advance(self, stage: str, done: int, total: int) -> None:
        owner = stage.partition(":")[0]
        with self._lock:
            if owner not in self._lines:
                self._lines[owner] = stage, self._progress.add_task(stage, total=total)
            shown, line = self._lines[owner]
            if shown != stage:
                self._lines[owner] = stage, line
                self._progress.reset(line, description=stage, total=total)
            self._progress.update(line, completed=done, total=total)


@contextmanager
def shown_progress() -> Iterator[Watcher]:
    if not sys.stderr.isatty():
        yield Watcher(_plain_lines(), note)
        return
    from rich import progress as rich
    from rich.console import Console

    columns = (
        rich.SpinnerColumn(finished_text="✓"),
        rich.TextColumn("{task.description}", markup=False),
        rich.BarColumn(),
        rich.MofNCompleteColumn(),
        rich.TimeElapsedColumn(),
    )
    console = Console(stderr=True, markup=False, highlight=False, emoji=False)
    with rich.Progress(
        *columns, console=console, transient=True, refresh_per_second=4, redirect_stdout=False
    ) as progress:
        yield Watcher(_Bars(progress).advance, console.print)
