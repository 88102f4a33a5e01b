"""A user's file of codes or positions: a plain list, or a table with a column of them."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import read_text, tidy

Item = TypeVar("Item")

_DELIMITERS = ";\t|,"
"""The comma comes last, so that a column with decimal commas stays whole."""
_NAME_HEADINGS = ("name", "names", "label", "id")
_LINES_BEFORE_A_HEADER = 100
_MOST_REPORTED, _MOST_COUNTED = 5, 1_000
_FENCE = re.compile(r"\s*(```|~~~)[^`]*")
_RULE = re.compile(r"[:|+\s]*[-=][-=:|+\s]*")
_BULLET = re.compile(r"\s*[-*•]\s+")
_MAY_HAVE_CELLS = re.compile(r'[\t;|"]')
_WIDE_GAP = re.compile(r" {2,}")


class Row(NamedTuple):
    """One line of a list, or one cell of a table's column."""

    line: int
    cells: list[str]
    """A line of a list may have several."""
    heading: str = ""
    name: str = ""
    fault: str = ""
    """Why it does not fit its header."""


@dataclass(frozen=True)
class ItemFile(Generic[Item]):
    what: str
    """The items, in the plural."""
    headings: Sequence[str]
    """What their column may be called, the likeliest first."""
    parse: Callable[[Row], Item]

    def read(self, path: Path) -> Iterator[tuple[Item, Row]]:
        """In the file's order. At the end, bad lines are refused together, by number."""
        lines = self._without_prose(read_text(path).split("\n"))
        faults, good, has_header = [], 0, False
        try:
            header = self._header(lines)
            has_header = header is not None
            for row in _table_rows(lines, header) if header else _list_rows(lines):
                try:
                    item = self._parsed(row)
                except InputError as error:
                    faults.append(f"line {row.line}: {error}")
                    if len(faults) == _MOST_COUNTED:
                        break
                else:
                    good += 1
                    yield item, row
        except csv.Error as error:
            raise InputError(f"{path} is neither a list nor a table: {error}") from None
        if faults:
            hint = f" (a table needs a column named {self.headings[0]})"
            raise InputError(f"{path}, {_summary(faults)}{'' if has_header or good else hint}")
        if not good:
            raise InputError(f"{path} holds no {self.what}")

    def _parsed(self, row: Row) -> Item:
        if row.fault:
            raise InputError(row.fault)
        return self.parse(row)

    def _is_item(self, line: str) -> bool:
        try:
            return bool([self.parse(row) for row in _list_rows([line])])
        except (InputError, csv.Error):
            return False

    def _without_prose(self, lines: list[str]) -> list[str]:
        """In Markdown, blank out what stands around the code fences or the table."""
        fences = [place for place, line in enumerate(lines) if "```" in line or "~~~" in line]
        fences = [place for place in fences if _FENCE.fullmatch(lines[place])]
        if fences:
            spans = zip(fences[::2], [*fences[1::2], len(lines)], strict=False)
            data = {place for start, stop in spans for place in range(start + 1, stop)}
        elif any("|" in line and _RULE.fullmatch(line) for line in lines[:_LINES_BEFORE_A_HEADER]):
            data = {place for place, line in enumerate(lines) if "|" in line}
        else:
            return lines
        return [line if i in data or self._is_item(line) else "" for i, line in enumerate(lines)]

    def _header(self, lines: list[str]) -> "_Header | None":
        """It may follow a title, which can have one of the headings in it too."""
        found: list[_Header] = []
        filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
        for number, line in islice(filled, _LINES_BEFORE_A_HEADER):
            if self._is_item(line):
                # Above a plain list, a line such as "# gaps, sorted" is only a comment.
                found = [header for header in found if not lines[header.line - 1].startswith("# ")]
                break
            found += filter(None, (self._as_header(number, line, d) for d in _DELIMITERS + " "))
        return min(
            found,
            key=lambda header: (len(header.names) == 1, self.headings.index(header.heading)),
            default=None,
        )

    def _as_header(self, number: int, line: str, delimiter: str) -> "_Header | None":
        has_outer_bars = delimiter == "|" and _has_outer_bars(line)
        names = _headings(next(_split([line], delimiter, has_outer_bars))[1])
        heading = next((heading for heading in self.headings if heading in names), None)
        # A number marks a title, as in "Positions, 2024".
        if heading is None or (delimiter == "," and any(map(str.isdigit, names))):
            return None
        return _Header(number, delimiter, has_outer_bars, names, heading)


