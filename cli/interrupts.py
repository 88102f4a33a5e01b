"""Ctrl-C ends a run within seconds, with one line and no process left behind."""

import logging
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import ExitStack, nullcontext, redirect_stdout, suppress
from contextvars import copy_context
from multiprocessing import resource_tracker
from typing import NoReturn, TypeVar

from cgtatlas.base.temporary import remove_temporary_folders
from cgtatlas.cli.output import note
from cgtatlas.cli.progress import shown_progress
from cgtatlas.flows.progress import StoppedError, Watcher

Result = TypeVar("Result")

GRACE_SECONDS = 2.0
"""Time to tell the cluster and Prefect. Every write is atomic, so nothing needs more."""
_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def _in_thread(work: Callable[[Watcher], Result], watcher: Watcher) -> Future[Result]:
    outcome: Future[Result] = Future()

    def shielded() -> None:
        # Ctrl-C signals every process of the job. Children inherit this mask, and so print nothing.
        # Starting the resource tracker would clear the mask, so that comes first.
        resource_tracker.ensure_running()
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            outcome.set_result(work(watcher))
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=copy_context().run, args=[shielded], daemon=True).start()
    return outcome


def interruptible(work: Callable[[Watcher], Result], shows_progress: bool) -> Result:
    """For a program, which goes on after an interrupt. So the work is first ended in good order."""
    with (
        shown_progress()
        if shows_progress
        else nullcontext(Watcher(note=logging.getLogger("cgtatlas").info)) as watcher
    ):
        outcome = _in_thread(work, watcher)
        try:
            while not outcome.done():
                wait([outcome], timeout=0.05)
        except BaseException:
            watcher.stop.set()
            wait([outcome])
            raise
    return outcome.result()


def watched(work: Callable[[Watcher], Result], *, if_stopped: str = str(StoppedError())) -> Result:
    """Do long work with progress shown, in a thread, while this one listens for signals."""
    received: list[int] = []
    with ExitStack() as stack:
        for number in _SIGNALS:
            earlier = signal.signal(number, lambda number, frame: received.append(number))
            stack.callback(signal.signal, number, earlier)
        # The result comes later, and what a plugin prints is no part of it.
        with redirect_stdout(sys.stderr), shown_progress() as watcher:
            outcome = _in_thread(work, watcher)
            while not (outcome.done() or received):
                wait([outcome], timeout=0.05)
            if received:
                watcher.stop.set()
                wait([outcome], timeout=GRACE_SECONDS)
        if received:
            _end_now(if_stopped, 128 + received[0])
    return outcome.result()


def _end_now(message: str, status: int) -> NoReturn:
    import psutil

    # The signal may have ended the reader of a pipe too.
    with suppress(OSError):
        note(f"cgtatlas: {message}")
        sys.stdout.flush()
    # Silence the threads that are still running, which would report their children's deaths.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
    remove_temporary_folders()
    os._exit(status)
