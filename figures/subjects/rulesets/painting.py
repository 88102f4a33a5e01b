"""Boards and thermographs."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

import numpy as np
from matplotlib.axes import Axes

from cgtatlas.figures import charts, style

Corners = Sequence[tuple[Fraction, Fraction]]
"""Of a wall, each as its tax and its stop."""


def paint_cells(axes: Axes, board: str, left: float = 0, top: float = 0, side: float = 1) -> None:
    """Rows go downwards from `top`, on axes whose y grows downwards."""
    cells = [(c, r, cell) for r, row in enumerate(board.split("|")) for c, cell in enumerate(row)]
    columns, rows, kinds = zip(*cells, strict=True)
    x, y = left + side * (np.array(columns) + 0.5), top + side * (np.array(rows) + 0.5)
    fills = [style.MUTED if kind == "#" else style.WASH for kind in kinds]
    charts.tiles(axes, x, y, fills, 0.92 * side)


def _ticks(numbers: Iterable[Fraction], span: float) -> tuple[list[float], list[str]]:
    """In order of importance, leaving out any that would crowd an earlier one."""
    kept: list[Fraction] = []
    for number in numbers:
        if all(abs(number - other) > span / 6 for other in kept):
            kept.append(number)
    return [*map(float, kept)], [str(number).replace("-", "−") for number in kept]


def paint_thermograph(axes: Axes, left: Corners, right: Corners, top: float) -> None:
    """Greater values are to the left, as is the custom."""
    mean = left[-1][1]
    for corners, player, dashes in ((left, "Left", "-"), (right, "Right", "--")):
        taxes, stops = np.array([*corners, (top, mean)], float).T
        colour = style.OUTCOME[player[0]]
        axes.plot(stops, taxes, dashes, color=colour, label=f"{player}'s wall")
    high, low = float(left[0][1]), float(right[0][1])
    margin = max(0.25, (high - low) / 8)
    axes.set(xlim=(high + margin, low - margin), ylim=(0, top))
    axes.set_xticks(*_ticks([left[0][1], right[0][1], mean], 1.5 * (high - low + 2 * margin)))
    axes.set_yticks(*_ticks([max(left[-1][0], right[-1][0]), Fraction(0)], top))
