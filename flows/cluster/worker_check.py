"""Before computing on someone's cluster: has every worker our code, and our store?"""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cgtatlas.base.errors import AtlasError
from cgtatlas.base.resources import Memory, job_memory, process_memory
from cgtatlas.base.sources import sources_of
from cgtatlas.flows.cluster.loss import PATIENCE_SECONDS, NoWorkerError, calling_scheduler
from cgtatlas.flows.planning.capacity import Machine
from cgtatlas.flows.progress import StoppedError, Watcher
from cgtatlas.flows.study import Study
from cgtatlas.store.address import open_location
from cgtatlas.store.folder import scratch_path
from cgtatlas.store.location import Location, MissingFileError

if TYPE_CHECKING:
    from distributed import Client


def source_hashes(modules: Sequence[str]) -> dict[str, str]:
    """By module, for all that these import, as this process first saw it."""
    found = (sources_of(module, skipped=()).digests for module in modules)
    return {name: digest for digests in found for name, digest in digests.items()}


def report(url: str, probe: str, modules: Sequence[str]) -> dict[str, Any]:
    """Runs on a worker."""
    problem = None
    try:
        location = open_location(url)
        location.read(probe)
        answer = scratch_path()
        location.write(answer, b"")
        location.remove(answer)
    except MissingFileError:
        problem = "it sees other files there; use a shared folder or S3"
    except AtlasError as error:
        problem = str(error)
    memory = {"job": tuple(job_memory()), "process": tuple(process_memory())}
    return {"sources": source_hashes(modules), "store": problem, "memory": memory}


@dataclass(frozen=True)
class _Worker:
    label: str
    host: str
    threads: int
    answer: Any

    def problem(self, location: Location, sources: dict[str, str]) -> str | None:
        if not isinstance(self.answer, dict):
            return f"cannot run this cgtatlas: {self.answer}"
        differing = sources.items() ^ self.answer["sources"].items()
        if differing:
            return (
                f"has other code than this machine, first in {min(differing)[0]};"
                " install the same cgtatlas everywhere, and restart the workers"
            )
        if self.answer["store"]:
            return f"cannot use the store {location.name}: {self.answer['store']}"
        return None


def _await_workers(client: Client, watcher: Watcher) -> None:
    if not client.nthreads():
        watcher.note("Waiting for the cluster's first worker.")
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not client.nthreads():
        if watcher.stop.wait(0.5):
            raise StoppedError
        if time.monotonic() > deadline:
            raise NoWorkerError


def check_workers(
    client: Client, location: Location, studies: Iterable[Study], watcher: Watcher
) -> Machine:
    """Name the first worker that is not fit, or else describe the cluster."""

    # A nested function is pickled by value, so it runs even where cgtatlas is not installed.
    async def ask(url: str, probe: str, modules: list[str]) -> Any:
        import asyncio

        try:
            from cgtatlas.flows.cluster.worker_check import report

            return await asyncio.to_thread(report, url, probe, modules)
        except Exception as error:
            return repr(error)

    # A plugin's files are sent with its shards. One that is installed is checked by each shard,
    # so that a worker without it fails that study alone.
    steps = (step for study in studies for step in study.steps if not step.is_plugin)
    modules = ["cgtatlas.flows.cluster.worker", *{step.module for step in steps}]
    probe = scratch_path()
    location.write(probe, b"")
    try:
        with calling_scheduler(client):
            _await_workers(client, watcher)
            known = client.scheduler_info(n_workers=-1)["workers"]
            answers = client.run(
                ask, location.url, probe, modules, workers=list(known), on_error="return"
            )
    finally:
        location.remove(probe)
    workers = [
        _Worker(
            f"{info['name']} at {address}", info["host"], info["nthreads"], answers.get(address)
        )
        for address, info in known.items()
    ]
    sources = source_hashes(modules)
    for worker in workers:
        if problem := worker.problem(location, sources):
            raise AtlasError(f"worker {worker.label} {problem}")
    threads: Counter[str] = Counter()
    for worker in workers:
        threads[worker.host] += worker.threads
    of_job, of_process = (
        min(Memory(*worker.answer["memory"][kind]) for worker in workers)
        for kind in ("job", "process")
    )
    return Machine(threads.total(), max(threads.values()), of_job, of_process)
