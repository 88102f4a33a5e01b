"""A run: plan every study, and start Dask and Prefect only if there is something to compute."""

from __future__ import annotations

import contextvars
import gc
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from typing import TYPE_CHECKING

from cgtatlas.base.errors import AtlasError, FatalError, InputError
from cgtatlas.figures.plotting import load_libraries
from cgtatlas.flows.cluster.client import connect
from cgtatlas.flows.job import Agenda, Job
from cgtatlas.flows.opening import for_writing, previewed
from cgtatlas.flows.outcome import RunOutcome, StudyOutcome, blocked, failed
from cgtatlas.flows.planning import capacity
from cgtatlas.flows.planning.intent import Intent
from cgtatlas.flows.planning.registry import upstream_of
from cgtatlas.flows.plugins.mistakes import PluginError
from cgtatlas.flows.progress import StoppedError, Watcher
from cgtatlas.flows.study_run import FlowRunner, Orchestrator, commit, run_study
from cgtatlas.flows.waits import PREFECT, Waits, reported_waits, the_store
from cgtatlas.store.location import UnwritableError
from cgtatlas.store.manifest import FORMAT
from cgtatlas.store.root import mark, store_format

if TYPE_CHECKING:
    from distributed import Client

    from cgtatlas.flows.cluster.executor import Executor
    from cgtatlas.flows.cluster.watch import ClusterWatch

_WORTH_MENTIONING_SECONDS = 30


def run(
    job: Job, watcher: Watcher, orchestrator: Orchestrator, client: Client | None = None
) -> RunOutcome:
    """Do the job. A study's failure is in the outcome. `client` stands in for the job's cluster."""
    with reported_waits(watcher.note) as waits:
        return _run(job, watcher, waits, orchestrator, client)


def _run(
    job: Job, watcher: Watcher, waits: Waits, orchestrator: Orchestrator, client: Client | None
) -> RunOutcome:
    on_store = partial(waits.on, the_store(job.location))
    with on_store():
        agenda = Agenda.of(job, previewed(job.location))
    if not agenda.restored and all(intent.is_done for intent in agenda.intents.values()):
        if store_format(job.location) < FORMAT:
            with suppress(UnwritableError), for_writing(job.location, watcher):
                pass
        agenda.tell(watcher)
        return agenda.outcome(job)
    is_local = job.cluster.is_local
    too_large = {}
    if is_local and agenda.to_compute:
        too_large = _too_large(job, agenda, job.local_machine(), watcher)
    with for_writing(job.location, watcher), ExitStack() as stack:
        with on_store():
            mark(job.location)
            # Another run may have changed the store while this one waited.
            agenda = Agenda.of(job, job.location)
        agenda.drop(too_large)
        if agenda.restored:
            watcher.note(f"Lost shards that were made again from the tables: {agenda.restored:,}.")
        watch = None
        if agenda.to_compute and not is_local:
            watch = _watched(job, client, watcher, stack)
            agenda.drop(_too_large(job, agenda, _checked(job, agenda, watch), watcher))
        agenda.tell(watcher)
        with on_store():
            _record(job, agenda)
        if not agenda.to_compute:
            return agenda.outcome(job)
        watcher.note("Starting Dask and Prefect, and compiling kernels.")
        await_prefect = stack.enter_context(orchestrator(watcher.note))
        watch = watch or _watched(job, client, watcher, stack)
        executor = _warmed_up(job, agenda, watch)
        if job.cluster.has_dashboard:
            from cgtatlas.flows.cluster.dashboard import open_dashboard

            open_dashboard(watch.client, watcher.note, is_ours=is_local)
        if job.has_report:
            # Prefect's server takes longer to start than this process, so there is time for it.
            load_libraries()
        with waits.on(PREFECT):
            run_flow = await_prefect(watcher.stop)
        # The objects of start-up last the whole run, so exempt them from garbage collection.
        gc.freeze()
        stack.callback(gc.unfreeze)
        outcomes = _run_together(agenda.to_compute, executor, run_flow, watcher, waits)
        seconds = time.monotonic() - executor.started_at
        executor.trim_caches()
        return agenda.outcome(job, outcomes, seconds)


