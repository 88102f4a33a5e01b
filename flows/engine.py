"""A run: plan every study, and start Dask and Prefect only if there is something to compute."""

from __future__ import annotations

import contextvars
import gc
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from cgtatlas.flows.cluster.client import Cluster, connect
from cgtatlas.flows.planning import capacity
from cgtatlas.flows.planning.plan import Plan, make_plan, widened
from cgtatlas.flows.prefect.connection import FlowRunner, Orchestrator, prefect_orchestrator
from cgtatlas.flows.progress import StoppedError, Watcher
from cgtatlas.flows.study import Params, Study
from cgtatlas.flows.study_run import StudyOutcome, commit, run_study
from cgtatlas.store.location import Location
from cgtatlas.store.lock import exclusive
from cgtatlas.store.records import mark_begun
from cgtatlas.store.root import is_marked, mark

if TYPE_CHECKING:
    from distributed import Client

    from cgtatlas.flows.cluster.executor import Executor

_WORTH_MENTIONING_SECONDS = 30


@dataclass(frozen=True)
class Request:
    location: Location
    studies: Sequence[tuple[Study, Params]]
    cluster: Cluster = field(default_factory=Cluster)
    is_exact: bool = False
    """Cut the tables back to these parameters, where the store has gone further."""
    is_forced: bool = False

    def plans(self) -> list[Plan]:
        is_marked(self.location)  # Refuses a release, or a newer format.
        return [
            make_plan(
                self.location,
                study,
                params if self.is_exact else widened(self.location, study, params),
            )
            for study, params in self.studies
        ]

    def local_machine(self) -> capacity.Machine:
        workers = self.cluster.local_workers
        return capacity.Machine(workers, workers, capacity.host_memory())


@dataclass(frozen=True)
class RunOutcome:
    studies: Sequence[StudyOutcome]
    compute_seconds: float = 0
    """From the first stage to the last table's commit, which leaves start-up out."""

    @property
    def computed(self) -> int:
        return sum(study.computed for study in self.studies)

    @property
    def reused(self) -> int:
        return sum(study.reused for study in self.studies)


def _all_reused(plan: Plan) -> StudyOutcome:
    return StudyOutcome(plan.study.name, 0, len(plan.shards))


def run(
    request: Request,
    watcher: Watcher,
    *,
    orchestrator: Callable[[], AbstractContextManager[Orchestrator]] = prefect_orchestrator,
    client: Client | None = None,
) -> RunOutcome:
    """Bring the store up to the request. `client` stands in for the request's cluster."""
    plans = request.plans()
    if all(plan.is_done for plan in plans):
        return RunOutcome([_all_reused(plan) for plan in plans])
    if not request.cluster.scheduler and any(plan.missing for plan in plans):
        _check_capacity(request, plans, request.local_machine(), watcher)
    with exclusive(request.location, watcher.note), ExitStack() as stack:
        mark(request.location)
        # Another run may have done the work while this one waited.
        plans = request.plans()
        outcomes = {plan.study.name: _all_reused(plan) for plan in plans}
        for plan, (_, asked) in zip(plans, request.studies, strict=True):
            if plan.missing and plan.params != asked:
                watcher.note(
                    f"{plan.study.name}: the tables also keep what earlier runs asked for;"
                    " --exact cuts them back."
                )
            if not plan.missing and not plan.is_done:
                commit(plan)
        unfinished = [plan for plan in plans if plan.missing]
        if not unfinished:
            return RunOutcome(list(outcomes.values()))
        watcher.note("Starting Dask and Prefect, and compiling kernels.")
        await_prefect = stack.enter_context(orchestrator())
        client = stack.enter_context(nullcontext(client) if client else connect(request.cluster))
        executor = _prepare(request, unfinished, client, watcher)
        run_flow = await_prefect(watcher.stop)
        # What start-up made lasts the whole run, so the collector need not look at it again.
        gc.freeze()
        stack.callback(gc.unfreeze)
        outcomes |= {o.study: o for o in _run_together(unfinished, executor, run_flow, watcher)}
        seconds = time.monotonic() - executor.started_at
        executor.trim_caches()
        return RunOutcome(list(outcomes.values()), seconds)


def _check_capacity(
    request: Request, plans: Sequence[Plan], machine: capacity.Machine, watcher: Watcher
) -> None:
    for plan in plans:
        needs = capacity.estimate(plan, machine)
        if needs and not request.is_forced:
            capacity.refuse_if_too_large(plan, needs, machine)
        if needs and needs.cpu_seconds > _WORTH_MENTIONING_SECONDS:
            watcher.note(f"{plan.study.name} needs {capacity.estimate_text(needs, machine)}.")


def _prepare(request: Request, plans: Sequence[Plan], client: Client, watcher: Watcher) -> Executor:
    from cgtatlas.flows.cluster.executor import Executor
    from cgtatlas.flows.cluster.worker_check import check_workers

    if request.cluster.scheduler:
        _check_capacity(request, plans, check_workers(client, request.location, watcher), watcher)
    executor = Executor(client, request.location, watcher.stop)
    for plan in plans:
        mark_begun(request.location, plan.study.name, plan.params)
        executor.warm_up(plan.study)
    return executor


def _run_together(
    plans: Sequence[Plan], executor: Executor, run_flow: FlowRunner, watcher: Watcher
) -> list[StudyOutcome]:
    """A thread for each study, all sharing the workers. The first failure stops the rest."""
    failures: list[BaseException] = []

    def run_one(plan: Plan) -> StudyOutcome:
        try:
            return run_flow(plan, partial(run_study, plan, executor, watcher))
        except BaseException as error:
            failures.append(error)
            watcher.stop.set()
            raise

    with ThreadPoolExecutor(len(plans)) as threads:
        # The context makes each study's flow a child of a flow that called us.
        running = [threads.submit(contextvars.copy_context().run, run_one, p) for p in plans]
    if failures:
        raise min(failures, key=lambda error: isinstance(error, StoppedError))
    return [future.result() for future in running]
