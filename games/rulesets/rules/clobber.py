"""Clobber: a stone moves onto an enemy stone next to it, which is removed. Left has the x."""

from cgtatlas.rulesets import grid
from cgtatlas.rulesets.notation import read_grid
from cgtatlas.rulesets.ruleset import Ruleset


def read(text: str) -> str:
    return read_grid(
        text, {"x": "lb●", "o": "rw○", ".": "·□_"}, lambda diagonal: "xo"[diagonal % 2]
    )


def moves(board: str) -> tuple[list[str], list[str]]:
    left, right = [], []
    for step in (1, grid.stride(board)):
        for pair, after_left, after_right in (("xo", ".x", "o."), ("ox", "x.", ".o")):
            for at in grid.neighbours(board, step, pair):
                left.append(grid.replaced(board, at, at + step, after_left))
                right.append(grid.replaced(board, at, at + step, after_right))
    return left, right


def components(board: str) -> list[str]:
    regions = grid.regions(board, ".")
    return [min(grid.symmetries(region)) for region in regions if "x" in region and "o" in region]


RULESET = Ruleset("clobber", read, moves, components)
