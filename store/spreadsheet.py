"""Rows as CSV or JSON, with every number exact and every text left as text."""

import csv
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from types import SimpleNamespace
from typing import Any, TextIO

import pyarrow as pa
import pyarrow.compute as pc

_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")
# A negative number or game value, such as -1/2* or +-1, can call nothing and refer to nothing.
_MATHEMATICS = re.compile(r"[-+][-+0-9./*^v{}|,() ]*")


def _plain(value: Any) -> Any:
    return value.hex() if isinstance(value, bytes) else value


def list_text(value: Any) -> str:
    return json.dumps(value, default=_plain, ensure_ascii=False)


def _cell(value: Any) -> Any:
    if isinstance(value, list | bool):
        return list_text(value)
    is_formula = isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_SIGNS)
    return f"'{value}" if is_formula and not _MATHEMATICS.fullmatch(value) else _plain(value)


def _cells(column: pa.ChunkedArray) -> Iterable[Any]:
    kind = column.type
    is_integers = pa.types.is_list(kind) and pa.types.is_integer(kind.value_type)
    if is_integers and not pc.list_flatten(column).null_count:
        # The same text as `list_text` gives, many times sooner.
        items = pc.binary_join(column.cast(pa.list_(pa.string())), ", ")
        return list(pc.binary_join_element_wise("[", items, "]", "").to_pylist())
    values: list[Any] = column.to_pylist()
    return values if pa.types.is_integer(kind) else map(_cell, values)


def write_csv(pieces: Iterable[pa.Table], file: TextIO) -> None:
    """Lists are JSON. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    writer = csv.writer(file, lineterminator="\n")
    for index, rows in enumerate(pieces):
        if index == 0:
            writer.writerow(rows.column_names)
        writer.writerows(zip(*map(_cells, rows.columns), strict=True))


def csv_lines(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> list[str]:
    """The heading and then each row, as `write_csv` writes them."""
    lines: list[str] = []
    writer = csv.writer(SimpleNamespace(write=lines.append), lineterminator="\n")
    writer.writerows([columns, *([_cell(row[name]) for name in columns] for row in rows)])
    return lines


def write_json(pieces: Iterable[pa.Table], file: TextIO) -> None:
    """An array of objects, one a line."""
    separator = "\n"
    file.write("[")
    for rows in pieces:
        for row in rows.to_pylist():
            file.write(separator + json.dumps(row, default=_plain))
            separator = ",\n"
    file.write("\n]\n")
