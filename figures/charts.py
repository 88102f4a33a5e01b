"""The marks that many figures share, each in the theme's style."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba_array
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from cgtatlas.figures import style

_HATCHES = ("", "////", "", "....")
_CENTRED: dict[str, Any] = {
    "ha": "center",
    "va": "center_baseline",
    "in_layout": False,
    "zorder": 4,
}
_CORNERS = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])


def labels(
    axes: Axes, x: ArrayLike, y: ArrayLike, texts: Iterable[object], on: Any = None, **look: Any
) -> None:
    """A text centred on each point, which can be read `on` one colour, or on one each."""
    words = [str(text) for text in texts]
    look = {**_CENTRED, **look, "size": style.pt(look.get("size", 9))}
    xs, ys = (np.broadcast_to(np.ravel(side), len(words)) for side in (x, y))
    fills = np.broadcast_to(to_rgba_array(style.PAPER if on is None else on), (len(words), 4))
    inks = {fill: style.ink_on(fill) for fill in set(map(tuple, fills))}
    for a, b, word, fill in zip(xs, ys, words, fills, strict=True):
        if word.strip():
            axes.text(a, b, word, {"color": inks[tuple(fill)]}, **look)


def key(axes: Axes, colours: Mapping[str, str]) -> None:
    """Add colours to the legend, by their labels."""
    for label, colour in colours.items():
        nowhere = Rectangle((np.nan, np.nan), 0, 0, fc=colour, ec=style.MUTED, lw=0.4, label=label)
        axes.add_artist(nowhere).set_in_layout(False)


def lines(
    axes: Axes, series: Mapping[str, Any], colours: Sequence[str] = style.SERIES, **look: Any
) -> None:
    """A line with markers of its own for each pandas series, against its index."""
    for (label, values), colour, marker, dashes in zip(
        series.items(), colours, style.MARKERS, style.DASHES, strict=False
    ):
        look |= {"ls": dashes, "mec": style.INK, "mew": 0.5} if _has_patterns() else {}
        axes.plot(values, color=colour, marker=marker, label=label, clip_on=False, **look)
    axes.grid(axis="y")


def _has_patterns() -> bool:
    return style.current_theme.get().patterns


def stacked(
    axes: Axes, layers: Mapping[str, Any], colours: Sequence[str], thickness: float = 0.8
) -> None:
    """Bars of pandas series, one on top of another. Texts for an index make them horizontal."""
    base = 0 * next(iter(layers.values()))
    for (label, values), colour, hatch in zip(
        layers.items(), colours, cycle(_HATCHES), strict=False
    ):
        look: dict[str, Any] = {
            "hatch": hatch * _has_patterns(),
            "hatchcolor": style.ink_on(colour),
        }
        draw = axes.barh if isinstance(values.index[0], str) else axes.bar
        if (shown := values > 0).any():
            bars = values.index[shown], values[shown], thickness, base[shown]
            draw(*bars, color=colour, label=label, **look)
        base = base + values


def ranked(axes: Axes, values: Any, texts: Iterable[str], colours: Any = style.PRIMARY) -> None:
    """A horizontal bar for each name in a pandas series, from the top, with a text at its end."""
    places, lengths = range(len(values)), values.astype(float)
    axes.bar_label(
        axes.barh(places, lengths, color=colours), list(texts), padding=3, size=style.pt(9)
    )
    axes.set_yticks(places, list(values.index))
    axes.set(xlim=(0, 1.25 * lengths.max() or 1), ylim=(len(values) - 0.5, -0.5), xticks=[])
    axes.spines["bottom"].set_visible(False)


def tiles(
    axes: Axes, x: ArrayLike, y: ArrayLike, fills: Any, size: ArrayLike = 0.94, **look: Any
) -> None:
    """A box centred on each point."""
    centres = np.column_stack(np.broadcast_arrays(np.ravel(x), np.ravel(y)))
    boxes = list(centres[:, None] + _CORNERS * np.asarray(size))
    axes.add_collection(PolyCollection(boxes, **{"fc": fills, "lw": 0, "zorder": 2.5} | look))


def table(axes: Axes, fills: Any, texts: ArrayLike, size: float = 9, **settings: Any) -> None:
    """Tiles in rows from the top, with a text in each. Cell (row, column) is at (column, row)."""
    words = np.asarray(texts)
    y, x = np.indices(words.shape)
    colours = np.reshape(fills, (words.size, -1)) if np.ndim(fills) == 3 else list(np.ravel(fills))
    tiles(axes, x, y, colours)
    labels(axes, x, y, words.flat, on=colours, size=size)
    rows, columns = words.shape
    style.bare(axes, **{"xlim": (-0.5, columns - 0.5), "ylim": (rows - 0.5, -0.5)} | settings)
