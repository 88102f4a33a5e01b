"""The rows of a stored table that meet some conditions, read part by part."""

from collections.abc import Callable, Iterator, Sequence

import pyarrow as pa

from cgtatlas.base.user_input import unknown_name
from cgtatlas.store.bounds import bounds_in, matching_parts, part_bounds
from cgtatlas.store.filters import Condition, may_match
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import StoredFile, TableManifest, well_formed
from cgtatlas.store.masks import mask_of
from cgtatlas.store.part import Part


def scan(
    location: Location,
    table: TableManifest,
    columns: Sequence[str] | None = None,
    conditions: Sequence[Condition] = (),
    on_open: Callable[[str], None] = lambda path: None,
) -> Iterator[pa.Table]:
    """In the table's order, in pieces of bounded size. The first piece is empty."""
    parts = table.parts
    if conditions and len(parts) > 1:
        matching = matching_parts(parts, part_bounds(location, parts, table.bounds), conditions)
        # With no match, one part must still give the columns.
        parts = matching or (min(parts, key=lambda part: part.bytes),)
    yield from scan_parts(location, table.name, parts, columns, conditions, on_open)


def scan_parts(
    location: Location,
    table: str,
    parts: Sequence[StoredFile],
    columns: Sequence[str] | None,
    conditions: Sequence[Condition],
    on_open: Callable[[str], None] = lambda path: None,
) -> Iterator[pa.Table]:
    """The same for one or more parts that are chosen already."""
    tested = [condition.column for condition in conditions]
    for index, part in enumerate(parts):
        file = Part(location, part)
        on_open(part.path)
        if index == 0:
            names = file.schema.names
            kept = list(names if columns is None else columns)
            for column in {*kept, *tested}.difference(names):
                raise unknown_name(f"column of {table}", column, names)
            masks = [(c.column, mask_of(c, file.schema.field(c.column).type)) for c in conditions]
            yield file.schema.empty_table().select(kept)
        with well_formed(location, part.path):
            groups = [
                group
                for group in range(len(file.group_rows))
                if not conditions or may_match(conditions, bounds_in(file.footer, [group]))
            ]
        for rows in file.batches(groups, list(dict.fromkeys([*kept, *tested]))):
            for column, mask in masks:
                rows = rows.filter(mask(rows[column]))
            yield rows.select(kept)
