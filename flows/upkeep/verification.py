"""Checking and mending a store together with its figures and site."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from cgtatlas.base.errors import InputError, StoreError
from cgtatlas.figures import report
from cgtatlas.flows.cluster.client import Cluster
from cgtatlas.flows.opening import for_writing, previewed
from cgtatlas.flows.progress import Watcher
from cgtatlas.flows.release.check import release_problems
from cgtatlas.flows.release.parents import damaged_parents
from cgtatlas.flows.report import current_report
from cgtatlas.flows.study_run import Orchestrator
from cgtatlas.flows.upkeep.repair import repair
from cgtatlas.store.address import open_location
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import table_path
from cgtatlas.store.release import is_release, open_readable
from cgtatlas.store.seedings import PARENTS, SEEDINGS, unfinished_seedings
from cgtatlas.store.verify import audit_store

if TYPE_CHECKING:
    from cgtatlas.flows.upkeep.census_audit import CensusAudit, Sample


@dataclass(frozen=True)
class Verdict:
    name: str
    problems: dict[str, str]
    """What is wrong now, by path."""
    repaired: dict[str, str] = field(default_factory=dict)
    computed: int = 0
    is_release: bool = False
    audit: CensusAudit | None = None
    """None unless one was asked for, and the files are whole."""


def _problems(location: Location, watcher: Watcher) -> dict[str, str]:
    return (
        audit_store(location, watcher.advance).problems
        | report.damaged(location)
        | _unmendable(location)
    )


def needs_seed(path: str) -> bool:
    return path.startswith((f"{SEEDINGS}/", f"{PARENTS}/"))


def _unmendable(location: Location) -> dict[str, str]:
    """What only `seed` can put right."""
    marks = {seeding.path: seeding.advice(location) for seeding in unfinished_seedings(location)}
    return marks | damaged_parents(location)


def verify(
    url: str,
    repair_on: Cluster | None,
    watcher: Watcher,
    orchestrator: Orchestrator,
    sample: Sample | None = None,
) -> Verdict:
    """Check a store or a release, and mend a store if told where to compute.

    With `sample`, go on to solve some of its census again.
    """
    if sample is None:
        return _verify_files(url, repair_on, watcher, orchestrator)
    from cgtatlas.flows.upkeep.census_audit import audit_census, check_request

    # Hashing a large store takes long, so a refusal comes first. Damage is named below.
    with suppress(StoreError):
        check_request(open_readable(url), sample)
    verdict = _verify_files(url, repair_on, watcher, orchestrator)
    if verdict.problems:
        watcher.note("The census is not audited while a file is damaged.")
        return verdict
    return replace(verdict, audit=audit_census(open_readable(url), sample, watcher))


def _verify_files(
    url: str, repair_on: Cluster | None, watcher: Watcher, orchestrator: Orchestrator
) -> Verdict:
    location = open_location(url)
    if is_release(location):
        if repair_on:
            raise InputError(f"{location.name} is a release, which is never changed")
        return Verdict(location.name, release_problems(location, watcher.advance), is_release=True)
    location = open_readable(url)
    if repair_on is None:
        return Verdict(location.name, _problems(previewed(location), watcher))
    with for_writing(location, watcher):
        audit, drawn = audit_store(location, watcher.advance), report.damaged(location)
        found = audit.problems | drawn
        if not found:
            return Verdict(location.name, _unmendable(location))
        outcome = repair(audit, repair_on, watcher, orchestrator)
        for path in drawn:
            location.remove(path)
        if drawn or any(
            path.startswith(("tables/claims/", table_path("claims"))) for path in found
        ):
            current_report(location, watcher)
        left = _problems(location, watcher)
    repaired = {path: problem for path, problem in found.items() if path not in left}
    return Verdict(location.name, left, repaired, outcome.computed)
