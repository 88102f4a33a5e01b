"""The values born by day 2."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from numpy.typing import ArrayLike

from cgtatlas.figures import style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.labels import labels
from cgtatlas.figures.subjects.partizan.reading import born_by, day2_order, pretty
from cgtatlas.figures.tables import Tables

_CORNERS = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])


def _boxes(axes: Axes, centres: ArrayLike, size: tuple[float, float], colours: ArrayLike) -> None:
    corners = np.asarray(centres)[:, None] + _CORNERS * size
    axes.add_collection(PolyCollection(list(corners), fc=colours, ec=style.GREY, lw=0.5, zorder=3))


def by_richman(tables: Tables) -> Drawing:
    values = born_by(tables, 2)
    x, y = values.richman_decimal, values.groupby("richman").cumcount()
    figure, axes = style.canvas(height=3.9)
    colours = [style.SKY if is_small else style.PALE for is_small in values.is_infinitesimal]
    _boxes(axes, np.column_stack([x, y]), (0.115, 0.86), colours)
    labels(axes, x, y, map(pretty, values.canonical), size=9.5)
    ticks = values.drop_duplicates("richman")
    axes.set_xticks(ticks.richman_decimal, ticks.richman)
    axes.set(xlim=(0.05, 0.95), ylim=(-0.6, y.max() + 0.6), yticks=[])
    axes.set_xlabel("R: Right wins with more than this share of the money")
    axes.spines["left"].set_visible(False)
    style.legend_below(figure, {"0 or infinitesimal": style.SKY, "any other value": style.PALE})
    half = values[values.richman == "1/2"]
    caption = (
        f"The {len(values)} values have {len(ticks)} Richman values. Of the {len(half)} at 1/2, "
        f"{half.is_infinitesimal.sum()} are 0 or infinitesimal."
    )
    alt = f"Stacks of named values over {len(ticks)} fractions. The one over 1/2 has {len(half)}."
    data = values[["canonical", "richman", "first_bid", "outcome", "is_infinitesimal"]]
    return Drawing(figure, caption, alt, data)


def _places(below: np.ndarray, covers: np.ndarray) -> np.ndarray:
    """Levels by the longest chain. Within one, each value moves towards its neighbours."""
    levels = np.zeros(len(below), int)
    for value in np.argsort(below.sum(axis=0)):
        levels[value] = levels[below[:, value]].max(initial=-1) + 1
    linked, across = covers | covers.T, np.arange(len(below), dtype=float)
    for level in [*range(levels.max() + 1)] * 6:
        members = np.flatnonzero(levels == level)
        pull = linked[members] @ across / linked[members].sum(axis=1)
        across[members[np.argsort(pull, kind="stable")]] = (
            np.arange(len(members)) - (len(members) - 1) / 2
        )
    return np.column_stack([across, levels])


def lattice(tables: Tables) -> Drawing:
    values, pairs = born_by(tables, 2), day2_order(tables)
    below = np.zeros((len(values), len(values)), bool)
    below[pairs.lower_id, pairs.upper_id] = True
    covers = below & ~(below @ below)
    places, (lower, upper) = _places(below, covers), np.nonzero(covers)
    shares = values.richman_decimal.to_numpy()
    figure, axes = style.canvas(height=6.2)
    ends = np.stack([places[lower] + (0, 0.28), places[upper] - (0, 0.28)], axis=1)
    axes.add_collection(LineCollection(list(ends), colors=style.GREY, lw=0.9))
    colours = style.RAMP(shares * 0.5)
    _boxes(axes, places, (0.6, 0.6), colours)
    inks = [style.ink_on(colour) for colour in colours]
    x, y = places.T
    labels(axes, x, y + 0.13, map(pretty, values.canonical), size=9.5, colours=inks, weight="bold")
    labels(axes, x, y - 0.15, "R = " + values.richman, size=8.5, colours=inks)
    axes.set(xlim=(x.min() - 0.6, x.max() + 0.6), ylim=(-0.4, y.max() + 0.4))
    axes.set_axis_off()
    falls = (shares[pairs.lower_id] > shares[pairs.upper_id]).sum()
    caption = (
        "A line joins each value to the next better ones for Left, above it. Of the "
        f"{len(pairs)} ordered pairs, R falls on the way up in {falls or 'none'}."
    )
    alt = f"A lattice of {len(values)} values on {int(y.max()) + 1} levels, darker as R rises."
    texts, richmans = values.canonical.to_numpy(), values.richman.to_numpy()
    data = {"lower": texts[lower], "upper": texts[upper]}
    data |= {"lower_richman": richmans[lower], "upper_richman": richmans[upper]}
    return Drawing(figure, caption, alt, pd.DataFrame(data))
