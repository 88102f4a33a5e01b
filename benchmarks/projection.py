"""A projection, not a measurement: larger genera and more cores, from one run's shards.

`python -m benchmarks.projection STORE` does it for a store that has a census already.
"""

import heapq
import sys
import tempfile
from pathlib import Path

from benchmarks.harness import Bench
from cgtatlas.base.units import size_text, time_text
from cgtatlas.flows.cluster.executor import batches
from cgtatlas.flows.planning.plan import Plan, make_plan
from cgtatlas.flows.studies.sylver import STUDY
from cgtatlas.flows.study import Shard, Stage
from cgtatlas.store.address import open_location
from cgtatlas.store.records import current_record

CORES = (16, 64, 256)
BARRIER_SECONDS = 0.03
"""A guess at what Dask and Prefect take between two stages."""
TARGET_GENUS = 40


def _cpu_seconds(shard: Shard) -> float:
    assert shard.manifest is not None
    return shard.manifest.cpu_seconds


def stage_seconds(stage: Stage, cores: int) -> float:
    """Each of the engine's batches goes, in the engine's order, to the core that is free first."""
    free_at = [0.0] * cores
    for batch in batches(stage.shards, cores):
        heapq.heapreplace(free_at, free_at[0] + sum(map(_cpu_seconds, batch)))
    return max(free_at)


def _speed_ups(bench: Bench, plan: Plan) -> None:
    genus = plan.params["max_genus"]
    total = sum(map(_cpu_seconds, plan.shards))
    waiting = BARRIER_SECONDS * len(plan.stages)
    bench.note(
        f"genus {genus}: {len(plan.shards):,} shards in {len(plan.stages)} stages,"
        f" {total:.1f} CPU seconds"
    )
    for cores in CORES:
        seconds = sum(stage_seconds(stage, cores) for stage in plan.stages)
        target = 48 if (cores, genus) == (64, TARGET_GENUS) else None
        what = f"projected speed-up at genus {genus} on {cores} cores"
        bench.record(what, total / seconds, "times", at_least=target)
        what = f"  and with {BARRIER_SECONDS * 1000:.0f} ms lost at each barrier"
        bench.record(what, (total + waiting) / (seconds + waiting), "times")


def _needs(bench: Bench, plan: Plan) -> None:
    assert STUDY.estimate is not None
    for genus in (45, 50):
        needs = STUDY.estimate({**plan.params, "max_genus": genus}, plan.stored, 64)
        bench.note(
            f"projected, going on to genus {genus} with 64 workers on a host:"
            f" {time_text(needs.cpu_seconds)} of CPU, {size_text(needs.memory_bytes)} of memory,"
            f" {size_text(needs.disk_bytes)} of disk ({needs.basis})"
        )


def project(bench: Bench, store: str | Path) -> None:
    location = open_location(store)
    params = current_record(location, STUDY.name, ()).reached
    plan = make_plan(location, STUDY, params) if params else None
    if plan is None or plan.missing:
        sys.exit(f"{store} has no finished census from this version of the code")
    _speed_ups(bench, plan)
    _needs(bench, plan)


def run(bench: Bench) -> None:
    store = bench.folder()
    genus = TARGET_GENUS if bench.long else 34
    bench.cgtatlas("run", "sylver", "--max-genus", genus, "--store", store)
    project(bench, store)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        project(Bench(Path(scratch), False, None), sys.argv[1] if sys.argv[1:] else "atlas")
