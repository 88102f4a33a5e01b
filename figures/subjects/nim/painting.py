"""Heaps as rows of binary digits."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from cgtatlas.figures import charts, style


def paint_columns(axes: Axes, rows: Sequence[tuple[str, int]], bits: range) -> None:
    """A named row for each number. The last, which is the nim-sum, is ruled off."""
    digits = np.array([[number >> bit & 1 for bit in reversed(bits)] for _, number in rows])
    fills = np.where(digits, style.PRIMARY, style.WASH)
    fills[-1] = np.where(digits[-1], style.HIGHLIGHT, style.WASH)
    charts.table(axes, fills, digits, aspect="equal")
    axes.axhline(len(rows) - 1.5, color=style.INK, zorder=3)
    axes.set_yticks(range(len(rows)), [name for name, _ in rows])
