"""A whole run: the studies, and then the figures, claims and site."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cgtatlas.cli.arguments import DEFAULT_STORE
from cgtatlas.cli.reporting import current_report
from cgtatlas.figures import report
from cgtatlas.flows import engine
from cgtatlas.flows.cluster.client import Cluster
from cgtatlas.flows.planning.config import choices_of_flags, read_config, study_params
from cgtatlas.flows.planning.registry import load_study, study_names
from cgtatlas.flows.progress import Watcher
from cgtatlas.store.address import open_location


@dataclass(frozen=True)
class Job:
    request: engine.Request
    has_report: bool


def make_job(
    studies: Sequence[str] = (),
    *,
    store: str | None = None,
    profile: str | None = None,
    config_file: Path | None = None,
    flags: Mapping[str, str | None] | None = None,
    assignments: Sequence[str] = (),
    cluster: Cluster | None = None,
    is_exact: bool = False,
    is_forced: bool = False,
) -> Job:
    """Check all that the user gave. What is given here wins over the config file."""
    config = read_config(config_file)
    named = list(dict.fromkeys(studies or config.studies))
    chosen = [load_study(name) for name in named or study_names()]
    choices = [*config.choices, *choices_of_flags(chosen, flags or {}, assignments)]
    profile = profile or config.profile or "essays"
    cluster = cluster or Cluster()
    if cluster.workers is None and cluster.scheduler is None:
        cluster = replace(cluster, workers=config.workers, scheduler=config.scheduler)
    cluster.check()
    request = engine.Request(
        open_location(store if store is not None else config.store or DEFAULT_STORE),
        [(study, study_params(study, profile, choices)) for study in chosen],
        cluster,
        is_exact,
        is_forced,
    )
    return Job(request, has_report=not named)


def run_job(job: Job, watcher: Watcher) -> tuple[engine.RunOutcome, report.ReportSummary | None]:
    outcome = engine.run(job.request, watcher)
    return outcome, current_report(job.request.location, watcher) if job.has_report else None
