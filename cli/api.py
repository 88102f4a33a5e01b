"""`cgtatlas.run`: the command, as a guest in the user's own process."""

from __future__ import annotations

import os
import sys
import threading
import time
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cgtatlas.base.errors import InputError
from cgtatlas.cli.guest import as_a_guest
from cgtatlas.cli.interrupts import interruptible
from cgtatlas.flows.cluster.client import Cluster
from cgtatlas.flows.pipeline import make_job, run_job
from cgtatlas.flows.plugins.loading import plugin_names, with_plugins
from cgtatlas.flows.prefect.connection import prefect_orchestrator
from cgtatlas.flows.run_report import RunReport, forecast_of, report_of
from cgtatlas.flows.study_run import Orchestrator

if TYPE_CHECKING:
    from distributed import Client

Place = str | os.PathLike[str]

_one_at_a_time = threading.RLock()
"""A run changes variables and imports of the whole process while it lasts."""


def run(
    *studies: str,
    store: Place | None = None,
    profile: str | None = None,
    config: Place | None = None,
    plugins: Place | Iterable[Place] = (),
    options: Mapping[str, Any] | None = None,
    client: Client | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    dashboard: bool = False,
    dry_run: bool = False,
    exact: bool = False,
    force: bool = False,
    progress: bool = True,
    **flags: Any,
) -> RunReport:
    """Compute what the store lacks, as `cgtatlas run` does, and return what was done.

    Any other keyword is an option of the studies, as in `run("sylver", max_genus=16)`. If a study
    fails, the others finish, and then an `AtlasError` is raised that has the `report`.
    """
    start = time.monotonic()
    if not all(isinstance(name, str) for name in studies):
        raise InputError(
            'name each study as an argument of its own, as in run("nim", "hydra"). A study of'
            " your own goes in a file, which plugins= names"
        )
    file = None if config is None else Path(config).expanduser()
    with _one_at_a_time, with_plugins(plugin_names(plugins), file) as settings:
        job = make_job(
            settings,
            studies,
            store=os.environ.get("CGTATLAS_STORE") or None if store is None else os.fspath(store),
            profile=profile,
            flags={name: _as_in_toml(value) for name, value in flags.items()},
            assignments={name: _as_in_toml(value) for name, value in (options or {}).items()},
            cluster=Cluster(workers, scheduler, has_dashboard=dashboard, client=client),
            is_exact=exact,
            is_forced=force,
        )

        def work(orchestrator: Orchestrator) -> RunReport:
            result = interruptible(lambda watcher: run_job(job, watcher, orchestrator), progress)
            report = report_of(job, result, time.monotonic() - start)
            report.raise_failures()
            return report

        if dry_run:
            report = forecast_of(job)
            report.raise_failures()
            return report
        with as_a_guest():
            if _is_in_a_flow():
                from cgtatlas.flows.atlas import as_subflow

                return as_subflow(job, work)
            return work(prefect_orchestrator)


def _as_in_toml(value: Any) -> Any:
    """Options take what a config file can hold."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Mapping):
        return {name: _as_in_toml(item) for name, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return list(map(_as_in_toml, value))
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def _is_in_a_flow() -> bool:
    if "prefect.context" not in sys.modules:
        return False
    from prefect.context import FlowRunContext, TaskRunContext

    return bool(FlowRunContext.get() or TaskRunContext.get())
