"""Grundy sequences as rows of numbered squares."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from cgtatlas.figures import charts, style


def paint_values(axes: Axes, values: NDArray[np.int64], **settings: Any) -> None:
    """A value below 0 leaves its square empty."""
    shades = style.ramp()(np.ma.masked_less(values, 0) / max(4, values.max()))
    charts.table(axes, shades, np.where(values < 0, "", values.astype(str)), 8, **settings)
