"""A study as a Prefect flow, and each of its stages as a Prefect task."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import httpx
from prefect import flow, get_client, task
from prefect.artifacts import (
    create_markdown_artifact,
    create_progress_artifact,
    update_progress_artifact,
)
from prefect.cache_policies import NO_CACHE
from prefect.settings import (
    PREFECT_API_URL,
    PREFECT_LOGGING_TO_API_ENABLED,
    temporary_settings,
)

from cgtatlas.base.errors import AtlasError
from cgtatlas.flows.planning.plan import Plan
from cgtatlas.flows.prefect.connection import FlowRunner
from cgtatlas.flows.study import Stage
from cgtatlas.flows.study_run import CountDone, StageRunner, StudyOutcome
from cgtatlas.store.location import UnreachableError
from cgtatlas.store.tables import table_manifest

_PROGRESS_SECONDS = 2.0
_RETRY_SECONDS = [2.0, 5.0]
_server = threading.Lock()
"""Studies take turns to call the server: on SQLite it answers many writers at once with a 503."""


def _server_lost(error: Exception) -> AtlasError:
    address = httpx.URL(PREFECT_API_URL.value()).copy_with(userinfo=b"")
    cause = str(error).partition("\n")[0] or type(error).__name__
    return AtlasError(f"cannot use the Prefect server at {address}: {cause}")


def check_server() -> None:
    with get_client(sync_client=True) as client:
        if error := client.api_healthcheck():
            raise _server_lost(error)


class _ProgressArtifact:
    """Made only once a stage has run for a while, since each update is a call to the server."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._artifact: Any = None
        self._last = time.monotonic()

    def advance(self, done: int) -> None:
        percent = 100 * done / len(self._stage.shards)
        is_due = time.monotonic() - self._last > _PROGRESS_SECONDS
        if not (is_due or (self._artifact and percent == 100)):
            return
        # A bar that is out of date is no reason to fail a stage.
        with _server, suppress(httpx.HTTPError):
            if self._artifact:
                update_progress_artifact(self._artifact, percent)
            else:
                self._artifact = create_progress_artifact(percent, description=self._stage.name)
        self._last = time.monotonic()


def _may_pass(task: object, task_run: object, state: Any) -> bool:
    return isinstance(state.data, UnreachableError)


def _run_stage(stage: Stage, work: Callable[[CountDone], None]) -> None:
    @task(
        name="stage",
        task_run_name=stage.name.replace("{", "{{").replace("}", "}}"),
        cache_policy=NO_CACHE,
        persist_result=False,
        retries=len(_RETRY_SECONDS),
        retry_delay_seconds=_RETRY_SECONDS,
        retry_condition_fn=_may_pass,
    )
    def stage_task() -> None:
        work(_ProgressArtifact(stage).advance)

    stage_task()


def _summary(plan: Plan, outcome: StudyOutcome) -> str:
    rows = [
        f"| `{table.name}` | {table_manifest(plan.location, table.name).rows:,} |"
        for table in plan.study.tables
    ]
    shards = f"{outcome.computed:,} shards computed, {outcome.reused:,} reused."
    return "\n".join([f"# {plan.study.name}", "", shards, "", "| Table | Rows |", "|-|-|", *rows])


def run_flow(plan: Plan, work: Callable[[StageRunner], StudyOutcome]) -> StudyOutcome:
    @flow(name=plan.study.name, description=plan.study.summary, persist_result=False)
    def study_flow(store: str, options: dict[str, int]) -> StudyOutcome:
        _server.release()
        try:
            outcome = work(_run_stage)
        finally:
            _server.acquire()
        key = f"{plan.study.name.replace('_', '-')}-summary"
        create_markdown_artifact(_summary(plan, outcome), key=key)
        return outcome

    # The arguments are for the UI. A list of codes or positions would be too long for it.
    options = {name: value for name, value in plan.params.items() if isinstance(value, int)}
    try:
        with _server:
            return study_flow(plan.location.name, options)
    except httpx.HTTPError as error:
        raise _server_lost(error) from None


def flow_runner_at(url: str) -> FlowRunner:
    """For the embedded server, whose logs nobody will read."""

    def run_there(plan: Plan, work: Callable[[StageRunner], StudyOutcome]) -> StudyOutcome:
        with temporary_settings({PREFECT_API_URL: url, PREFECT_LOGGING_TO_API_ENABLED: False}):
            return run_flow(plan, work)

    return run_there
