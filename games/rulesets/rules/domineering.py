"""Domineering: Left covers two free cells, one above the other, and Right two side by side."""

from cgtatlas.rulesets import grid
from cgtatlas.rulesets.domineering_search import decompose_texts
from cgtatlas.rulesets.notation import read_grid
from cgtatlas.rulesets.ruleset import Ruleset


def read(text: str) -> str:
    return read_grid(text, {".": "·□_", "#": "x■"}, lambda diagonal: ".")


def moves(board: str) -> tuple[list[str], list[str]]:
    left, right = (
        [grid.replaced(board, at, at + step, "##") for at in grid.neighbours(board, step, "..")]
        for step in (grid.stride(board), 1)
    )
    return left, right


def components(board: str) -> list[str]:
    return [min(grid.reflections(region)) for region in grid.regions(board, "#")]


RULESET = Ruleset("domineering", read, moves, components, search=decompose_texts)
