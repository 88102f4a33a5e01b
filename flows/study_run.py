"""One study from its first stage to its committed tables."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import TYPE_CHECKING

from cgtatlas.flows.outcome import StudyOutcome, finished
from cgtatlas.flows.planning.intent import Intent, edit_notes
from cgtatlas.flows.planning.plan import Plan
from cgtatlas.flows.progress import Watcher
from cgtatlas.flows.study import Stage
from cgtatlas.flows.waits import PREFECT, Waits, the_store
from cgtatlas.store.dataset import commit_table, is_current, remove_table
from cgtatlas.store.manifest import TableManifest, shard_path

if TYPE_CHECKING:
    from cgtatlas.flows.cluster.executor import Executor

CountDone = Callable[[int], None]
StageRunner = Callable[[Stage, Callable[[CountDone], None]], None]
"""Runs a stage's work, handing it a function to call with the number of shards done."""
FlowRunner = Callable[[Plan, Callable[[StageRunner], StudyOutcome]], StudyOutcome]
"""Runs one study's work, handing it the way to run each stage."""
AwaitFlows = Callable[[threading.Event], FlowRunner]
"""Waits until flows can run, or until the event is set."""
Orchestrator = Callable[[Callable[[str], None]], AbstractContextManager[AwaitFlows]]
"""Starts whatever runs the flows, for the length of a run. It takes a way to tell the user."""


def no_orchestrator(note: Callable[[str], None]) -> AbstractContextManager[AwaitFlows]:
    """The engine on Dask alone."""

    def run_stage(stage: Stage, work: Callable[[CountDone], None]) -> None:
        work(lambda done: None)

    return nullcontext(lambda stop: lambda plan, work: work(run_stage))


def run_study(
    intent: Intent, executor: Executor, watcher: Watcher, waits: Waits, run_stage: StageRunner
) -> StudyOutcome:
    known = intent.plan
    location, study = known.location, known.study

    def work(stage: Stage, also_advance: CountDone) -> None:
        def advance(done: int) -> None:
            # Workers do not know of the lock, so they must be stopped from here.
            location.check_lock()
            watcher.advance(f"{study.name}: {stage.name}", done, len(stage.shards))
            with waits.on(PREFECT):
                also_advance(done)

        with waits.on(None):
            advance(sum(shard.manifest is not None for shard in stage.shards))
            executor.run(study, stage, advance)

    with waits.on(None):
        executor.await_warm_up(study)
    with waits.on(the_store(location)):
        present = location.list(f"shards/{study.name}")
        plan = Plan(location, study, known.params, known.failed_before, workers=executor.workers)
        computed, steps = [], {shard.step for shard in known.shards}
        for stage in plan.walk():
            for note in edit_notes(study, [s for s in stage.shards if s.step not in steps]):
                watcher.note(note)
            steps.update(shard.step for shard in stage.shards)
            if missing := [shard for shard in stage.shards if shard.manifest is None]:
                # A manifest whose files are damaged would tell a worker that the shard is done.
                for path in present.keys() & {shard_path(study.name, s.key) for s in missing}:
                    location.remove(path)
                with waits.on(PREFECT):
                    run_stage(stage, partial(work, stage))
                computed += missing
        commit(intent, plan)
    return finished(intent, plan, computed)


def commit(intent: Intent, plan: Plan) -> None:
    """Make the tables those of a plan that has been computed, and write its record last."""
    location, made = plan.location, plan.as_commit()
    for table in plan.study.tables:
        sources = made.parts(table.name)
        if (
            not is_current(location, table.name, sources)
            or TableManifest.read(location, table.name).params != plan.params
        ):
            commit_table(location, table, sources, plan.study.name, plan.params)
    for name in intent.dropped_tables:
        remove_table(location, name)
    record = intent.record.releasing(shard.key for shard in plan.stored if shard.temporary)
    # The user has not let go of what other code computed, and may go back to that code.
    record.committing(made, releases_last=not intent.is_outdated).write(location)
