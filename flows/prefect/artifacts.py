"""What a study shows in Prefect's UI: a progress bar for a long stage, and a summary."""

import threading
import time
from contextlib import suppress
from typing import Any

import httpx
from prefect.artifacts import (
    create_markdown_artifact,
    create_progress_artifact,
    update_progress_artifact,
)

from cgtatlas.flows.outcome import StudyOutcome
from cgtatlas.flows.planning.plan import Plan
from cgtatlas.flows.study import Stage
from cgtatlas.store.tables import table_manifest

_PROGRESS_SECONDS = 2.0
server_turn = threading.Lock()
"""Studies take turns to call the server: on SQLite it answers many writers at once with a 503."""


class ProgressArtifact:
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
        with server_turn, suppress(httpx.HTTPError):
            if self._artifact:
                update_progress_artifact(self._artifact, percent)
            else:
                self._artifact = create_progress_artifact(percent, description=self._stage.name)
        self._last = time.monotonic()


def publish_summary(plan: Plan, outcome: StudyOutcome) -> None:
    rows = [
        f"| `{table.name}` | {table_manifest(plan.location, table.name).rows:,} |"
        for table in plan.study.tables
    ]
    shards = f"{outcome.computed:,} shards computed, {outcome.reused:,} reused."
    lines = [f"# {plan.study.name}", "", shards, "", "| Table | Rows |", "|-|-|", *rows]
    create_markdown_artifact("\n".join(lines), key=f"{plan.study.name.replace('_', '-')}-summary")
