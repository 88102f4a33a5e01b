"""A user's file of positions: one a line, or a table with a column of them."""

import re

from cgtatlas.base.errors import InputError
from cgtatlas.base.item_file import ItemFile, Row
from cgtatlas.base.user_input import quoted
from cgtatlas.sylver.notation import read_position
from cgtatlas.sylver.position import Position

_OUTCOME = re.compile(r"(?i)(?<![\s,;:])[\s,;:]+(?:[PN](?:-position)?|unknown)(?![\w-]).*")
"""Lists that people keep often give each position's outcome after it."""


def _position_in(row: Row) -> Position:
    text = "\t".join(row.cells)
    if not text.replace(" ", "").isdigit():
        text = _OUTCOME.sub("", text)
        cells = text.split("\t")
        # A spreadsheet may hold one generator in each cell.
        if len(cells) > 1 and not all(cell.strip().isdigit() for cell in cells):
            raise InputError(
                f"{quoted(' | '.join(cells))} has several columns; add a header line that names"
                " each, one of them generators"
            )
    return read_position(text, as_gaps=row.heading == "gaps")


POSITION_FILE = ItemFile("positions", ("generators", "position", "positions", "gaps"), _position_in)
