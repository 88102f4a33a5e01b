"""The Prefect flows. A whole run is a flow, each study is a flow, and each stage is a task.

The shards of a stage are plain Dask futures, so workers never import Prefect. `cgtatlas run`
starts the studies' flows itself, and a deployment starts `atlas`, which has them as subflows.
"""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, TypeVar

import httpx
from prefect import flow, get_run_logger, task
from prefect.cache_policies import NO_CACHE
from prefect.settings import PREFECT_API_URL

from cgtatlas.base.errors import FatalError, InputError
from cgtatlas.figures.words import listing
from cgtatlas.flows.cluster.client import Cluster
from cgtatlas.flows.job import Job
from cgtatlas.flows.outcome import StudyOutcome, raise_together
from cgtatlas.flows.pipeline import make_job, run_job
from cgtatlas.flows.planning.plan import Plan
from cgtatlas.flows.plugins.loading import with_plugins
from cgtatlas.flows.prefect.artifacts import ProgressArtifact, publish_summary, server_turn
from cgtatlas.flows.prefect.choice import cause_of, without_login
from cgtatlas.flows.progress import Watcher
from cgtatlas.flows.study import Stage
from cgtatlas.flows.study_run import AwaitFlows, CountDone, Orchestrator, StageRunner
from cgtatlas.store.location import UnreachableError

Result = TypeVar("Result")

_RETRY_SECONDS = [2.0, 5.0]


@flow(name="cgtatlas", persist_result=False)
def atlas(
    studies: list[str] | None = None,
    store: str | None = None,
    profile: str | None = None,
    options: dict[str, int | str] | None = None,
    config: str | None = None,
    scheduler: str | None = None,
    workers: int | None = None,
    plugins: list[str] | None = None,
) -> dict[str, Any]:
    """Compute what the store lacks.

    Args:
        studies: Only these. With none named: all studies, then figures, claims and the site.
        store: An absolute path or an s3:// address. By default the worker's CGTATLAS_STORE.
        profile: essays or deep.
        options: Values by study.option, such as {"sylver.max_genus": 34}.
        config: A TOML file on the worker's host.
        scheduler: A Dask scheduler. By default the worker's DASK_SCHEDULER_ADDRESS.
        workers: The size of a local Dask cluster, to use instead of a scheduler.
        plugins: Files or modules on the worker's host that declare further studies.
    """
    if workers is None:
        scheduler = scheduler or os.environ.get("DASK_SCHEDULER_ADDRESS")
    with with_plugins(plugins or (), Path(config) if config else None) as settings:
        job = make_job(
            settings,
            studies or (),
            store=_lasting_store(store or os.environ.get("CGTATLAS_STORE") or settings.store),
            profile=profile,
            assignments=options,
            cluster=Cluster(workers, scheduler or None),
        )
        return _run_logged(job)


def _run_logged(job: Job) -> dict[str, Any]:
    logger = get_run_logger()

    def advance(stage: str, done: int, total: int) -> None:
        if done == total:
            logger.info("%s %d/%d", stage, done, total)

    watcher = Watcher(advance, logger.info)
    try:
        result = run_job(job, watcher, _as_subflows)
    finally:
        # Cancelling the flow interrupts only this thread, and each study has its own.
        watcher.stop.set()
    outcome = result.outcome
    logger.info("Shards: %d computed, %d reused.", outcome.computed, outcome.reused)
    raise_together(result.errors)
    return {"computed": outcome.computed, "reused": outcome.reused}


def _as_subflows(note: Callable[[str], None]) -> AbstractContextManager[AwaitFlows]:
    """The orchestrator within a flow, whose server and settings then hold."""
    return nullcontext(lambda stop: run_study_flow)


def as_subflow(job: Job, work: Callable[[Orchestrator], Result]) -> Result:
    """A whole run, within a flow of the user's."""

    @flow(
        name="cgtatlas",
        flow_run_name=_run_name(listing(job.studies, 4)),
        description="Compute what the store lacks.",
        persist_result=False,
    )
    def run_flow(studies: list[str], store: str) -> Result:
        return work(_as_subflows)

    return run_flow(list(job.studies), job.location.name)


def run_study_flow(plan: Plan, work: Callable[[StageRunner], StudyOutcome]) -> StudyOutcome:
    """One study as a flow, named after it."""

    # These are for the UI. A list of codes or positions would be too long for it.
    options = {name: value for name, value in plan.params.items() if isinstance(value, int)}

    @flow(
        name=plan.study.name,
        flow_run_name=_run_name(
            " ".join(f"{n}={v}" for n, v in options.items()) or plan.study.name
        ),
        description=plan.study.summary,
        persist_result=False,
    )
    def study_flow(store: str, options: dict[str, int]) -> StudyOutcome:
        server_turn.release()
        try:
            outcome = work(_run_stage)
        finally:
            server_turn.acquire()
        publish_summary(plan, outcome)
        return outcome

    try:
        with server_turn:
            return study_flow(plan.location.name, options)
    except httpx.HTTPError as error:
        raise _server_lost(error) from None


def _run_name(text: str) -> str:
    """Prefect takes it for a template."""
    return text.replace("{", "{{").replace("}", "}}")


def _run_stage(stage: Stage, work: Callable[[CountDone], None]) -> None:
    @task(
        name="stage",
        task_run_name=_run_name(stage.name),
        cache_policy=NO_CACHE,
        persist_result=False,
        retries=len(_RETRY_SECONDS),
        retry_delay_seconds=_RETRY_SECONDS,
        retry_condition_fn=_is_transient,
    )
    def stage_task() -> None:
        work(ProgressArtifact(stage).advance)

    stage_task()


def _is_transient(task: object, task_run: object, state: Any) -> bool:
    return isinstance(state.data, UnreachableError)


def _lasting_store(store: str | None) -> str:
    """A Prefect worker runs each flow in a temporary folder, where a store would be lost."""
    if not store or not ("://" in store or store.startswith(("/", "~"))):
        raise InputError(
            "a deployment needs its store as an absolute path or an s3:// address, in the"
            " parameter store or in the worker's CGTATLAS_STORE"
        )
    return store


def _server_lost(error: Exception) -> FatalError:
    address = without_login(PREFECT_API_URL.value())
    return FatalError(f"cannot use the Prefect server at {address}: {cause_of(error)}")
