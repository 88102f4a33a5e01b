"""Writing one Parquet file, whose rows are checked against their declaration."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from cgtatlas.base.errors import AtlasError
from cgtatlas.schemas.table import Table
from cgtatlas.store.content import ContentHash, lists_as_text
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import StoredFile
from cgtatlas.store.new_file import NewFile, new_file

MAX_ROWS_FOR_KEY_CHECK = 100_000
"""Beyond this, sorting the keys would cost more than computing the rows."""
_GROUP_ROWS = 2**20


class SchemaError(AtlasError):
    """Rows do not fit their table's declaration."""


def check_rows(table: Table, rows: pa.Table) -> None:
    if not rows.schema.equals(table.arrow_schema()):
        found = ", ".join(f"{field.name} {field.type}" for field in rows.schema)
        raise SchemaError(f"table {table.name} is not declared with the columns {found}")
    for column in table.columns:
        values = rows[column.name]
        if values.null_count and not column.nullable:
            raise SchemaError(f"{table.name}.{column.name} may not be null")
        if column.choices:
            for stray in set(values.unique().to_pylist()) - {*column.choices, None}:
                raise SchemaError(f"{table.name}.{column.name} may not be {stray!r}")
    if table.key and 1 < rows.num_rows <= MAX_ROWS_FOR_KEY_CHECK and _repeats_a_key(table, rows):
        raise SchemaError(f"two rows of {table.name} have the same {', '.join(table.key)}")


def _repeats_a_key(table: Table, rows: pa.Table) -> bool:
    keys = [_sortable(rows[name].combine_chunks()) for name in table.key]
    if _is_strictly_ordered(keys):
        return False
    order = np.lexsort(keys)
    return bool(np.all([key[order[1:]] == key[order[:-1]] for key in keys], axis=0).any())


def _is_strictly_ordered(keys: Sequence[Any]) -> bool:
    """Whether the keys only rise or only fall. Then none repeats, and no sort is needed."""
    rises = falls = np.zeros(len(keys[0]) - 1, bool)
    for key in reversed(keys):
        ties = key[1:] == key[:-1]
        rises = (key[1:] > key[:-1]) | (ties & rises)
        falls = (key[1:] < key[:-1]) | (ties & falls)
    return bool(rises.all() or falls.all())


def _sortable(values: pa.Array) -> Any:
    if pa.types.is_integer(values.type) and not values.null_count:
        return values.to_numpy()
    if pa.types.is_list(values.type):
        values = lists_as_text(values)
    return values.dictionary_encode(null_encoding="encode").indices.to_numpy()


def writer_options(table: Table) -> dict[str, Any]:
    """The keywords for pyarrow's Parquet writers."""
    deltas = [column.name for column in table.columns if column.delta]
    return {
        "compression": "zstd",
        "use_dictionary": [c.name for c in table.columns if c.type == "string"],
        "column_encoding": dict.fromkeys(deltas, "DELTA_BINARY_PACKED") or None,
    }


def pandas_hints(table: Table) -> dict[str, str]:
    """Metadata that keeps pandas from rounding an integer column with nulls to floats."""
    hints = []
    for column in table.columns:
        if column.nullable and column.type.startswith(("int", "uint", "bool")):
            exact = column.type.replace("uint", "UInt").replace("int", "Int")
            types = {"pandas_type": column.type, "numpy_type": exact.replace("bool", "boolean")}
            hints.append(
                {"name": column.name, "field_name": column.name, **types, "metadata": None}
            )
    return {"pandas": json.dumps({"index_columns": [], "columns": hints})} if hints else {}


class TableWriter:
    """Takes rows in pieces of any size. The file's bytes do not depend on where they are cut."""

    def __init__(self, file: NewFile, table: Table) -> None:
        self._file, self._table = file, table
        schema = table.arrow_schema().with_metadata(pandas_hints(table))
        self._writer = pq.ParquetWriter(file, schema, **writer_options(table))
        self._content = ContentHash(schema.names)
        self._waiting: list[pa.Table] = []

    def add(self, rows: pa.Table) -> None:
        self._waiting.append(rows)
        if (count := sum(rows.num_rows for rows in self._waiting)) > _GROUP_ROWS:
            waiting, whole = (
                pa.concat_tables(self._waiting),
                (count - 1) // _GROUP_ROWS * _GROUP_ROWS,
            )
            self._write(waiting.slice(0, whole))
            self._waiting = [waiting.slice(whole)]

    def _write(self, rows: pa.Table) -> None:
        check_rows(self._table, rows)
        self._writer.write_table(rows.combine_chunks(), _GROUP_ROWS)
        self._content.add(rows)

    def close(self) -> StoredFile:
        self._write(pa.concat_tables(self._waiting))
        self._writer.close()
        return self._file.stored(self._content.rows, self._content.hexdigest())


def write_parquet(location: Location, path: str, table: Table, rows: pa.Table) -> StoredFile:
    with new_file(location, path) as file:
        writer = TableWriter(file, table)
        writer.add(rows)
        return writer.close()
