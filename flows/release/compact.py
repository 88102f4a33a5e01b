"""A table's many parts as one Parquet file."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from cgtatlas.schemas.table import Table
from cgtatlas.store.parquet import pandas_hints, writer_options
from cgtatlas.store.part import unpacked_bytes

GROUP_ROWS = 2**20
GROUP_BYTES = 64 * 2**20


def described_schema(table: Table) -> pa.Schema:
    fields = [
        field.with_metadata({"description": column.description})
        for field, column in zip(table.arrow_schema(), table.columns, strict=True)
    ]
    metadata = {"description": table.description, "key": json.dumps(table.key)}
    return pa.schema(fields, metadata | pandas_hints(table))


def _row_groups(pieces: Iterable[pa.Table]) -> Iterator[pa.Table]:
    held: list[pa.Table] = []
    rows = size = 0
    for piece in pieces:
        held.append(piece)
        rows, size = rows + piece.num_rows, size + piece.nbytes
        if rows >= GROUP_ROWS or size >= GROUP_BYTES:
            yield pa.concat_tables(held)
            held, rows, size = [], 0, 0
    if rows:
        yield pa.concat_tables(held)


def compact(table: Table, pieces: Iterable[pa.Table], target: Path) -> int:
    """Holds one row group in memory at a time. Returns a bound on what the file unpacks to."""
    schema, size = described_schema(table), 0
    with pq.ParquetWriter(target, schema, **writer_options(table)) as writer:
        for group in _row_groups(pieces):
            writer.write_table(group.combine_chunks().cast(schema), group.num_rows)
            size += group.nbytes
    # A reader goes by the footer first, and then by the rows.
    return size + unpacked_bytes(pq.read_metadata(target))
