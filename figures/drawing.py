"""What a figure's function returns. A plugin can import this without loading matplotlib."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

IMAGE_KINDS = ("svg", "png", "pdf")
FILE_KINDS = (*IMAGE_KINDS, "csv", "txt")


@dataclass(frozen=True)
class Drawing:
    """A matplotlib figure, with its words and its data."""

    figure: Figure
    caption: str
    """What the data show."""
    alt: str
    """What the picture looks like, for a reader who cannot see it. Themes change its colours."""
    data: pd.DataFrame | Mapping[str, Iterable[Any]]
    """What was plotted, by column."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """The meaning of each column that is not one of a table that was read."""


def canvas(height: float = 4.0) -> tuple[Figure, Axes]:
    """A figure with one pair of axes, in the theme's style. It loads matplotlib when called."""
    from cgtatlas.figures import style

    return style.canvas(height)
