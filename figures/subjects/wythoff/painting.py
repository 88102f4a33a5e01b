"""The queen's board."""

from collections.abc import Iterable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap

from cgtatlas.figures import charts, style


def paint_board(axes: Axes, side: int, cold: Iterable[Sequence[int]]) -> None:
    """A chequered corner with its cold squares marked."""
    squares = np.indices((side, side)).sum(axis=0) % 2
    for a, b in cold:
        squares[b, a] = 2
    colours = ListedColormap([style.PAPER, style.WASH, style.OUTCOME["P"]])
    axes.imshow(squares, cmap=colours, vmin=0, vmax=2, origin="lower")
    charts.key(axes, {"cold square": style.OUTCOME["P"]})
    span = -0.5, side - 0.5
    axes.set(xlim=span, ylim=span, xlabel="first heap", ylabel="second heap")
    axes.spines[:].set(visible=True, color=style.FAINT)
