"""The claims, the figures and the site of a store, each redone only when it is stale.

Finding what is stale reads manifests alone, and loads no numerical library.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass

from cgtatlas.base.advance import Advance
from cgtatlas.base.errors import AtlasError
from cgtatlas.figures.claims import ledger
from cgtatlas.figures.jobs import Job, claim_jobs, figure_jobs
from cgtatlas.figures.plugin_pages import code_of, keep_pages, page_product, subjects_of, withdraw
from cgtatlas.figures.products import Contents, Product, ProductFolder, table_contents
from cgtatlas.figures.site.inputs import why_site_is_stale
from cgtatlas.figures.words import listing
from cgtatlas.schemas.claims import CLAIMS
from cgtatlas.store.location import Location


@dataclass(frozen=True)
class ReportSummary:
    drawn: int
    reused: int
    skipped: int
    """Figures for which the store does not go far enough."""
    claims: dict[str, int]
    """How many have each status."""
    claims_failing_further: tuple[str, ...]
    """The ids of those that reproduce, and have a counterexample past the essay's range."""
    broken_claims: tuple[str, ...]
    """The ids of those that should reproduce, and do not."""


def _claim_jobs(folder: ProductFolder) -> list[Job]:
    return claim_jobs(subjects_of(folder).values())


def _all_jobs(folder: ProductFolder) -> list[Job]:
    subjects = subjects_of(folder).values()
    return claim_jobs(subjects) + figure_jobs(subjects)


def _stale_jobs(folder: ProductFolder, jobs: Sequence[Job], contents: Contents) -> dict[Job, str]:
    reasons = {job: folder.why_stale(job.name, code_of(job, folder), contents) for job in jobs}
    return {job: reason for job, reason in reasons.items() if reason}


def _undeclared(folder: ProductFolder) -> set[str]:
    pages = map(page_product, subjects_of(folder))
    return folder.products.keys() - {CLAIMS.name, *pages, *(job.name for job in _all_jobs(folder))}


def claims_are_stale(location: Location) -> bool:
    folder, contents = ProductFolder(location, "figures"), table_contents(location)
    return bool(
        _stale_jobs(folder, _claim_jobs(folder), contents)
        or ledger.why_table_is_stale(folder, contents)
    )


def stale(location: Location) -> list[str]:
    """What `refresh` would redo, and why."""
    folder, contents = ProductFolder(location, "figures"), table_contents(location)
    jobs = _stale_jobs(folder, _all_jobs(folder), contents)
    groups: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for job, reason in jobs.items():
        groups[job.stage, reason][job.name if job.stage == "figures" else job.subject.name] = None
    lines = [f"{stage} ({listing(names, 4)}): {why}" for (stage, why), names in groups.items()]
    if undeclared := _undeclared(folder):
        lines.append(f"figures ({listing(sorted(undeclared), 4)}): no longer declared")
    is_judged = all(job.stage != "claims" for job in jobs)
    if is_judged and (why := ledger.why_table_is_stale(folder, contents)):
        lines.append(f"claims: {why}")
    why = "it shows the figures and claims" if lines else why_site_is_stale(folder, contents)
    return [*lines, f"site: {why}"] if why else []


def _redo(
    folder: ProductFolder, jobs: Sequence[Job], progress: Advance
) -> tuple[list[Job], list[str]]:
    """Do the stale ones and store the ledger. Returns them, and a line for each that failed."""
    from cgtatlas.figures.drawing_pool import perform_all

    contents = table_contents(folder.location)
    redone, failures = list(_stale_jobs(folder, jobs, contents)), []
    keep_pages(folder)
    for job in (job for job in redone if job.subject.is_kept):
        withdraw(job, folder)
    redone = [job for job in redone if not job.subject.is_kept]
    totals = Counter(job.stage for job in redone)
    finished = dict.fromkeys(totals, 0)
    for stage, total in totals.items():
        progress(stage, 0, total)
    try:
        with closing(perform_all(redone, folder.location)) as results:
            for done in results:
                job = done.job
                if done.failure:
                    failures.append(done.failure)
                    folder.drop(job.name)
                else:
                    files = {f"figures/{job.name}.{kind}": b for kind, b in done.files.items()}
                    product = Product(job.code, done.reads, folder.write(files), done.facts)
                    folder.put(job.name, product)
                finished[job.stage] += 1
                progress(job.stage, finished[job.stage], totals[job.stage])
        failures += ledger.drop_repeated_ids(folder)
        if ledger.why_table_is_stale(folder, contents):
            ledger.store_table(folder)
    finally:
        folder.save()
    return redone, failures


def _raise_failures(failures: Sequence[str]) -> None:
    if failures:
        raise AtlasError(f"could not make {listing(sorted(failures), 5)}")


def refresh_claims(location: Location, progress: Advance) -> None:
    folder = ProductFolder(location, "figures")
    _raise_failures(_redo(folder, _claim_jobs(folder), progress)[1])


def refresh(location: Location, progress: Advance = lambda *_: None) -> ReportSummary:
    """Redo what is stale. The caller holds the store's lock.

    A figure that cannot be drawn raises `AtlasError`, once all else is done.
    """
    folder = ProductFolder(location, "figures")
    for name in _undeclared(folder):
        folder.drop(name)
    redone, failures = _redo(folder, _all_jobs(folder), progress)
    contents = table_contents(location)
    if why_site_is_stale(folder, contents):
        from cgtatlas.figures.site.build import build_site

        build_site(folder, contents, progress)
    _raise_failures(failures)
    return summarise(folder, redone)


def summarise(folder: ProductFolder, redone: Sequence[Job] = ()) -> ReportSummary:
    """The summary of a report that is up to date."""
    figures = figure_jobs(subjects_of(folder).values())
    shown = {job for job in figures if folder.products[job.name].files}
    rows = ledger.claim_rows(folder)
    return ReportSummary(
        drawn=len(shown.intersection(redone)),
        reused=len(shown.difference(redone)),
        skipped=len(figures) - len(shown),
        claims=ledger.tally(rows),
        claims_failing_further=ledger.ids_failing_further(rows),
        broken_claims=ledger.broken_ids(rows),
    )


def damaged(location: Location) -> dict[str, str]:
    """The problem with each file of the figures and the site that differs from its manifest."""
    return ProductFolder(location, "figures").damaged() | ProductFolder(location, "site").damaged()
