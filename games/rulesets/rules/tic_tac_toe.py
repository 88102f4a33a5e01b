"""Tic-tac-toe, in which either player may move next. Left has the x, and loses a draw."""

import re

from cgtatlas.rulesets import grid
from cgtatlas.rulesets.notation import read_grid
from cgtatlas.rulesets.ruleset import Ruleset

# With the bars, neighbours in a line are 1, 3, 4 or 5 places apart.
_LINES = {
    mark: re.compile("|".join((f".{{{gap}}}").join(mark * 3) for gap in (0, 2, 3, 4)))
    for mark in "xo"
}


def read(text: str) -> str:
    board = read_grid(text, {"x": "", "o": "0", ".": "·□_-"}, lambda diagonal: ".")
    board = (
        f"{board[:3]}|{board[3:6]}|{board[6:]}"
        if len(board) == 9 == grid.stride(board) - 1
        else board
    )
    if (len(board), grid.stride(board)) != (11, 4):
        raise ValueError("the board is 3x3")
    if all(line.search(board) for line in _LINES.values()):
        raise ValueError("both players have three in a row")
    return board


def moves(board: str) -> tuple[list[str], list[str]]:
    free = [place for place, cell in enumerate(board) if cell == "."]
    left, right = ([board[:at] + mark + board[at + 1 :] for at in free] for mark in "xo")
    return left, right


def winner(board: str) -> str | None:
    if _LINES["x"].search(board):
        return "L"
    return "R" if _LINES["o"].search(board) or "." not in board else None


RULESET = Ruleset(
    "tic_tac_toe",
    read,
    moves,
    components=lambda board: [min(grid.symmetries(board))],
    winner=winner,
    start="3x3",
)
