"""One Dask cluster for the whole soak, and the commands that use it."""

import logging
import multiprocessing
import os
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.process import BaseProcess
from pathlib import Path

import psutil
from distributed import LocalCluster, Security

from benchmarks.soak.journal import Journal

_WORKERS = 2
_PATIENCE_SECONDS = 240
_FORKS = multiprocessing.get_context("forkserver")
_CHILDREN = "benchmarks.soak.children"


class SoakError(Exception):
    """cgtatlas did not do what its manual says."""


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise SoakError(f"nothing happened for {_PATIENCE_SECONDS} s")
        time.sleep(0.003)


def _call_in_child(name: str, *arguments: object) -> None:
    from benchmarks.soak import children

    getattr(children, name)(*arguments)


def _forked(name: str, *arguments: object) -> BaseProcess:
    process = _FORKS.Process(target=_call_in_child, args=(name, *arguments))
    process.start()
    return process


def _is_stopped(pid: int) -> bool:
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() in (psutil.STATUS_STOPPED, psutil.STATUS_ZOMBIE)
    return True


class Cluster:
    """It runs one command at a time."""

    def __init__(self, dask: LocalCluster, tls: Security, folder: Path, journal: Journal) -> None:
        self.journal = journal
        self._dask, self._tls, self._folder = dask, tls, folder
        self._flags = ["--scheduler", dask.scheduler_address]
        pems = {"ca-file": tls.tls_ca_file, "cert": tls.tls_client_cert, "key": tls.tls_client_key}
        for name, pem in pems.items():
            (folder / name).write_text(pem)
            self._flags += [f"--tls-{name}", str(folder / name)]
        self._workers: dict[int, BaseProcess] = {}
        self._command: BaseProcess | None = None
        self._output = folder / "output"

    def add_worker(self) -> None:
        address, log = self._dask.scheduler_address, self._folder / "workers.log"
        worker = _forked("run_worker", address, self._tls, self.journal.path, log)
        self._workers[worker.pid] = worker

    def kill_worker(self, pid: int) -> None:
        """Another takes its place, as under a nanny."""
        self._kill(self._workers.pop(pid))
        self.add_worker()

    def _kill(self, process: BaseProcess) -> None:
        process.kill()
        process.join()
        self.journal.note_death(process.pid)

    def busy_workers(self) -> list[int]:
        return sorted(self.journal.read().working.keys() & self._workers.keys())

    def await_workers(self) -> None:
        wait_until(lambda: len(self._dask.scheduler.workers) == _WORKERS)

    def await_idle(self) -> None:
        wait_until(lambda: not self._dask.scheduler.tasks and not self.busy_workers())

    def launch(self, words: Sequence[object], *, has_prefect: bool = False) -> None:
        self._output.write_bytes(b"")
        self.journal.note_launch()
        words = [*map(str, words), *self._flags]
        self._command = _forked("run_command", words, has_prefect, self.journal.path, self._output)

    @property
    def is_running(self) -> bool:
        for worker in self._workers.values():
            if not worker.is_alive():
                raise SoakError(f"a worker ended by itself, with status {worker.exitcode}")
        return self._command is not None and self._command.is_alive()

    def signal_command(self, number: int) -> None:
        if self.is_running:
            with suppress(ProcessLookupError):
                os.kill(self._command.pid, number)

    def outcome(self) -> tuple[int, str]:
        """Wait for the command's status, and all that it printed."""
        wait_until(lambda: not self.is_running)
        self.journal.note_death(self._command.pid)
        output = self._output.read_text()
        if "Traceback" in output or "Another run is writing" in output:
            raise SoakError(output)
        return self._command.exitcode, output

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """Nothing moves in the block, so the journal says exactly what a fault hits."""
        self._signal_all(signal.SIGSTOP)
        try:
            wait_until(lambda: all(_is_stopped(process.pid) for process in self._alive()))
            yield
        finally:
            self._signal_all(signal.SIGCONT)

    def _alive(self) -> list[BaseProcess]:
        return [p for p in (self._command, *self._workers.values()) if p and p.is_alive()]

    def _signal_all(self, number: int) -> None:
        for process in self._alive():
            with suppress(ProcessLookupError):
                os.kill(process.pid, number)

    def close(self) -> None:
        for process in self._alive():
            self._kill(process)


@contextmanager
def running_cluster(folder: Path, journal: Journal) -> Iterator[Cluster]:
    import dask

    _FORKS.set_forkserver_preload([_CHILDREN])
    # Every user of the host can reach loopback, so the cluster has a key and no HTTP pages.
    for role in ("SCHEDULER", "WORKER"):
        os.environ[f"DASK_DISTRIBUTED__{role}__HTTP__ROUTES"] = "[]"
    dask.config.refresh()
    tls = Security.temporary()
    with LocalCluster(
        n_workers=0,
        host="127.0.0.1",
        security=tls,
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=logging.CRITICAL + 1,
    ) as scheduler:
        cluster = Cluster(scheduler, tls, folder, journal)
        try:
            for _ in range(_WORKERS):
                cluster.add_worker()
            cluster.await_workers()
            yield cluster
        finally:
            cluster.close()
