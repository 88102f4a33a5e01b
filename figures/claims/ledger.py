"""The `claims` table, put together from each subject's judged claims."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from cgtatlas.base.digest import digest_of
from cgtatlas.figures.jobs import Job, claim_jobs
from cgtatlas.figures.plugin_pages import subjects_of
from cgtatlas.figures.products import Contents, Product, ProductFolder
from cgtatlas.schemas.claims import CLAIMS, STATUSES
from cgtatlas.store.dataset import is_current, write_table
from cgtatlas.store.manifest import TableManifest

Row = Mapping[str, Any]


def _judged(folder: ProductFolder) -> list[tuple[Job, Product]]:
    jobs = claim_jobs(subjects_of(folder).values())
    return [(job, folder.products[job.name]) for job in jobs if job.name in folder.products]


def drop_repeated_ids(folder: ProductFolder) -> list[str]:
    """Leave out each ledger that uses an id a second time. Returns a line for each."""
    seen: set[str] = set()
    failures = []
    for job, product in _judged(folder):
        ids = Counter(row["id"] for row in product.facts["rows"])
        if repeated := [name for name, count in ids.items() if count > 1 or name in seen]:
            failures.append(f"{job.name} (another claim has the id {repeated[0]!r})")
            folder.drop(job.name)
        else:
            seen.update(ids)
    return failures


def claim_rows(folder: ProductFolder) -> list[Row]:
    """Each has the columns of the table, and also its `values` and its `facts`."""
    rows: list[Row] = []
    for job, product in _judged(folder):
        blank: dict[str, Any] = dict.fromkeys(column.name for column in CLAIMS.columns)
        blank |= {
            "values": [],
            "facts": [],
            "subject": job.subject.name,
            "essay": job.subject.essay,
        }
        rows += [blank | row for row in product.facts["rows"]]
    return rows


def as_table(rows: Iterable[Row]) -> list[Row]:
    return [{column.name: row[column.name] for column in CLAIMS.columns} for row in rows]


def headlines(folder: ProductFolder) -> list[Row]:
    return [
        headline | {"subject": job.subject.name}
        for job, product in _judged(folder)
        for headline in product.facts["headlines"]
    ]


def tally(rows: Iterable[Row]) -> dict[str, int]:
    counts = Counter(row["status"] for row in rows)
    return {status: counts[status] for status in STATUSES}


def disagrees(row: Row) -> bool:
    return row["status"] in ("differs", "definition_unknown")


def is_broken(row: Row) -> bool:
    return row["expected_status"] == "reproduced" and disagrees(row)


def fails(row: Row) -> bool:
    """Within the essay's range or past it. A disagreement under our own assumption is neither."""
    return bool(row["status"] == "differs" or row["further_status"] == "fails" or is_broken(row))


def broken_ids(rows: Iterable[Row]) -> tuple[str, ...]:
    return tuple(row["id"] for row in rows if is_broken(row))


def ids_failing_further(rows: Iterable[Row]) -> tuple[str, ...]:
    return tuple(row["id"] for row in rows if row["further_status"] == "fails")


def _table_code(folder: ProductFolder) -> str:
    return digest_of([CLAIMS.structure(), as_table(claim_rows(folder))])


def why_table_is_stale(folder: ProductFolder, contents: Contents) -> str | None:
    if reason := folder.why_stale(CLAIMS.name, _table_code(folder), contents):
        return reason
    parts = TableManifest.read(folder.location, CLAIMS.name).parts
    return None if is_current(folder.location, CLAIMS.name, parts) else "a file of it is damaged"


def store_table(folder: ProductFolder) -> None:
    rows = CLAIMS.from_rows(as_table(claim_rows(folder)))
    manifest = write_table(folder.location, CLAIMS, rows)
    folder.put(CLAIMS.name, Product(_table_code(folder), {CLAIMS.name: manifest.content}))


def check_evidence(folder: ProductFolder) -> None:
    """Raise `StoreError` if a file that a claim was judged on is no longer what it was."""
    products = [product for _, product in _judged(folder)]
    opened = {path for product in products for path in product.facts["opened"]}
    names = {name for product in products for name, content in product.reads.items() if content}
    for name in sorted(names):
        for part in TableManifest.read(folder.location, name).parts:
            if part.path in opened:
                part.check(folder.location, folder.location.checksum(part.path))
