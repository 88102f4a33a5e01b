"""A user's file of positions: one a line, or a CSV file with a column of them."""

import csv
from collections.abc import Iterator
from pathlib import Path

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import read_text, tidy
from cgtatlas.sylver.notation import read_position
from cgtatlas.sylver.position import Position

HEADINGS = ("generators", "position", "positions", "gaps")
_DELIMITERS = ",;\t|"
_MOST_REPORTED = 5


def read_positions(path: Path) -> list[tuple[Position, str]]:
    """Each with its text, in the file's order. Bad lines are refused together, by number."""
    lines = read_text(path).split("\n")
    positions, faults = [], []
    try:
        for number, cell, heading in _cells(lines):
            try:
                positions.append((_position_in(cell, heading), str(cell).strip()))
            except InputError as error:
                faults.append(f"line {number}: {error}")
    except csv.Error as error:
        raise InputError(f"{path} cannot be read as CSV: {error}") from None
    if faults:
        unlisted = len(faults) - _MOST_REPORTED
        more = f"; and {unlisted:,} more bad lines" if unlisted > 0 else ""
        raise InputError(f"{path}, {'; '.join(faults[:_MOST_REPORTED])}{more}")
    if not positions:
        raise InputError(f"{path} holds no positions")
    return positions


def _position_in(cell: str | None, heading: str) -> Position:
    if cell is None:
        raise InputError("it has more cells than the header; put the position in quotes")
    return read_position(cell, as_gaps=heading == "gaps")


def _is_blank(line: str) -> bool:
    return not tidy(line.partition("#")[0]).strip(f'{_DELIMITERS}" ')


def _cells(lines: list[str]) -> Iterator[tuple[int, str | None, str]]:
    """Each position's line number and text, and its column's heading."""
    start, delimiter, names = _header(lines)
    heading = next((name for name in HEADINGS if name in names), "")
    if len(names) <= 1:
        for number, line in enumerate(lines[start:], start + 1):
            if not _is_blank(line):
                yield number, line.partition("#")[0].replace('"', ""), heading
        return
    column = names.index(heading)
    rows = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True)
    for row in rows:
        is_comment = len(row) != len(names) and _is_blank("".join(row))
        if is_comment or not any(_names(row)) or _names(row) == names:
            continue
        cell = row[column] if column < len(row) else ""
        yield start + rows.line_num, None if "".join(row[len(names) :]).strip() else cell, heading


def _names(row: list[str]) -> list[str]:
    return [tidy(cell).lower() for cell in row]


def _header(lines: list[str]) -> tuple[int, str, list[str]]:
    """The count of lines up to the header, which may follow a title, its delimiter and names."""
    for number, line in enumerate(lines, 1):
        # A column of row numbers is often headed by a bare #.
        if _is_blank(line) and not line.startswith(("#,", "#;", "#\t")):
            continue
        for delimiter in _DELIMITERS:
            names = _names(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
            if set(names) & set(HEADINGS):
                return number, delimiter, names
        if not any(map(str.isalpha, line.partition("#")[0])):
            break
    return 0, "", []
