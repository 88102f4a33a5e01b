"""Reading a store's tables. Every byte is checked against its manifest."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import unknown_name
from cgtatlas.schemas.catalog import declared_tables
from cgtatlas.schemas.table import Table
from cgtatlas.store.dataset import is_part
from cgtatlas.store.filters import Filters, conditions_of
from cgtatlas.store.location import DamagedFileError, Location, MissingFileError
from cgtatlas.store.manifest import MANIFESTS, TableManifest, table_path
from cgtatlas.store.records import StudyRecord

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

    from cgtatlas.store.derived import Derived

_MANIFEST = re.compile(rf"{MANIFESTS}/([a-zA-Z]\w*)\.json")


def table_names(location: Location) -> list[str]:
    """The tables that the store has, whole or not."""
    described = (match[1] for match in map(_MANIFEST.fullmatch, location.list(MANIFESTS)) if match)
    with_parts = (path.split("/")[1] for path in location.list("tables") if is_part(path))
    return sorted({*described, *with_parts})


def table_manifest(location: Location, name: str) -> TableManifest:
    try:
        if name.isidentifier():
            return TableManifest.read(location, name)
    except MissingFileError:
        pass
    stored = table_names(location)
    if name in stored:
        raise location.damaged(table_path(name), "missing")
    if name in declared_tables():
        raise InputError(f"{location.name} has no table {name}; `cgtatlas status` lists its tables")
    raise unknown_name("table", name, stored or declared_tables())


def table_owner(location: Location, name: str) -> str | None:
    """The study that made it, if that is known."""
    with suppress(MissingFileError, DamagedFileError):
        return TableManifest.read(location, name).study
    return None


def table_declarations(location: Location, names: Iterable[str]) -> dict[str, Table]:
    """Today's. For any of these tables whose plugin is not loaded, what the store has kept."""
    declared = declared_tables()
    for name in names:
        with suppress(MissingFileError, DamagedFileError):
            if name not in declared and (study := table_owner(location, name)):
                commit = StudyRecord.read(location, study).commit
                declared = (commit.declarations if commit else {}) | declared
    return declared


def read_batches(
    location: Location,
    name: str,
    columns: Sequence[str] | None = None,
    filters: Filters | None = None,
    derived: Sequence[Derived] = (),
) -> Iterator[pa.Table]:
    """The table in order, in pieces of bounded size. The first piece is empty."""
    from cgtatlas.store.scan import scan

    table = table_manifest(location, name)
    return scan(location, table, columns, conditions_of(filters), derived=derived)


def exact_frame(rows: pa.Table) -> pd.DataFrame:
    """With nullable integer types. By default pandas would round such columns to floats."""
    import pandas as pd
    import pyarrow as pa

    frame: pd.DataFrame = rows.to_pandas(use_threads=False, ignore_metadata=True)
    for field in rows.schema:
        if field.nullable and (pa.types.is_integer(field.type) or pa.types.is_boolean(field.type)):
            kind = pd.Series([], dtype=field.type.to_pandas_dtype()).convert_dtypes().dtype
            frame[field.name] = rows[field.name].to_pandas(types_mapper={field.type: kind}.get)
    return frame
