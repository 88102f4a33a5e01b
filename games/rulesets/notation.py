"""Boards as people type them, here and in CGSuite and cgt-py."""

import re
import unicodedata
from collections.abc import Callable, Mapping

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import quoted, tidy
from cgtatlas.rulesets.ruleset import Position, Ruleset, spelling

MAX_CELLS = 1_024
_MAX_TEXT = 100_000
_QUOTES = "\"'“”‘’"
# As in game.grid.Domineering("..|..").CanonicalForm, or Domineering.Position(Grid.Empty(2, 3)).
_CALL = re.compile(r"(?s)(?:\w+\.)*?(\w+)(?:\.Position)?\s*\((.+?)\)(?:\.\w+(?:\(\))?)*\s*;?")
_GRID = re.compile(r"(?:Grid(?:\.Empty)?\s*\()?\s*(\d+)\s*,\s*(\d+)\s*\)?")
_SIZE = re.compile(r"(?i)([0-9]{1,9})\s*(?:[x×*]|by)\s*([0-9]{1,9})")


def read_position(ruleset: Ruleset, text: str) -> Position:
    if len(text) > _MAX_TEXT:
        raise InputError(f"a position may have at most {_MAX_TEXT:,} characters")
    plain = "\n".join(map(tidy, text.splitlines())).strip()
    if call := _CALL.fullmatch(plain):
        name, argument = call[1], call[2].strip()
        if spelling(name) == spelling(ruleset.name):
            size = _GRID.fullmatch(argument)
            plain = f"{size[1]}x{size[2]}" if size else argument
        elif argument.startswith((*_QUOTES, "Grid")):
            raise InputError(f"that is a position of {quoted(name)}, not of {ruleset.name}")
    plain = plain.strip(_QUOTES).strip() or ruleset.start
    if not plain:
        raise InputError(f"give a position of {ruleset.name}")
    try:
        return ruleset.read(plain)
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"{quoted(text)} is no position of {ruleset.name}: {error}") from None


def read_size(text: str) -> tuple[int, int] | None:
    """Rows and columns, if the text is a size such as 4x5."""
    size = _SIZE.fullmatch(text)
    if size and not (int(size[1]) and int(size[2])):
        raise InputError(f"a board has at least one row and one column, not {quoted(text)}")
    return (int(size[1]), int(size[2])) if size else None


def read_rows(text: str, signs: Mapping[str, str]) -> list[str]:
    """`signs` gives each kind of cell with its other spellings."""
    # This also undoes an editor's change of three dots into an ellipsis.
    plain = unicodedata.normalize("NFKC", text).lower()
    rows = plain.split("\n") if "\n" in plain else re.split("[|/]", plain)
    rows = [*filter(None, (re.sub(r"[ |/]", "", row) for row in rows))]
    meanings = {sign: cell for cell, others in signs.items() for sign in cell + others}
    for sign in "".join(rows):
        if sign not in meanings:
            cells = " ".join(signs)
            raise InputError(f"{quoted(sign)} is no cell: write {cells} with | between rows")
    _check_cells(sum(map(len, rows)))
    return [row.translate(str.maketrans(meanings)) for row in rows]


def read_grid(text: str, signs: Mapping[str, str], start: Callable[[int], str]) -> str:
    """Rows with `|` between them. For a size, `start` gives a cell from its row plus its column."""
    if size := read_size(text):
        rows, columns = size
        _check_cells(rows * columns)
        return "|".join("".join(start(r + c) for c in range(columns)) for r in range(rows))
    # Words are rows, unless something else divides the rows or each word is one cell.
    if not re.search(r"[|/\n]", text) and re.search(r"\S\S|…", text):
        text = text.replace(" ", "|")
    grid = read_rows(text, signs)
    for number, row in enumerate(grid, 1):
        if len(row) != len(grid[0]):
            raise InputError(f"row {number} has {len(row)} cells, and row 1 has {len(grid[0])}")
    return "|".join(grid)


def _check_cells(count: int) -> None:
    if not 1 <= count <= MAX_CELLS:
        raise InputError(f"a board has from 1 to {MAX_CELLS:,} cells, not {count:,}")
