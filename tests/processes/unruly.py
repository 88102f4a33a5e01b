"""A run in a thread, on a real scheduler whose workers a test starts, freezes and kills."""

import os
import signal
import sys
import threading
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import count

import psutil

from cgtatlas import read_table
from cgtatlas.flows import engine
from cgtatlas.flows.cluster.client import Cluster
from cgtatlas.flows.options import extent
from cgtatlas.flows.outcome import raise_together
from cgtatlas.flows.progress import Watcher
from cgtatlas.flows.study import Shard, Stage, Step, Study
from cgtatlas.flows.study_run import no_orchestrator
from tests.processes.running import PATIENCE_SECONDS, started, wait_until
from tests.processes.unruly_shards import NUMBERS
from tests.stores import job_for, request_for


def unruly_study(folder, may_fail):
    def plan(params):
        step = Step("tests.processes.unruly_shards:number", (NUMBERS,))
        shards = [
            Shard(step, f"n{n}", {"n": n, "folder": str(folder)}, may_fail=may_fail)
            for n in range(params["shards"])
        ]
        yield Stage("numbers", shards)

    shards = extent("shards", "How many.", default=1, minimum=1, maximum=10_000)
    return Study("unruly", "Numbers.", (shards,), (NUMBERS,), plan)


class Run:
    def __init__(self, folder, cluster, shards, *, may_fail=False, show=lambda *progress: None):
        folder.mkdir(exist_ok=True)
        self.folder, self.notes, self.outcome = folder, [], Future()
        self.watcher = Watcher(show, self.notes.append)
        request = request_for(unruly_study(folder, may_fail), shards=shards)
        job = replace(job_for(folder / "atlas", request), cluster=cluster)
        threading.Thread(target=self._run, args=[job], daemon=True).start()

    def _run(self, job):
        try:
            raise_together(engine.run(job, self.watcher, no_orchestrator).errors)
            self.outcome.set_result(None)
        except BaseException as error:
            self.outcome.set_exception(error)

    def until(self, condition):
        wait_until(lambda: condition() or self.outcome.done())
        assert condition(), (self.outcome.exception(), self.notes)

    def said(self, text):
        return [note for note in self.notes if text in note]

    def calls(self, n):
        """The process of each call of a shard."""
        path = self.folder / f"calls-{n}"
        return list(map(int, path.read_text().split())) if path.exists() else []

    def numbers(self):
        self.outcome.result(PATIENCE_SECONDS)
        return read_table("unruly_numbers", self.folder / "atlas").n.tolist()

    def error(self):
        return str(self.outcome.exception(PATIENCE_SECONDS))


class Site(ExitStack):
    """Ends the workers and the runs that were started on it."""

    _numbers = count()

    def __init__(self, address, scheduler):
        super().__init__()
        self.address, self.scheduler = address, scheduler

    def job(self, *flags, memory=0):
        """A `dask worker` command. Its name is unlike any that the scheduler has seen."""
        name = f"job{next(self._numbers)}"
        words = [sys.executable, "-m", "dask", "worker", self.address, "--host", "127.0.0.1"]
        words += ["--dashboard-address", "127.0.0.1:0", "--no-dashboard", "--nthreads", 1]
        job = self.enter_context(
            started([*words, "--name", name, "--memory-limit", memory, *flags])
        )
        job.name = name
        return job

    def run(self, folder, shards, **how):
        run = Run(folder, Cluster(scheduler=self.address), shards, **how)
        self.callback(run.outcome.exception, PATIENCE_SECONDS)
        self.callback(run.watcher.stop.set)
        return run


def joined(*jobs):
    for job in jobs:
        job.until(lambda job=job: "Registered to" in job.err)
    return jobs


def strike(job, number):
    """Signal every process of a job, children first, as a batch system may."""
    for process in [*reversed(job.process.children(recursive=True)), job.process]:
        with suppress(psutil.Error):
            process.send_signal(number)


def freeze(job):
    os.killpg(job.process.pid, signal.SIGSTOP)


def thaw(job):
    os.killpg(job.process.pid, signal.SIGCONT)
