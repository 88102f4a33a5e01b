"""Bringing a store's report up to date for a command, and printing its claims."""

import shutil
import textwrap
from collections.abc import Callable, Iterator, Sequence

import click

from cgtatlas.base.errors import AtlasError
from cgtatlas.base.user_input import unknown_name
from cgtatlas.figures import ledger, report
from cgtatlas.figures.products import ProductFolder
from cgtatlas.figures.words import counted, listing
from cgtatlas.flows.progress import Watcher
from cgtatlas.schemas.claims import STATUSES
from cgtatlas.store.location import Location
from cgtatlas.store.lock import exclusive

_STATUS_WIDTH = max(map(len, STATUSES)) + 2


def current_report(location: Location, watcher: Watcher) -> report.ReportSummary:
    if not report.stale(location):
        # This writes nothing, so it needs no lock and works on a read-only store.
        return report.summarise(ProductFolder(location, "figures"))
    with exclusive(location, watcher.note):
        return report.refresh(location, watcher.advance)


def current_claims(location: Location, watcher: Watcher) -> list[ledger.Row]:
    if report.claims_are_stale(location):
        with exclusive(location, watcher.note):
            report.refresh_claims(location, watcher.advance)
    folder = ProductFolder(location, "figures")
    ledger.check_evidence(folder)
    return ledger.claim_rows(folder)


def summary_line(summary: report.ReportSummary) -> str:
    skipped = f", {summary.skipped} skipped for want of data" if summary.skipped else ""
    figures = f"{counted(summary.drawn, 'figure')} drawn, {summary.reused} reused{skipped}"
    return f"{figures}; {_tally_line(summary.claims)}"


def _tally_line(counts: dict[str, int]) -> str:
    parts = ", ".join(f"{count} {status}" for status, count in counts.items() if count)
    return counted(sum(counts.values()), "claim") + (parts and f": {parts}")


def claim_filter(words: Sequence[str], statuses: Sequence[str]) -> Callable[[ledger.Row], bool]:
    known = (*STATUSES, "holds", "fails")
    typed = ",".join(statuses).split(",") if statuses else []
    wanted = {status.strip().lower().replace("-", "_").replace(" ", "_") for status in typed}
    for status in sorted(wanted.difference(known)):
        raise unknown_name("status", status, known)

    def is_wanted(claim: ledger.Row) -> bool:
        text = " ".join(claim[name] for name in ("id", "essay", "subject", "statement")).casefold()
        has_status = not wanted or bool(wanted & {claim["status"], claim["further_status"]})
        return has_status and all(word.casefold() in text for word in words)

    return is_wanted


def _details(claim: ledger.Row, *, in_full: bool) -> Iterator[tuple[str, str]]:
    is_surprising = claim["status"] in STATUSES[1:3] or claim["further_status"] == "fails"
    if in_full or is_surprising:
        yield "claim", claim["statement"]
    yield "published", claim["published"]
    yield "computed", claim["reason"] if claim["computed"] is None else claim["computed"]
    if claim["further_status"] == "fails":
        yield "further", f"fails: {claim['counterexample']} (checked to {claim['reach']})"
    elif claim["further_status"]:
        yield "further", f"holds to {claim['reach']}"
    if in_full:
        yield "definition", claim["definition"]


def print_claims(claims: Sequence[ledger.Row], *, in_full: bool) -> None:
    width = max(shutil.get_terminal_size((100, 0)).columns, 60)
    for claim in claims:
        warning = "  (should reproduce)" if ledger.is_broken(claim) else ""
        click.echo(f"{claim['status']:{_STATUS_WIDTH}}{claim['id']}{warning}")
        for label, text in _details(claim, in_full=in_full):
            first, rest = f"    {label}".ljust(_STATUS_WIDTH), " " * _STATUS_WIDTH
            click.echo(textwrap.fill(text, width, initial_indent=first, subsequent_indent=rest))
    click.echo("\n" * bool(claims) + _tally_line(ledger.tally(claims)))


def fail_on_broken(broken: Sequence[str]) -> None:
    """Takes the ids of the claims that should reproduce and do not."""
    if broken:
        raise AtlasError(f"{counted(len(broken), 'claim')} failed to reproduce: {listing(broken)}")
