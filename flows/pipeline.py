"""A whole run: from the user's flags and config to the studies, figures, claims and site."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from cgtatlas.base.errors import AtlasError, FatalError
from cgtatlas.figures.report import ReportSummary
from cgtatlas.flows import engine
from cgtatlas.flows.cluster.client import Cluster
from cgtatlas.flows.job import Job
from cgtatlas.flows.outcome import RunOutcome
from cgtatlas.flows.planning.config import Config, choices_of_flags, study_request
from cgtatlas.flows.planning.intent import intent_to_run
from cgtatlas.flows.planning.registry import (
    is_lost,
    load_study,
    plugin_failures,
    study_names,
    with_upstream,
)
from cgtatlas.flows.progress import Watcher
from cgtatlas.flows.report import broken_claims, current_report
from cgtatlas.flows.study_run import Orchestrator
from cgtatlas.flows.waits import reported_waits, the_store
from cgtatlas.store import DEFAULT_STORE
from cgtatlas.store.address import open_location
from cgtatlas.store.lock import exclusive
from cgtatlas.store.seedings import seeded_studies


@dataclass(frozen=True)
class JobResult:
    outcome: RunOutcome
    report: ReportSummary | None
    errors: Sequence[AtlasError]
    """Of plugins, of studies, of codes and positions, and of figures and claims."""


def make_job(
    config: Config,
    studies: Sequence[str] = (),
    *,
    store: str | None = None,
    profile: str | None = None,
    flags: Mapping[str, Any] | None = None,
    assignments: Mapping[str, Any] | None = None,
    cluster: Cluster | None = None,
    is_exact: bool = False,
    is_forced: bool = False,
) -> Job:
    """Check all that the user gave. What is given here wins over the config file."""
    named = list(dict.fromkeys(studies or config.studies))
    chosen = [load_study(name) for name in named or study_names() if not is_lost(name)]
    choices = [*config.choices, *choices_of_flags(chosen, flags or {}, assignments or {})]
    profile = profile or config.profile
    # With nothing else to go by, `--exact` cuts back to the default profile.
    is_bare = not (choices or plugin_failures())
    cut_to = profile or ("essays" if is_exact and is_bare else None)
    requests = [
        replace(study_request(study, cut_to, choices), is_exact=is_exact, is_for_report=not named)
        if study in chosen
        else study_request(study, profile, choices)
        for study in with_upstream(chosen)
    ]
    cluster = cluster or Cluster()
    if cluster.workers is None and cluster.is_local:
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
    with reported_waits(watcher.note) as waits, waits.on(the_store(job.location)):
        seeded = seeded_studies(job.location)
    if seeded.keys() & job.studies.keys():
        # A seed that is still at work holds the lock.
        with exclusive(job.location, watcher.note):
            refuse_while_seeding(job)
    for failure in plugin_failures() if job.studies else ():
        watcher.note(f"A plugin is left out: {failure}")
    outcome = engine.run(job, watcher, orchestrator)
    errors = [*plugin_failures(), *outcome.errors]
    if not job.has_report:
        return JobResult(outcome, None, errors)
    try:
        report = current_report(job.location, watcher)
    except FatalError:
        raise
    except AtlasError as error:
        return JobResult(outcome, None, [*errors, error])
    return JobResult(outcome, report, [*errors, *broken_claims(report.broken_claims)])
