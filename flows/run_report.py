"""What a run did, or what it would do and why. `run --json` prints this, and Python gets it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cgtatlas.base.errors import AtlasError
from cgtatlas.figures import report
from cgtatlas.flows.job import Agenda, Job
from cgtatlas.flows.opening import previewed
from cgtatlas.flows.outcome import raise_together
from cgtatlas.flows.pipeline import JobResult, refuse_while_seeding
from cgtatlas.flows.planning import capacity
from cgtatlas.flows.planning.intent import Intent
from cgtatlas.flows.planning.reasons import reasons_by_stage
from cgtatlas.flows.planning.registry import plugin_failures


@dataclass(frozen=True)
class RunReport:
    computed: int
    reused: int
    store: str
    studies: Mapping[str, Mapping[str, Any]]
    failures: Sequence[str]
    seconds: float | None = None
    compute_seconds: float | None = None
    figures: Mapping[str, int] | None = None
    claims: Mapping[str, int] | None = None
    claims_failing_further: Sequence[str] | None = None
    dry_run: bool | None = None
    report: Sequence[str] | None = None
    """In a dry run, why figures, claims or the site would be made again."""

    def as_json(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}

    def __repr__(self) -> str:
        verb = "to compute" if self.dry_run else "computed"
        failures = f", {len(self.failures):,} failed" * bool(self.failures)
        return f"<run: {self.computed:,} shards {verb}, {self.reused:,} reused{failures}>"

    def raise_failures(self) -> None:
        """As one `AtlasError`, whose `report` is this."""
        try:
            raise_together(list(map(AtlasError, self.failures)))
        except AtlasError as error:
            vars(error)["report"] = self
            raise


def report_of(job: Job, done: JobResult, seconds: float) -> RunReport:
    outcome, summary = done.outcome, done.report
    return RunReport(
        computed=outcome.computed,
        reused=outcome.reused,
        store=job.location.name,
        studies={
            s.study: {"computed": s.computed, "reused": s.reused, "cpu_seconds": s.cpu_seconds}
            for s in outcome.studies
        },
        failures=[str(error) for error in done.errors],
        seconds=round(seconds, 3),
        compute_seconds=round(outcome.compute_seconds, 3),
        figures={"drawn": summary.drawn, "reused": summary.reused} if summary else None,
        claims=summary.claims if summary else None,
        claims_failing_further=list(summary.claims_failing_further) if summary else None,
    )


def _study_forecast(job: Job, intent: Intent) -> dict[str, Any]:
    plan = intent.plan
    stages = reasons_by_stage(plan, intent.stored.commit)
    forecast: dict[str, Any] = {
        "computed": len(plan.missing),
        "reused": len({shard.key for shard in plan.stored}),
        "has_more_stages": plan.is_partial,
        "changes_tables": not plan.is_committed(intent.stored.commit),
        "stages": [{"stage": name, "reasons": why} for name, why in stages],
        "notes": intent.notes,
    }
    if plan.missing and plan.study.estimate:
        machine = job.local_machine()
        if needs := capacity.estimate(plan, machine):
            forecast["estimate"] = vars(needs) | {
                "text": capacity.estimate_text(needs, machine),
                "shortage": capacity.shortage(plan, needs, machine),
            }
    return forecast


def forecast_of(job: Job) -> RunReport:
    refuse_while_seeding(job)
    agenda = Agenda.of(job, previewed(job.location))
    studies = {name: _study_forecast(job, intent) for name, intent in agenda.intents.items()}
    computed, reused = (sum(s[count] for s in studies.values()) for count in ("computed", "reused"))
    redone = []
    if job.has_report and any(study["changes_tables"] for study in studies.values()):
        redone = ["whatever reads the tables that change"]
    elif job.has_report:
        redone = report.stale(job.location)
    errors = [*plugin_failures(), *(e for study in agenda.failed.values() for e in study.errors)]
    failures = list(map(str, errors))
    return RunReport(
        computed, reused, job.location.name, studies, failures, dry_run=True, report=redone
    )
