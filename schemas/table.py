"""How a table is declared. Arrow is imported late, so that planning stays quick."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from numbers import Integral, Number
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pyarrow as pa

_NAME = re.compile(r"[a-zA-Z][a-zA-Z0-9_]*")
_ITEM = r"u?int(8|16|32|64)|float(32|64)?|bool(ean)?|string|binary(\([0-9]+\))?"
_TYPE = re.compile(rf"(list<)*({_ITEM})>*")


def _as_tuple(declaration: object, name: str) -> None:
    """A declaration is hashed, so a list will not do. One text is a tuple of one."""
    given = getattr(declaration, name)
    object.__setattr__(declaration, name, (given,) if isinstance(given, str) else tuple(given))


def _check_texts(what: str, name: str, description: str) -> None:
    if not (name and isinstance(name, str) and isinstance(description, str)):
        raise TypeError(f"a {what} needs a name and a description, as texts")


def arrow_type(name: str) -> pa.DataType:
    """The Arrow type for `int32`, `string`, `bool`, `list<int16>`, `binary(16)` and the like."""
    import pyarrow as pa

    if name.startswith("list<"):
        return pa.list_(pa.field("element", arrow_type(name[5:-1])))
    if name.startswith("binary("):
        return pa.binary(int(name[7:-1]))
    return pa.type_for_alias(name)


def _exact_array(values: Any, kind: pa.DataType) -> pa.Array:
    import pyarrow as pa

    if isinstance(values, pa.Array | pa.ChunkedArray):
        return values.cast(kind)
    if getattr(values, "dtype", object) == object:  # noqa: E721 (numpy compares them so)
        values = list(values)
        _refuse_fractions(values, kind)
    return pa.array(values, kind)


def _refuse_fractions(values: Iterable[Any], kind: pa.DataType) -> None:
    """Given Python's own numbers for integers, Arrow would cut 0.5 to 0."""
    import pyarrow as pa

    if pa.types.is_list(kind):
        lists = (items for items in values if isinstance(items, list | tuple))
        _refuse_fractions(chain.from_iterable(lists), kind.value_type)
    elif pa.types.is_integer(kind):
        for found in set(map(type, values)):
            if issubclass(found, Number) and not issubclass(found, Integral):
                raise TypeError(f"a {found.__name__} is no integer")


@dataclass(frozen=True)
class Column:
    """Its type is named as `arrow_type` takes it."""

    name: str
    type: str
    description: str
    nullable: bool = False
    choices: tuple[str, ...] = ()
    delta: bool = False
    """Store differences between neighbours. fastparquet misreads them, so it must save much."""

    def __post_init__(self) -> None:
        _as_tuple(self, "choices")
        _check_texts("column", self.name, self.description)
        is_known = isinstance(self.type, str) and _TYPE.fullmatch(self.type)
        if not is_known or self.type.count("<") != self.type.count(">"):
            raise ValueError(
                f"the column {self.name} has the unknown type {self.type!r}; write one such as"
                " 'int64', 'uint8', 'bool', 'string', 'float64', 'binary(16)' or 'list<int16>'"
            )


@dataclass(frozen=True)
class Table:
    """A name, columns and a key, from which files, checks and metadata all follow."""

    name: str
    description: str
    columns: tuple[Column, ...]
    key: tuple[str, ...]
    """The columns that tell one row from every other."""

    def __post_init__(self) -> None:
        _as_tuple(self, "columns")
        _as_tuple(self, "key")
        _check_texts("table", self.name, self.description)
        if not _NAME.fullmatch(self.name):
            raise ValueError(f"a table's name is letters, digits and _, not {self.name!r}")
        names = [column.name for column in self.columns]
        if len(set(names)) < len(names):
            raise ValueError(f"two columns of {self.name} have one name")
        for name in set(self.key).difference(names):
            raise ValueError(f"the key of {self.name} has {name!r}, which is no column of it")

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> Table:
        """From a record."""
        return cls(**{**fields, "columns": [Column(**column) for column in fields["columns"]]})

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
            try:
                arrays.append(_exact_array(columns[field.name], field.type))
            except (pa.ArrowException, OverflowError, TypeError) as error:
                raise ValueError(f"{self.name}.{field.name} is {field.type}: {error}") from None
        return pa.Table.from_arrays(arrays, schema=schema)

    def from_rows(self, rows: Iterable[Mapping[str, Any]]) -> pa.Table:
        """Build rows from mappings that each name every column."""
        columns: dict[str, list[Any]] = {column.name: [] for column in self.columns}
        for row in rows:
            self._check_names(row)
            for name, values in columns.items():
                values.append(row[name])
        return self.from_columns(columns)

    def from_any(self, rows: Any) -> pa.Table:
        """Build rows from an Arrow table, a DataFrame, a mapping of columns, or mappings."""
        import pyarrow as pa

        if isinstance(rows, pa.Table):
            if rows.schema.equals(self.arrow_schema()):
                return rows
            rows = dict(zip(rows.column_names, rows.columns, strict=True))
        if hasattr(rows, "keys"):
            return self.from_columns(rows)
        if not isinstance(rows, Iterable):
            raise TypeError(f"expected the rows of {self.name}, and got {rows!r}")
        return self.from_rows(rows)

    def structure(self) -> list[Any]:
        """All of the declaration but its prose, which no stored result depends on."""
        columns = [[c.name, c.type, c.nullable, c.choices] for c in self.columns]
        return [self.name, self.key, columns]

    def _check_names(self, given: Iterable[str]) -> None:
        if odd := {column.name for column in self.columns}.symmetric_difference(given):
            raise ValueError(f"table {self.name}: missing or undeclared columns {sorted(odd)}")
