"""Toads and Frogs. Left's toads go to the right, and Right's frogs to the left.

Each steps into a free cell, or jumps over one of the other kind into it. A `|` divides lanes.
"""

import re

from cgtatlas.rulesets.notation import read_rows, read_size
from cgtatlas.rulesets.ruleset import Ruleset

# Nothing can enter or pass two toads that face two frogs. An end of the lane is such a wall too.
_WALL = re.compile(r"tt+ff+|tt+f?(?:$|\|)|t(?:$|\|)|(?:^|\|)(?:t?ff+|f)|\|")


def read(text: str) -> str:
    if read_size(text):
        raise ValueError("write its cells, as in ttt..fff")
    return "|".join(read_rows(text, {"t": "", "f": "", ".": "·□_"}))


def _after(board: str, changes: dict[str, str]) -> list[str]:
    return [
        board[: match.start()] + changes[match[0]] + board[match.end() :]
        for match in re.finditer("|".join(map(re.escape, changes)), board)
    ]


def moves(board: str) -> tuple[list[str], list[str]]:
    return _after(board, {"t.": ".t", "tf.": ".ft"}), _after(board, {".f": "f.", ".tf": "ft."})


def components(board: str) -> list[str]:
    return [lane for lane in _WALL.split(board) if "." in lane and lane.strip(".")]


RULESET = Ruleset("toads_and_frogs", read, moves, components)