def _record(job: Job, agenda: Agenda) -> None:
    """Write each goal before any work, and commit the studies whose shards are all stored."""
    for intent in agenda.intents.values():
        if intent.record != intent.stored:
            intent.record.write(intent.plan.location)
    for name in agenda.intents:
        agenda.plan_again(job, name)
        intent = agenda.intents[name]
        if not intent.plan.has_work and not intent.is_done:
            commit(intent, intent.plan)


def _too_large(
    job: Job, agenda: Agenda, machine: capacity.Machine, watcher: Watcher
) -> dict[str, StudyOutcome]:
    """Refuse what this command asks for and does not fit. An earlier request fails on its own."""
    failures = {}
    for intent in agenda.to_compute:
        plan, name = intent.plan, intent.plan.study.name
        try:
            needs = capacity.estimate(plan, machine)
        except PluginError as error:
            failures[name] = failed(name, error)
            continue
        if not needs:
            continue
        text = f"{name} needs {capacity.estimate_text(needs, machine)}"
        if not job.is_forced and (lack := capacity.shortage(plan, needs, machine)):
            if intent.is_asked_for:
                raise InputError(f"{text}, and {lack}. Ask for less, or add --force")
            advice = f"Lower what it was asked for with `cgtatlas forget {name}`, or add --force"
            failures[name] = failed(name, AtlasError(f"{text}, and {lack}. {advice}"))
        elif needs.cpu_seconds > _WORTH_MENTIONING_SECONDS:
            watcher.note(f"{text}.")
    return failures


def _watched(job: Job, client: Client | None, watcher: Watcher, stack: ExitStack) -> ClusterWatch:
    from cgtatlas.flows.cluster.watch import ClusterWatch

    client = client or stack.enter_context(connect(job.cluster, watcher))
    return ClusterWatch(client, watcher, is_local=job.cluster.is_local)


def _checked(job: Job, agenda: Agenda, watch: ClusterWatch) -> capacity.Machine:
    from cgtatlas.flows.cluster.worker_check import check_workers

    studies = [intent.plan.study for intent in agenda.to_compute]
    return check_workers(watch, job.location, studies)


def _warmed_up(job: Job, agenda: Agenda, watch: ClusterWatch) -> Executor:
    from cgtatlas.flows.cluster.executor import Executor

    executor = Executor(watch, job.location)
    for intent in agenda.to_compute:
        executor.warm_up(intent.plan.study)
    return executor


def _run_together(
    intents: Sequence[Intent],
    executor: Executor,
    run_flow: FlowRunner,
    watcher: Watcher,
    waits: Waits,
) -> list[StudyOutcome]:
    """A thread for each study, all sharing the workers. Only a fatal error stops the others."""
    fatal: list[BaseException] = []
    running: dict[str, Future[StudyOutcome]] = {}
    broken: set[str] = set()

    def run_one(intent: Intent) -> StudyOutcome:
        name = intent.plan.study.name
        for upstream in filter(running.__contains__, upstream_of(intent.plan.study)):
            running[upstream].result()
            if upstream in broken:
                broken.add(name)
                return blocked(name, upstream)
        try:
            with waits.on(PREFECT):
                return run_flow(intent.plan, partial(run_study, intent, executor, watcher, waits))
        except BaseException as error:
            if isinstance(error, Exception) and not isinstance(error, FatalError):
                broken.add(name)
                return failed(name, error, executor.computed[name], len(intent.plan.stored))
            fatal.append(error)
            watcher.stop.set()
            raise

    with ThreadPoolExecutor(len(intents)) as threads:
        # The context makes each study's flow a child of a flow that called us.
        for intent in intents:
            context = contextvars.copy_context()
            running[intent.plan.study.name] = threads.submit(context.run, run_one, intent)
    if fatal:
        raise min(fatal, key=lambda error: isinstance(error, StoppedError))
    return [future.result() for future in running.values()]
