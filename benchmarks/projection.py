"""A projection, not a measurement: the census to genus 50 on 1,000 cores, from one run's shards.

`python -m benchmarks.projection STORE` does it for a store that has a census already.
"""

import heapq
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from benchmarks.cluster.workload import Job, census_workload
from benchmarks.harness import Bench
from cgtatlas.base.units import size_text, time_text
from cgtatlas.flows.cluster.client import Cluster, connect
from cgtatlas.flows.cluster.executor import batches
from cgtatlas.flows.planning.plan import make_plan
from cgtatlas.flows.studies.sylver import STUDY
from cgtatlas.store.address import open_location
from cgtatlas.store.records import current_record

GENUS = 50


@dataclass(frozen=True)
class Hardware:
    """Hosts that share only an S3 store, which keeps up with them all."""

    task_seconds: float
    """What the driver or the scheduler spends on one task. They deal with one at a time."""
    cores: int = 1000
    cores_on_a_host: int = 64
    link_bytes: float = 25e9 / 8
    """A second, each way, for each host."""
    request_seconds: float = 0.015
    barrier_seconds: float = 0.05
    """For Prefect and the plan between two stages, apart from any request."""


class _Host:
    def __init__(self, hardware: Hardware) -> None:
        self._hardware, self._link_free_at = hardware, 0.0
        self._arrivals: dict[object, float] = {}
        self.fetched_bytes = 0.0

    def has_inputs_at(self, job: Job, now: float) -> float:
        """A worker asks for 16 files at once, and each is fetched once on a host."""
        hardware = self._hardware
        lacking = [name for name in job.reads if name not in self._arrivals]
        for turn, name in enumerate(lacking):
            asked = now + hardware.request_seconds * (1 + turn // 16)
            seconds = job.reads[name] / hardware.link_bytes
            self._link_free_at = max(self._link_free_at, now) + seconds
            self._arrivals[name] = max(asked + seconds, self._link_free_at)
            self.fetched_bytes += job.reads[name]
        return max([now, *(self._arrivals[name] for name in job.reads)])


def stage_seconds(jobs: list[Job], hardware: Hardware) -> tuple[float, float]:
    """Each of the engine's batches goes, in its order, to the core that is free first.

    Returns the stage's length, and the most bytes that a host fetches.
    """
    by_shard = {job.shard: job for job in jobs}
    hosts: dict[int, _Host] = defaultdict(lambda: _Host(hardware))
    host_count = -(-hardware.cores // hardware.cores_on_a_host)
    # The driver writes the list of the inputs first.
    start = hardware.barrier_seconds + hardware.request_seconds
    turns = [(start, core) for core in range(hardware.cores)]
    waiting = enumerate(batches(list(by_shard), hardware.cores), 1)
    left: dict[int, list[Job]] = defaultdict(list)
    while turns:
        now, core = heapq.heappop(turns)
        if not left[core]:
            rank, batch = next(waiting, (0, []))
            left[core] = [by_shard[shard] for shard in reversed(batch)]
            if batch:
                heapq.heappush(turns, (max(now, start + rank * hardware.task_seconds), core))
            continue
        job = left[core].pop()
        # A look for its own manifest, the list of inputs, its marks, and then the rest.
        now = hosts[core % host_count].has_inputs_at(job, now + 3 * hardware.request_seconds)
        writing = job.files * hardware.request_seconds + job.written_bytes / hardware.link_bytes
        heapq.heappush(turns, (now + job.cpu_seconds + writing, core))
    return now, max((host.fetched_bytes for host in hosts.values()), default=0)


def _task_seconds() -> float:
    """Empty tasks through a local cluster. Their workers share its cores, so this errs high."""
    with connect(Cluster(workers=1)) as client:
        times = []
        for _ in range(3):
            start = time.process_time()
            futures = [client.submit(abs, number, pure=False) for number in range(1000)]
            client.gather(futures)
            times.append((time.process_time() - start) / 1000)
    # This process is both the driver and the scheduler, which on a cluster work side by side.
    return float(np.median(times)) / 2


def _efficiencies(bench: Bench, stages: dict[str, list[Job]], hardware: Hardware) -> None:
    def efficiency(names: list[str], hardware: Hardware) -> float:
        work = sum(job.cpu_seconds for name in names for job in stages[name])
        seconds = sum(stage_seconds(stages[name], hardware)[0] for name in names)
        return 100 * work / hardware.cores / seconds

    last = f"genus {GENUS}"
    free = Hardware(0, link_bytes=float("inf"), request_seconds=0, barrier_seconds=0)
    for what, names in ((f"the stage of {last}", [last]), ("the whole census", list(stages))):
        work = sum(job.cpu_seconds for name in names for job in stages[name])
        bench.note(
            f"{what}: {sum(len(stages[n]) for n in names):,} shards, {work:,.0f} CPU seconds"
        )
        bench.record("  efficiency on 1,000 cores", efficiency(names, hardware), "%", at_least=70)
        for change, other in {
            "with links of 100 Gbit/s": replace(hardware, link_bytes=100e9 / 8),
            "on 256 cores": replace(hardware, cores=256),
            "on 64 cores": replace(hardware, cores=64),
            "on 1,000, if only the shards and stages held it back": free,
        }.items():
            bench.record(f"  {change}", efficiency(names, other), "%")
    fetched = stage_seconds(stages[last], hardware)[1]
    bench.record(f"the most that a host fetches for {last}", fetched / 1e9, "GB")


def project(bench: Bench, store: str | Path) -> None:
    location = open_location(store)
    params = current_record(location, STUDY.name, ()).reached
    if not params or params["max_genus"] < 31 or make_plan(location, STUDY, params).missing:
        sys.exit(f"{store} has no finished census past genus 30 from this version of the code")
    plan = make_plan(location, STUDY, {**params, "max_genus": GENUS})
    hardware = Hardware(_task_seconds())
    bench.note(f"from the shards to genus {params['max_genus']}, on {hardware}")
    _efficiencies(bench, census_workload(plan), hardware)
    assert STUDY.estimate is not None
    needs = STUDY.estimate(plan.params, plan.stored, hardware.cores_on_a_host)
    bench.note(
        f"going on to genus {GENUS}: {time_text(needs.cpu_seconds)} of CPU,"
        f" {size_text(needs.memory_bytes)} of memory on a host, {size_text(needs.disk_bytes)} of "
        "disk"
    )


def run(bench: Bench) -> None:
    store = bench.folder()
    bench.cgtatlas("run", "sylver", "--max-genus", 44 if bench.long else 34, "--store", store)
    project(bench, store)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        project(Bench(Path(scratch), False, None), sys.argv[1] if sys.argv[1:] else "atlas")
