"""The rows and columns of the octal survey's page."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from cgtatlas.octal.notation import NAMES
from cgtatlas.schemas.catalog import declared_tables
from cgtatlas.schemas.table import Column
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import TableManifest
from cgtatlas.store.spreadsheet import csv_lines
from cgtatlas.store.tables import read_batches

TABLE = "octal_survey"
COLUMNS = (
    "code",
    "status",
    "preperiod",
    "period",
    "heaps",
    "max_value",
    "last_rare_heap",
    "published_period",
)
_BESIDE_THE_PUBLISHED_PERIOD = ("published_heaps_for_proof", "published_in")
MAX_ROWS = 10_000
"""A browser sorts no more than this without a pause."""


@dataclass(frozen=True)
class Survey:
    columns: list[Column]
    rows: list[dict[str, Any]]
    lines: list[str]
    """The same as CSV, after a heading."""
    names: Mapping[str, str]
    """By code."""
    left_out: int


def read_survey(location: Location, manifests: Mapping[str, TableManifest]) -> Survey | None:
    if TABLE not in manifests:
        return None
    declared = {column.name: column for column in declared_tables()[TABLE].columns}
    # The survey of an earlier release, in a store that is read-only, has no published periods.
    stored = next(read_batches(location, TABLE)).column_names
    names = [name for name in (*COLUMNS, *_BESIDE_THE_PUBLISHED_PERIOD) if name in stored]
    batches = (batch.to_pylist() for batch in read_batches(location, TABLE, names))
    rows = sorted(islice(chain.from_iterable(batches), MAX_ROWS), key=lambda row: row["code"])
    return Survey(
        [declared[name] for name in COLUMNS if name in stored],
        rows,
        csv_lines(names, rows),
        {code: name for name, code in NAMES.items()},
        manifests[TABLE].rows - len(rows),
    )
