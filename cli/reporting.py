"""Printing claims, and the summary of a report."""

import shutil
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence

import click

from cgtatlas.base.user_input import unknown_name
from cgtatlas.figures import report
from cgtatlas.figures.claims import ledger
from cgtatlas.figures.spellings import as_typed
from cgtatlas.figures.words import counted
from cgtatlas.schemas.claims import STATUSES

_STATUS_WIDTH = max(map(len, STATUSES)) + 2
_SEARCHED = ("id", "essay", "subject", "statement", "published", "computed", "counterexample")


def summary_line(summary: report.ReportSummary) -> str:
    skipped = f", {summary.skipped} skipped for want of data" if summary.skipped else ""
    figures = f"{counted(summary.drawn, 'figure')} drawn, {summary.reused} reused{skipped}"
    return f"{figures}; {_tally_line(summary.claims, len(summary.claims_failing_further))}"


def tally_text(counts: Mapping[str, int], failing_further: int) -> str:
    parts = ", ".join(f"{count} {status}" for status, count in counts.items() if count)
    further = f"; further on, {failing_further} of the reproduced fail"
    return parts + further * bool(failing_further)


def _tally_line(counts: Mapping[str, int], failing_further: int) -> str:
    parts = tally_text(counts, failing_further)
    return counted(sum(counts.values()), "claim") + (parts and f": {parts}")


def claim_filter(words: Sequence[str], statuses: Sequence[str]) -> Callable[[ledger.Row], bool]:
    known = (*STATUSES, "holds", "fails")
    typed = ",".join(statuses).split(",") if statuses else []
    wanted = {status.strip().lower().replace("-", "_").replace(" ", "_") for status in typed}
    for status in sorted(wanted.difference(known)):
        raise unknown_name("status", status, known)
    sought = as_typed(" ".join(words)).split()

    def is_wanted(claim: ledger.Row) -> bool:
        text = as_typed(" ".join(str(claim[name] or "") for name in _SEARCHED))
        has_status = not wanted or bool(wanted & {claim["status"], claim["further_status"]})
        return has_status and all(word in text for word in sought)

    return is_wanted


def _details(claim: ledger.Row, *, in_full: bool) -> Iterator[tuple[str, str | None]]:
    is_surprising = ledger.disagrees(claim) or ledger.fails(claim)
    if in_full or is_surprising:
        yield "claim", claim["statement"]
    yield "published", claim["published"]
    yield "computed", claim["computed"] or claim["reason"]
    yield "why", claim["explanation"]
    if claim["further_status"] == "fails":
        yield "further", f"fails: {claim['counterexample']} (checked to {claim['reach']})"
    elif claim["further_status"]:
        yield "further", f"holds to {claim['reach']}"
    if in_full or is_surprising:
        yield "assumption", claim["assumption"]
    if in_full:
        yield from ((name, claim[name]) for name in ("definition", "section", "figure"))
        yield "tables", ", ".join(claim["tables"] or ())


def print_claims(claims: Sequence[ledger.Row], *, in_full: bool) -> None:
    width = max(shutil.get_terminal_size((100, 0)).columns, 60)
    for claim in claims:
        warning = "  (should reproduce)" if ledger.is_broken(claim) else ""
        click.echo(f"{claim['status']:{_STATUS_WIDTH}}{claim['id']}{warning}")
        for label, text in _details(claim, in_full=in_full):
            first, rest = f"    {label}".ljust(_STATUS_WIDTH), " " * _STATUS_WIDTH
            if text:
                click.echo(textwrap.fill(text, width, initial_indent=first, subsequent_indent=rest))
    further = len(ledger.ids_failing_further(claims))
    click.echo("\n" * bool(claims) + _tally_line(ledger.tally(claims), further))
