"""Bringing a store's figures, claims and site up to date."""

from collections.abc import Sequence

from cgtatlas.base.errors import AtlasError
from cgtatlas.figures import report
from cgtatlas.figures.claims import ledger
from cgtatlas.figures.products import ProductFolder
from cgtatlas.figures.words import counted, listing
from cgtatlas.flows.opening import for_writing, for_writing_if_allowed
from cgtatlas.flows.progress import Watcher
from cgtatlas.store.location import Location
from cgtatlas.store.overlay import Overlay
from cgtatlas.store.release import Release


def current_report(location: Location, watcher: Watcher) -> report.ReportSummary:
    if not report.stale(location):
        # This writes nothing, so it needs no lock and works on a read-only store.
        return report.summarise(ProductFolder(location, "figures"))
    with for_writing(location, watcher):
        return report.refresh(location, watcher.advance)


def current_claims(location: Location, watcher: Watcher) -> list[ledger.Row]:
    if isinstance(location, Release):
        # Judged afresh, in memory: the release's own verdicts are only its maker's word.
        location = Overlay(location)
        report.refresh_claims(location, watcher.advance)
        return ledger.claim_rows(ProductFolder(location, "figures"))
    if report.claims_are_stale(location):
        with for_writing_if_allowed(location, watcher) as location:
            report.refresh_claims(location, watcher.advance)
    figures = ProductFolder(location, "figures")
    ledger.check_evidence(figures)
    return ledger.claim_rows(figures)


def broken_claims(ids: Sequence[str]) -> list[AtlasError]:
    """The error for these claims, which should reproduce and do not, if there are any."""
    message = f"{counted(len(ids), 'claim')} failed to reproduce: {listing(ids)}"
    return [AtlasError(message)] if ids else []
