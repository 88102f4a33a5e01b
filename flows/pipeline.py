"""A whole run: from the user's flags and config to the studies, figures, claims and site."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from cgtatlas.base.errors import AtlasError, FatalError
from cgtatlas.figures.report import ReportSummary
from cgtatlas.flows import engine
from cgtatlas.flows.cluster.client import Cluster
from cgtatlas.flows.job import Job
from cgtatlas.flows.outcome import RunOutcome
from cgtatlas.flows.planning.config import choices_of_flags, read_config, study_request
from cgtatlas.flows.planning.intent import intent_to_run
from cgtatlas.flows.planning.registry import load_study, study_names
from cgtatlas.flows.progress import Watcher
from cgtatlas.flows.report import broken_claims, current_report
from cgtatlas.flows.study_run import Orchestrator
from cgtatlas.store import DEFAULT_STORE
from cgtatlas.store.address import open_location
from cgtatlas.store.lock import exclusive
from cgtatlas.store.seedings import seeded_studies


@dataclass(frozen=True)
class JobResult:
    outcome: RunOutcome
    report: ReportSummary | None
    errors: Sequence[AtlasError]
    """Of studies, of codes and positions, and of figures and claims."""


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
    # With nothing else to go by, `--exact` cuts back to the default profile.
    profile = profile or config.profile or ("essays" if is_exact and not choices else None)
    requests = [
        replace(study_request(study, profile, choices), is_exact=is_exact, is_for_report=not named)
        for study in chosen
    ]
    cluster = cluster or Cluster()
    if cluster.workers is None and cluster.scheduler is None:
        cluster = replace(cluster, workers=config.workers, scheduler=config.scheduler)
    cluster.check()
    return Job(
        open_location(store if store is not None else config.store or DEFAULT_STORE),
        {request.study.name: partial(intent_to_run, request) for request in requests},
        cluster,
        is_forced,
        has_report=not named,
    )


def refuse_while_seeding(job: Job) -> None:
    """The run would compute what the source has."""
    for study, advice in seeded_studies(job.location).items():
        if study in job.studies:
            raise AtlasError(advice)


def run_job(job: Job, watcher: Watcher, orchestrator: Orchestrator) -> JobResult:
    if seeded_studies(job.location).keys() & job.studies.keys():
        # A seed that is still at work holds the lock.
        with exclusive(job.location, watcher.note):
            refuse_while_seeding(job)
    outcome = engine.run(job, watcher, orchestrator)
    if not job.has_report:
        return JobResult(outcome, None, outcome.errors)
    try:
        report = current_report(job.location, watcher)
    except FatalError:
        raise
    except AtlasError as error:
        return JobResult(outcome, None, [*outcome.errors, error])
    return JobResult(outcome, report, [*outcome.errors, *broken_claims(report.broken_claims)])
