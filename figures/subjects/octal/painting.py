"""A Grundy sequence as dots, for the site and for one game."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from cgtatlas.figures import style
from cgtatlas.octal.code import Code
from cgtatlas.octal.mask import Mask

Array = NDArray[Any]

MOST_DOTS = 2**16
COLUMNS = {
    "heap": "The size of a heap.",
    "grundy": "Its Grundy value.",
    "is_exception": "Whether the period, carried backwards, would give another value.",
    "is_rare": "Whether the value is rare under the game's mask.",
}


def _dots(axes: Axes, values: Array, is_marked: Array, plain: tuple[str, str], marked: str) -> None:
    size = style.pt(3.4 if len(values) <= 400 else 2.2 if len(values) <= 4000 else 1.1)
    kinds = (~is_marked, *plain, "o", size), (is_marked, marked, style.HIGHLIGHT, "D", 1.4 * size)
    for chosen, label, colour, marker, points in kinds:
        if len(heaps := np.flatnonzero(chosen)):
            look: dict[str, Any] = {"color": colour, "mew": 0, "rasterized": len(heaps) > 3000}
            axes.plot(heaps, values[heaps], marker, ms=points, **look)
            # The dots themselves may be too small for a legend.
            axes.plot(heaps[:0], heaps[:0], marker, color=colour, label=label)
    axes.set(xlabel="heap", ylabel="Grundy value")


def paint_period(axes: Axes, values: Array, preperiod: int, period: int, status: str) -> Array:
    """Marks one period, and returns which heaps differ from it. `values` holds all of it."""
    cycle = values[preperiod : preperiod + period]
    is_exception: Array = values != cycle[(np.arange(len(values)) - preperiod) % period]
    span = preperiod - 0.5, preperiod + period - 0.5
    axes.axvspan(*span, color=style.TINT, alpha=0.3, lw=0, label=f"first period ({status})")
    _dots(axes, values, is_exception, ("follows the period", style.TINT), "exception")
    return is_exception


def paint_rare(axes: Axes, values: Array, code: str, bits: int, has_parity: bool) -> Array:
    """Returns which heaps are rare."""
    by_value = Mask(bits, has_parity).rare_values(Code.of(code), int(values.max()) + 1)
    is_rare: Array = by_value[2 * values.astype(np.int64) + np.arange(len(values)) % 2]
    is_rare[0] = False
    _dots(axes, values, is_rare, ("common value", style.FAINT), "rare value")
    return is_rare
