"""Boards as text, such as `..#|...`. The bars keep one row's cells from touching the next row's."""

import re
from collections.abc import Iterator


def stride(board: str) -> int:
    """From a cell to the one below it."""
    return board.find("|") + 1 or len(board) + 1


def replaced(board: str, first: int, second: int, cells: str) -> str:
    """With two cells changed, of which the first comes first."""
    return board[:first] + cells[0] + board[first + 1 : second] + cells[1] + board[second + 1 :]


def neighbours(board: str, step: int, cells: str) -> list[int]:
    """Each place at which these two cells stand, `step` apart."""
    pairs = enumerate(zip(board, board[step:], strict=False))
    return [place for place, (one, other) in pairs if one == cells[0] and other == cells[1]]


def reflections(board: str) -> list[str]:
    upside_down = "|".join(board.split("|")[::-1])
    return [board, board[::-1], upside_down, upside_down[::-1]]


def symmetries(board: str) -> list[str]:
    transposed = "|".join(map("".join, zip(*board.split("|"), strict=True)))
    return reflections(board) + reflections(transposed)


def regions(board: str, blank: str) -> Iterator[str]:
    """Each connected group of two or more cells that are not blank, on the least board."""
    step = stride(board)
    rest = {match.start() for match in re.finditer(f"[^{blank}|]", board)}
    while rest:
        region = [rest.pop()]
        for place in region:
            for neighbour in (place - 1, place + 1, place - step, place + step):
                if neighbour in rest:
                    rest.remove(neighbour)
                    region.append(neighbour)
        if len(region) > 1:
            columns = [place % step for place in region]
            top, left = min(region) // step, min(columns)
            height, width = max(region) // step + 1 - top, max(columns) + 1 - left
            cells = ([blank] * width + ["|"]) * height
            for place, column in zip(region, columns, strict=True):
                cells[(place // step - top) * (width + 1) + column - left] = board[place]
            yield "".join(cells[:-1])
