"""The rows of a stored table that match a filter, read part by part."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from cgtatlas.base.user_input import unknown_name
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import StoredFile, TableManifest
from cgtatlas.store.part import Part

Where = Mapping[str, Any]
"""By column: one value, a `range` of integers, or a list of values."""


def scan(
    location: Location,
    table: TableManifest,
    columns: Sequence[str] | None = None,
    where: Where | None = None,
    on_open: Callable[[str], None] = lambda path: None,
) -> Iterator[pa.Table]:
    """In the table's order, in pieces of bounded size. The first piece is empty."""
    condition = _condition(where) if where else None
    for index, part in enumerate(table.parts):
        groups = None if condition is None else _row_groups(location, part, condition)
        if index and groups == []:
            continue
        file = Part(location, part)
        on_open(part.path)
        names = file.schema.names
        kept = list(names if columns is None else columns)
        if index == 0:
            for column in {*kept, *(where or ())}.difference(names):
                raise unknown_name(f"column of {table.name}", column, names)
            yield file.schema.empty_table().select(kept)
        for rows in file.batches(groups, list(dict.fromkeys([*kept, *(where or ())]))):
            yield (rows if condition is None else rows.filter(condition)).select(kept)


def _condition(where: Where) -> pc.Expression:
    condition = pc.scalar(True)
    for name, wanted in where.items():
        column = pc.field(name)
        if isinstance(wanted, range):
            condition &= (column >= wanted.start) & (column < wanted.stop)
        elif isinstance(wanted, list | tuple):
            condition &= column.isin(wanted) if wanted else pc.scalar(False)
        else:
            condition &= column == wanted
    return condition


def _row_groups(location: Location, part: StoredFile, condition: pc.Expression) -> list[int] | None:
    """Those that may match, by the footer. None if that is unreadable: hashing then says why."""
    from pyarrow.dataset import ParquetFileFormat

    with suppress(pa.ArrowException, OSError), location.open(part.path) as file:
        fragment = ParquetFileFormat().make_fragment(file).subset(condition)
        return [group.id for group in fragment.row_groups]
    return None
