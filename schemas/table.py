"""How a table is declared. Arrow is imported late, so that planning stays quick."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pyarrow as pa


def arrow_type(name: str) -> pa.DataType:
    """The Arrow type for `int32`, `string`, `bool`, `list<int16>`, `binary(16)` and the like."""
    import pyarrow as pa

    if name.startswith("list<"):
        return pa.list_(pa.field("element", arrow_type(name[5:-1])))
    if name.startswith("binary("):
        return pa.binary(int(name[7:-1]))
    return pa.type_for_alias(name)


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    description: str
    nullable: bool = False
    choices: tuple[str, ...] = ()
    delta: bool = False
    """Store differences between neighbours. fastparquet misreads them, so it must save much."""


@dataclass(frozen=True)
class Table:
    name: str
    description: str
    columns: tuple[Column, ...]
    key: tuple[str, ...]
    """The columns that tell one row from every other."""

    def arrow_schema(self) -> pa.Schema:
        import pyarrow as pa

        return pa.schema([pa.field(c.name, arrow_type(c.type), c.nullable) for c in self.columns])

    def from_columns(self, columns: Mapping[str, Any]) -> pa.Table:
        """Build rows from arrays or lists, refusing any conversion that would lose a value."""
        import pyarrow as pa

        self._check_names(columns)
        schema = self.arrow_schema()
        arrays = []
        for field in schema:
            values = columns[field.name]
            is_arrow = isinstance(values, pa.Array | pa.ChunkedArray)
            arrays.append(values.cast(field.type) if is_arrow else pa.array(values, field.type))
        return pa.Table.from_arrays(arrays, schema=schema)

    def from_rows(self, rows: Iterable[Mapping[str, Any]]) -> pa.Table:
        """Build rows from mappings that each name every column."""
        columns: dict[str, list[Any]] = {column.name: [] for column in self.columns}
        for row in rows:
            self._check_names(row)
            for name, values in columns.items():
                values.append(row[name])
        return self.from_columns(columns)

    def structure(self) -> list[Any]:
        """All of the declaration but its prose, which no stored result depends on."""
        columns = [[c.name, c.type, c.nullable, c.choices] for c in self.columns]
        return [self.name, self.key, columns]

    def _check_names(self, given: Iterable[str]) -> None:
        if odd := {column.name for column in self.columns}.symmetric_difference(given):
            raise ValueError(f"table {self.name}: missing or undeclared columns {sorted(odd)}")