class _Header(NamedTuple):
    line: int
    delimiter: str
    """A space stands for two or more, as in columns that are lined up."""
    has_outer_bars: bool
    names: list[str]
    heading: str


def _summary(faults: list[str]) -> str:
    unlisted = len(faults) - _MOST_REPORTED
    at_least = "at least " * (len(faults) == _MOST_COUNTED)
    more = [f"and {at_least}{unlisted:,} more bad lines"] * (unlisted > 0)
    return "; ".join([*faults[:_MOST_REPORTED], *more])


def _has_outer_bars(line: str) -> bool:
    return line.lstrip().startswith("|") and line.rstrip().endswith("|")


def _split(
    lines: Sequence[str], delimiter: str, strips_bars: bool
) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the count of lines to its end."""
    if delimiter == " ":
        lines, delimiter = [_WIDE_GAP.sub("\t", line.strip()) for line in lines], "\t"
    if strips_bars:
        lines = [line.strip()[1:-1] if _has_outer_bars(line) else line for line in lines]
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    return ((reader.line_num, cells) for cells in reader)


def _plain(cell: str) -> str:
    """Without Markdown's marks for code and bold."""
    return cell.strip().strip("`").removeprefix("**").removesuffix("**")


def _headings(cells: list[str]) -> list[str]:
    names = (_plain(tidy(cell)).lower().replace("_", " ") for cell in cells)
    return [name.removeprefix("# ").rstrip(":") for name in names]


def _is_blank(text: str) -> bool:
    return not tidy(text).strip(f'{_DELIMITERS}" ') or bool(_RULE.fullmatch(text))


def _list_rows(lines: Sequence[str], first: int = 1, heading: str = "") -> Iterator[Row]:
    for number, line in enumerate(lines, first):
        text = line.partition("#")[0]
        if not text[:1].isdigit():
            text = _plain(text[bullet.end() :] if (bullet := _BULLET.match(text)) else text)
            if _is_blank(text):
                continue
        if not _MAY_HAVE_CELLS.search(text):
            yield Row(number, [text], heading)
            continue
        delimiter = next(d for d in _DELIMITERS if d in text or d == ",")
        is_bracketed = text[0] in "{[(<⟨" and text.rstrip("; ")[-1] in "}])>⟩"
        cells = [text] if is_bracketed else next(_split([text], delimiter, False))[1]
        cells = [_plain(cell) for cell in cells if not _is_blank(cell)]
        yield Row(number, cells, heading)


def _table_rows(lines: list[str], header: _Header) -> Iterator[Row]:
    names, body = header.names, lines[header.line :]
    if len(names) == 1:
        rows = _list_rows(body, header.line + 1, header.heading)
        yield from (row for row in rows if _headings(row.cells) != names)
        return
    column = names.index(header.heading)
    name_column = next((names.index(name) for name in _NAME_HEADINGS if name in names), -1)
    for count, cells in _split(body, header.delimiter, header.has_outer_bars):
        joined = "".join(cells).strip()
        # A column of row numbers may hold #1, #2 and so on.
        is_comment = joined.startswith("#") and not (column and len(cells) == len(names))
        if is_comment or _is_blank(joined) or _RULE.fullmatch("|".join(cells)):
            continue
        line = header.line + count
        if header.delimiter == " " and len(cells) != len(names):
            raise csv.Error(f"line {line} does not have the columns of the header")
        if column >= len(cells):
            yield Row(line, [], fault="it has fewer cells than the header")
        elif "".join(cells[len(names) :]).strip():
            yield Row(line, [], fault="it has more cells than the header; quote any with a comma")
        elif _headings([cells[column]]) != [header.heading]:
            name = cells[name_column].strip() if name_column in range(len(cells)) else ""
            yield Row(line, [_plain(cells[column])], header.heading, name)
