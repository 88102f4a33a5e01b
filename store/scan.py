"""The rows of a stored table that meet some conditions, read part by part."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import pyarrow as pa

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import unknown_name
from cgtatlas.store.bounds import bounds_in, matching_parts, part_bounds
from cgtatlas.store.derived import Derived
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
    derived: Sequence[Derived] = (),
) -> Iterator[pa.Table]:
    """In the table's order, in pieces of bounded size. The first piece is empty.

    A derived column is computed only if `columns` or a condition names it.
    """
    parts = table.parts
    if conditions and len(parts) > 1:
        matching = matching_parts(parts, part_bounds(location, parts, table.bounds), conditions)
        # With no match, one part must still give the columns.
        parts = matching or (min(parts, key=lambda part: part.bytes),)
    yield from scan_parts(location, table.name, parts, columns, conditions, on_open, derived)


def scan_parts(
    location: Location,
    table: str,
    parts: Sequence[StoredFile],
    columns: Sequence[str] | None,
    conditions: Sequence[Condition],
    on_open: Callable[[str], None] = lambda path: None,
    derived: Sequence[Derived] = (),
) -> Iterator[pa.Table]:
    """The same for one or more parts that are chosen already."""
    for index, part in enumerate(parts):
        file = Part(location, part)
        on_open(part.path)
        if index == 0:
            query = _Query(table, file.schema, columns, conditions, derived)
            yield query.answer(file.schema.empty_table())
        if not all(column.suits(file.schema) for column in query.derived.values()):
            raise location.damaged(part.path, "not what cgtatlas writes")
        with well_formed(location, part.path):
            groups = [
                group
                for group in range(len(file.group_rows))
                if not conditions or may_match(conditions, bounds_in(file.footer, [group]))
            ]
        yield from map(query.answer, file.batches(groups, query.stored))


class _Query:
    """Columns and conditions, checked against the table's columns."""

    def __init__(
        self,
        table: str,
        schema: pa.Schema,
        columns: Sequence[str] | None,
        conditions: Sequence[Condition],
        derived: Sequence[Derived],
    ) -> None:
        offered = {column.column.name: column for column in derived if column.suits(schema)}
        self._kept = list(schema.names if columns is None else columns)
        named = [*self._kept, *(condition.column for condition in conditions)]
        for name in set(named).difference(schema.names, offered):
            refusal = unknown_name(f"column of {table}", name, [*schema.names, *offered])
            if offered:
                stored, more = ", ".join(schema.names), ", ".join(offered)
                raise InputError(f"{refusal} It stores {stored}, and derives {more}")
            raise refusal
        self.derived = {name: column for name, column in offered.items() if name in named}
        named += [read.name for column in self.derived.values() for read in column.reads]
        self.stored = [name for name in dict.fromkeys(named) if name not in offered]
        # Stored columns are tested first, so that fewer rows need the derived ones.
        order = [*schema.names, *offered]
        nothing = self._with(schema.empty_table(), self.derived)
        self._masks = [
            (condition.column, mask_of(condition, nothing[condition.column].type))
            for condition in sorted(conditions, key=lambda c: order.index(c.column))
        ]

    def _with(self, rows: pa.Table, names: Iterable[str]) -> pa.Table:
        for name in names:
            if name in self.derived and name not in rows.column_names:
                rows = self.derived[name].added_to(rows)
        return rows

    def answer(self, rows: pa.Table) -> pa.Table:
        for name, mask in self._masks:
            rows = self._with(rows, [name])
            rows = rows.filter(mask(rows[name]))
        return self._with(rows, self._kept).select(self._kept)
