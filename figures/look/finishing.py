"""What every figure gets once it is drawn: its size, whole ticks, a legend and a layout."""

import warnings
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import AutoLocator, MaxNLocator, ScalarFormatter, StrMethodFormatter

from cgtatlas.figures.look.size import Size


def finish(figure: Figure, size: Size | None) -> None:
    if size:
        figure.set_size_inches(size.of(*figure.get_size_inches()))
    FigureCanvasAgg(figure)
    for axes in figure.axes:
        _whole_ticks(axes)
    if not (figure.legends or any(axes.get_legend() for axes in figure.axes)):
        _legend_below(figure)
    if engine := figure.get_layout_engine():
        # Where there is no room for a layout, `fitting.py` finds the text in a heap.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            engine.execute(figure)
        # Left in place, the engine would lay the figure out again for every format.
        figure.set_layout_engine(None)


def _whole_ticks(axes: Axes) -> None:
    """On each axis that has the default ticks, and is long or has only integers on it."""
    for side, axis in enumerate((axes.xaxis, axes.yaxis)):
        if type(axis.get_major_locator()) is not AutoLocator:
            continue
        kinds = {np.asarray(line.get_data()[side]).dtype.kind for line in axes.lines}
        low, high = axes.get_ylim() if side else axes.get_xlim()
        if 3 <= abs(high - low) < 1e12 or (kinds and kinds <= {"i", "u"}):
            steps = [1, 2, 5, 10]
            axis.set_major_locator(MaxNLocator("auto", steps=steps, integer=True, min_n_ticks=1))
            if type(axis.get_major_formatter()) is ScalarFormatter:
                axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))


def _legend_below(figure: Figure) -> None:
    """Of all that has a label, in as few rows as fit. It covers nothing."""
    keys = {
        label: handle
        for axes in figure.axes
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    place: Any = "outside lower center" if figure.get_constrained_layout() else "lower center"
    for rows in range(1, len(keys) + 1):
        legend = figure.legend(
            list(keys.values()), list(keys), loc=place, ncols=-(-len(keys) // rows)
        )
        if rows == len(keys) or legend.get_window_extent().width < 0.98 * figure.bbox.width:
            return
        legend.remove()
