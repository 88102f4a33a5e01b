"""Rows as an Excel workbook, in which a spreadsheet leaves `1/2` and `0.60` as they are."""

import math
from collections.abc import Iterable
from typing import Any, BinaryIO

import pyarrow as pa
import xlsxwriter

from cgtatlas.base.advance import Advance
from cgtatlas.base.errors import InputError
from cgtatlas.base.temporary import temporary_folder
from cgtatlas.store.spreadsheet import list_text

MAX_ROWS = 2**20 - 1
_MAX_TEXT = 32_767
_EXACT_BELOW = 10**15


def write_xlsx(
    name: str, pieces: Iterable[pa.Table], file: BinaryIO, total: int, advance: Advance
) -> None:
    """Lists are JSON. An integer that a spreadsheet would round is text."""
    if total > MAX_ROWS:
        raise InputError(
            f"a sheet holds {MAX_ROWS:,} rows, and this has more; use --where or --limit, or CSV"
        )
    with temporary_folder("xlsx") as scratch:
        book = xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": scratch})
        sheet, line = book.add_worksheet(name[:31]), 0
        formats = book.add_format({"num_format": "@"}), book.add_format({"num_format": "0"})
        for rows in pieces:
            if not line:
                sheet.write_row(0, 0, rows.column_names, book.add_format({"bold": True}))
                sheet.set_column(0, rows.num_columns - 1, 17)
                sheet.freeze_panes(1, 0)
                line = 1
            for row in rows.to_pylist():
                for place, (column, value) in enumerate(row.items()):
                    _write_cell(sheet, (line, place), column, value, *formats)
                line += 1
                if line % 10_000 == 0:
                    advance("rows", line, total)
        book.close()


def _write_cell(
    sheet: Any, cell: tuple[int, int], column: str, value: Any, as_text: Any, as_whole: Any
) -> None:
    if isinstance(value, bool):
        sheet.write_boolean(*cell, value)
    elif isinstance(value, int) and abs(value) < _EXACT_BELOW:
        sheet.write_number(*cell, value, as_whole)
    elif isinstance(value, float) and math.isfinite(value):
        sheet.write_number(*cell, value)
    elif value is not None:
        text = value.hex() if isinstance(value, bytes) else value
        text = list_text(text) if isinstance(text, list) else str(text)
        if len(text) > _MAX_TEXT:
            raise InputError(
                f"a cell holds {_MAX_TEXT:,} characters, and {column} has {len(text):,} in row "
                f"{cell[0]:,}; leave it out with --columns, or use CSV"
            )
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would take this for its own markup, unless it comes in pieces.
            sheet.write_rich_string(*cell, text[0], text[1], text[2:], as_text)
        else:
            sheet.write_string(*cell, text, as_text)
