"""Shares as a grid of cells, with the genus along the bottom."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import ListedColormap, PowerNorm, to_rgb
from matplotlib.figure import Figure

from cgtatlas.figures import charts, style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import counted, genera, percent


def _grid(cells: pd.DataFrame, column: str, axis: str, scale: str) -> tuple[Figure, Any]:
    """With the largest cell of the last genus."""
    require(cells.genus.nunique() >= 2, "two genera")
    shares = cells.pivot(index=column, columns="genus", values="share")
    shares = shares.reindex(range(cells[column].min(), cells[column].max() + 1))
    figure, axes = style.canvas(4.4, xlabel="genus", ylabel=axis)
    # The ramp's first shades would pass for a cell of no share.
    shades = ListedColormap(style.ramp()(np.linspace(0.15, 1, 256)))
    image = axes.pcolormesh(
        np.append(shares.columns, cells.genus.max() + 1) - 0.5,
        np.append(shares.index, shares.index[-1] + 1) - 0.5,
        100 * shares,
        cmap=shades.with_extremes(under=to_rgb(style.WASH)),
        # The root spreads the small shares, which are most of them.
        norm=PowerNorm(0.5, vmin=1e-15, vmax=100),
        rasterized=True,
    )
    figure.colorbar(image, label=f"% of {scale}", ticks=[1, 10, 25, 50, 75, 100])
    if len(none := cells[cells.share == 0]):
        axes.plot(none.genus, none[column], ".", color=style.MUTED, label="none lost")
    charts.key(axes, {"no such position": style.PAPER})
    return figure, next(cells.sort_values(["genus", "positions"]).tail(1).itertuples())


def _lost_share_by(tables: Tables, column: str, name: str) -> Drawing:
    cells = tables.frame(f"sylver_by_{column}")
    cells["share"] = cells.lost / cells.positions
    figure, common = _grid(cells, column, name, "positions that the mover loses")
    caption = (
        f"The lost share for each genus and {name}. At genus {common.genus} the commonest {name} "
        f"is {getattr(common, column)}, with {counted(common.positions, 'position')}, "
        f"{percent(common.share)} of them lost."
    )
    alt = (
        f"A grid of {name} {genera(cells.genus)}, with a stronger shade where more is lost. Of its "
        f"{counted(len(cells), 'cell')}, {(cells.lost == 0).sum():,} have no lost position."
    )
    return Drawing(figure, caption, alt, cells, {"share": "lost over positions."})


def by_multiplicity(tables: Tables) -> Drawing:
    return _lost_share_by(tables, "multiplicity", "multiplicity")


def by_frobenius(tables: Tables) -> Drawing:
    return _lost_share_by(tables, "frobenius", "Frobenius number")


def grundy(tables: Tables) -> Drawing:
    cells = tables.frame("sylver_grundy")
    cells["share"] = cells.positions / cells.groupby("genus").positions.transform("sum")
    figure, common = _grid(cells, "grundy", "Grundy value", "the positions of that genus")
    summary = (
        f"At genus {common.genus} the commonest value is {common.grundy}, with "
        f"{percent(common.share)} of the positions, and the largest is "
        f"{cells.grundy[cells.genus == common.genus].max()}."
    )
    caption = f"How each genus divides among the Grundy values. {summary}"
    alt = f"A grid of Grundy values {genera(cells.genus)}, stronger where commoner. {summary}"
    return Drawing(figure, caption, alt, cells, {"share": "Their share of the genus."})
