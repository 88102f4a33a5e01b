"""One study from its first stage to its committed tables."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from cgtatlas.flows.planning.plan import Plan, walk
from cgtatlas.flows.progress import Watcher
from cgtatlas.flows.study import Stage
from cgtatlas.store.dataset import commit_table, is_current
from cgtatlas.store.manifest import TableManifest, shard_path
from cgtatlas.store.records import begun_path

if TYPE_CHECKING:
    from cgtatlas.flows.cluster.executor import Executor

CountDone = Callable[[int], None]
StageRunner = Callable[[Stage, Callable[[CountDone], None]], None]
"""Runs a stage's work, handing it a function to call with the number of shards done."""


@dataclass(frozen=True)
class StudyOutcome:
    study: str
    computed: int
    reused: int
    cpu_seconds: float = 0


def run_directly(stage: Stage, work: Callable[[CountDone], None]) -> None:
    work(lambda done: None)


def run_study(
    known: Plan, executor: Executor, watcher: Watcher, run_stage: StageRunner = run_directly
) -> StudyOutcome:
    location, study = known.location, known.study

    def work(stage: Stage, also_advance: CountDone) -> None:
        def advance(done: int) -> None:
            watcher.advance(f"{study.name}: {stage.name}", done, len(stage.shards))
            also_advance(done)

        advance(sum(shard.manifest is not None for shard in stage.shards))
        executor.run(study, stage, advance)

    executor.await_warm_up(study)
    present = location.list(f"shards/{study.name}")
    plan = Plan(location, study, known.params, [])
    computed = []
    for stage in walk(location, study, plan.params):
        plan.stages.append(stage)
        if missing := [shard for shard in stage.shards if shard.manifest is None]:
            # A manifest whose files are damaged would tell a worker that the shard is done.
            for path in present.keys() & {shard_path(study.name, shard.key) for shard in missing}:
                location.remove(path)
            run_stage(stage, partial(work, stage))
            computed += missing
    commit(plan)
    cpu_seconds = sum(shard.manifest.cpu_seconds for shard in computed if shard.manifest)
    return StudyOutcome(study.name, len(computed), len(plan.shards) - len(computed), cpu_seconds)


def commit(plan: Plan) -> None:
    """Make the tables those of a plan whose shards are all stored, and write its record last."""
    location, study = plan.location, plan.study
    for table in study.tables:
        sources = list(plan.sources(table.name).values())
        if (
            not is_current(location, table.name, sources)
            or TableManifest.read(location, table.name).params != plan.params
        ):
            commit_table(location, table, sources, study.name, plan.params)
    plan.record().write(location)
    location.remove(begun_path(study.name))
