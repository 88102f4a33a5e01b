"""What `run` prints: what it did, or what it would do and why."""

from typing import Any

from cgtatlas.base.units import time_text
from cgtatlas.cli.output import print_columns, print_fields, print_json
from cgtatlas.figures import report
from cgtatlas.flows.job import Agenda, Job
from cgtatlas.flows.opening import previewed
from cgtatlas.flows.outcome import raise_together
from cgtatlas.flows.pipeline import JobResult
from cgtatlas.flows.planning import capacity
from cgtatlas.flows.planning.intent import Intent
from cgtatlas.flows.planning.reasons import reasons_by_stage


def print_outcome(job: Job, done: JobResult, seconds: float, as_json: bool) -> None:
    location, outcome, summary = job.location, done.outcome, done.report
    if as_json:
        result: dict[str, Any] = {
            "computed": outcome.computed,
            "reused": outcome.reused,
            "seconds": round(seconds, 3),
            "compute_seconds": round(outcome.compute_seconds, 3),
            "store": location.name,
            "studies": {
                s.study: {"computed": s.computed, "reused": s.reused, "cpu_seconds": s.cpu_seconds}
                for s in outcome.studies
            },
            "failures": [str(error) for error in done.errors],
        }
        if summary:
            result["figures"] = {"drawn": summary.drawn, "reused": summary.reused}
            result["claims"] = summary.claims
        print_json(result)
        return
    rows = [(study.study, study.computed, study.reused) for study in outcome.studies]
    print_columns([("study", "computed", "reused"), *rows])
    print(
        f"\nShards: {outcome.computed:,} computed, {outcome.reused:,} reused,"
        f" in {time_text(seconds)}."
    )
    places = [("Tables", location.describe("tables"))]
    if summary:
        figures = f"{summary.drawn} drawn, {summary.reused} reused"
        places += [
            ("Figures", f"{location.describe('figures')} ({figures})"),
            ("Claims", ", ".join(f"{n} {status}" for status, n in summary.claims.items() if n)),
            ("Site", location.describe("site/index.html")),
        ]
    print_fields(places)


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


def print_forecast(job: Job, as_json: bool) -> None:
    agenda = Agenda.of(job, previewed(job.location))
    studies = {name: _study_forecast(job, intent) for name, intent in agenda.intents.items()}
    computed, reused = (sum(s[count] for s in studies.values()) for count in ("computed", "reused"))
    redone = []
    if job.has_report and any(study["changes_tables"] for study in studies.values()):
        redone = ["whatever reads the tables that change"]
    elif job.has_report:
        redone = report.stale(job.location)
    if as_json:
        totals = {"dry_run": True, "computed": computed, "reused": reused}
        print_json(totals | {"studies": studies, "report": redone})
    else:
        _print_studies(studies)
        for reason in redone:
            print(f"figures, claims and site: {reason}")
        floor = "at least " if any(study["has_more_stages"] for study in studies.values()) else ""
        print(
            f"\nWould compute {floor}{computed:,} shards and reuse {reused:,}. Nothing was written."
        )
    raise_together([error for study in agenda.failed.values() for error in study.errors])


def _print_studies(studies: dict[str, dict[str, Any]]) -> None:
    for name, study in studies.items():
        print(f"{name}: {study['computed']:,} to compute, {study['reused']:,} to reuse")
        for remark in study["notes"]:
            print(f"  {remark.removeprefix(f'{name}: ')}")
        for stage in study["stages"]:
            why = ", ".join(f"{count:,} {reason}" for reason, count in stage["reasons"].items())
            print(f"  {stage['stage']}: {why}")
        if study["has_more_stages"]:
            print("  and then any stages that these results call for")
        if needs := study.get("estimate"):
            verdict = f"; too much here, where {needs['shortage']}" if needs["shortage"] else ""
            print(f"  needs {needs['text']}{verdict}")
