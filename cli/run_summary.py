"""What `run` prints: what it did, or what it would do and why."""

from collections.abc import Mapping
from typing import Any

from cgtatlas.base.units import time_text
from cgtatlas.cli.output import print_columns, print_fields
from cgtatlas.cli.reporting import tally_text
from cgtatlas.flows.run_report import RunReport
from cgtatlas.store.location import Location


def print_outcome(run: RunReport, location: Location) -> None:
    rows = [(name, study["computed"], study["reused"]) for name, study in run.studies.items()]
    print_columns([("study", "computed", "reused"), *rows])
    seconds = time_text(run.seconds or 0)
    print(f"\nShards: {run.computed:,} computed, {run.reused:,} reused, in {seconds}.")
    places = [("Tables", location.describe("tables"))]
    if run.figures and run.claims:
        figures = f"{run.figures['drawn']} drawn, {run.figures['reused']} reused"
        places += [
            ("Figures", f"{location.describe('figures')} ({figures})"),
            ("Claims", tally_text(run.claims, len(run.claims_failing_further or ()))),
            ("Site", location.describe("site/index.html")),
        ]
    print_fields(places)


def print_forecast(run: RunReport) -> None:
    _print_studies(run.studies)
    for reason in run.report or ():
        print(f"figures, claims and site: {reason}")
    floor = "at least " if any(study["has_more_stages"] for study in run.studies.values()) else ""
    print(
        f"\nWould compute {floor}{run.computed:,} shards and reuse {run.reused:,}."
        " Nothing was written."
    )


def _print_studies(studies: Mapping[str, Mapping[str, Any]]) -> None:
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
