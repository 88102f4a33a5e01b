"""Jobs done in this process and, when there are many, in a few others beside it."""

import importlib
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from cgtatlas.base.blame import blame, package_of
from cgtatlas.base.environment import without_main_script
from cgtatlas.base.errors import AtlasError, StoreError
from cgtatlas.base.resources import collect_garbage_rarely, usable_processes
from cgtatlas.base.shipped import install
from cgtatlas.figures import subjects
from cgtatlas.figures.jobs import Job
from cgtatlas.figures.plotting import load_matplotlib
from cgtatlas.figures.products import Contents
from cgtatlas.store.location import Location
from cgtatlas.store.release import open_readable

JOBS_WORTH_A_PROCESS = 10
"""A new process takes about as long to load its libraries as five figures take to draw."""
MAX_PROCESSES = 6
QUEUED_PER_PROCESS = 3


@dataclass(frozen=True)
class Done:
    job: Job
    reads: Contents = field(default_factory=dict)
    facts: dict[str, Any] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    """By suffix. Only the process that holds the store's lock writes them."""
    failure: str | None = None


@cache
def _opened(url: str) -> Location:
    """Once for all the jobs of a process in the pool, which ends with them."""
    return open_readable(url)


def perform(job: Job, store: Location | str) -> Done:
    from cgtatlas.figures.tables import Tables

    tables = Tables(_opened(store) if isinstance(store, str) else store)
    load_matplotlib()
    declared = None
    try:
        install(job.subject.files)
        declared = job.load()
        worker = importlib.import_module(f"cgtatlas.figures.perform_{job.stage}")
        facts, files = worker.perform(declared, tables)
    except (StoreError, MemoryError):
        raise
    except (Exception, SystemExit) as error:
        home = package_of(job.module) if job.subject.is_plugin else subjects.__name__
        return Done(job, failure=f"{job.name} ({blame(error, [home], declared)})")
    return Done(job, tables.reads, facts, files)


def _start_process() -> None:
    """It ends with the parent, even if that is killed."""
    collect_garbage_rarely()

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _submit(pool: ProcessPoolExecutor, job: Job, location: Location) -> Future[Done]:
    # A process started here inherits the mask, so from its first line it leaves Ctrl-C to us.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        with without_main_script():
            return pool.submit(perform, job, location.url)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _spare_processes(jobs: int) -> int:
    if multiprocessing.current_process().daemon:
        return 0
    return max(min(usable_processes(), MAX_PROCESSES, jobs // JOBS_WORTH_A_PROCESS) - 1, 0)


def perform_all(jobs: Sequence[Job], location: Location) -> Generator[Done]:
    """In the order that they finish. No result depends on which process made it."""
    spare = _spare_processes(len(jobs))
    if not spare:
        yield from (perform(job, location) for job in jobs)
        return
    waiting = deque(jobs)
    running: set[Future[Done]] = set()
    # Forking would copy the locks that Prefect's and Arrow's threads hold.
    pool = ProcessPoolExecutor(spare, multiprocessing.get_context("spawn"), _start_process)
    try:
        while waiting or running:
            while len(running) < min(spare * QUEUED_PER_PROCESS, len(waiting)):
                running.add(_submit(pool, waiting.pop(), location))
            if waiting:
                yield perform(waiting.popleft(), location)
            finished, running = wait(running, 0 if waiting else None, FIRST_COMPLETED)
            yield from (future.result() for future in finished)
    except BrokenProcessPool:
        raise AtlasError("a process that draws figures was killed; run again to go on") from None
    finally:
        pool.shutdown(cancel_futures=True)
