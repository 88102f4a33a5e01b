"""A file of octal codes: a plain list, or a table with a column named `code`."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import read_text, tidy
from cgtatlas.octal.notation import read_codes

_HEADINGS = ("code", "codes", "octal code", "octal codes", "octal", "game", "games")


def read_code_file(path: Path) -> dict[str, str]:
    """As `read_codes` gives them."""
    text = read_text(path)
    try:
        column = _column(text)
    except csv.Error as error:
        raise InputError(f"{path} is neither a list nor a table: {error}") from None
    codes: dict[str, str] = {}
    for number, entry in column or enumerate(text.split("\n"), 1):
        try:
            codes |= read_codes(entry.partition("#")[0])
        except InputError as error:
            hint = "" if column or codes else " (a table needs a column named code)"
            raise InputError(f"{path}, line {number}: {error}{hint}") from None
    if not codes:
        raise InputError(f"{path} holds no codes")
    return codes


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    return ((reader.line_num, cells) for cells in reader)


def _heading(cell: str) -> str:
    return tidy(cell).lower().replace("_", " ").removeprefix("# ").rstrip(":")


def _column(text: str) -> list[tuple[int, str]] | None:
    """The lines and cells under the heading, if there is one."""
    for name in _HEADINGS:
        # The comma comes last, so that a lone column with decimal commas stays whole.
        for delimiter in ";\t|,":
            rows = _rows(text, delimiter)
            for number, cells in rows:
                if name in (headings := [_heading(cell) for cell in cells]):
                    return [(number, ""), *_cells(rows, headings.index(name), headings)]
    return None


def _cells(
    rows: Iterator[tuple[int, list[str]]], place: int, headings: list[str]
) -> Iterator[tuple[int, str]]:
    for number, cells in rows:
        if len(headings) == 1:
            yield number, " ".join(cells)
        elif any(cells[len(headings) :]) and not cells[0].startswith("#"):
            raise csv.Error(f"line {number} has more cells than the heading; quote any comma")
        elif place < len(cells) and not cells[0].startswith("#"):
            yield number, "" if _heading(cells[place]) == headings[place] else cells[place]
