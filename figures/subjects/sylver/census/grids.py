"""Shares as a grid of cells, with the genus along the bottom."""

import numpy as np
import pandas as pd
from matplotlib.colors import ListedColormap, PowerNorm
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from cgtatlas.figures import style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import counted, percent

# The ramp's palest end would pass for a blank cell.
_SHARES = ListedColormap(style.RAMP(np.linspace(0.07, 1, 256))).with_extremes(under=style.LIGHT)


def _grid(cells: pd.DataFrame, column: str, share: str, axis: str, scale: str) -> Figure:
    genus, value = cells.genus.to_numpy(), cells[column].to_numpy()
    require(genus.max() >= 3, "the census and its full rows to genus 3")
    shares = np.full((value.max() - value.min() + 1, genus.max()), np.nan)
    shares[value - value.min(), genus - 1] = cells[share]
    figure, axes = style.canvas(height=4.4)
    image = axes.pcolormesh(
        np.arange(genus.max() + 1) + 0.5,
        np.arange(value.min(), value.max() + 2) - 0.5,
        shares,
        cmap=_SHARES,
        # The root spreads the small shares, which are most of them.
        norm=PowerNorm(0.5, vmin=1e-15, vmax=1),
        rasterized=True,
    )
    ticks = [0.01, 0.1, 0.25, 0.5, 0.75, 1]
    figure.colorbar(image, label=scale, ticks=ticks, format=PercentFormatter(1, decimals=0))
    axes.set(xlabel="genus", ylabel=axis)
    style.whole_ticks(axes, "xy")
    return figure


def _lost_share_by(tables: Tables, column: str, name: str) -> Drawing:
    cells = tables.frame(f"sylver_by_{column}")
    cells = cells.assign(lost_share=cells.lost / cells.positions)
    figure = _grid(cells, column, "lost_share", name, "positions that the mover loses")
    style.legend_below(figure, {"none lost": style.LIGHT, "no such position": style.WHITE})
    genus = cells.genus.max()
    last = cells[cells.genus == genus]
    common = last.loc[last.positions.idxmax()]
    caption = (
        f"The lost share for each genus and {name}. A grey cell has no lost position, and a blank"
        f" one no position. At genus {genus} the commonest {name} is {int(common[column])}, with"
        f" {counted(int(common.positions), 'position')}, {percent(common.lost_share)} of them lost."
    )
    alt = (
        f"A grid of genus against {name}, darker where more is lost. Of its"
        f" {counted(len(cells), 'cell')}, {(cells.lost == 0).sum():,} have no lost position."
    )
    return Drawing(figure, caption, alt, cells)


def by_multiplicity(tables: Tables) -> Drawing:
    return _lost_share_by(tables, "multiplicity", "multiplicity")


def by_frobenius(tables: Tables) -> Drawing:
    return _lost_share_by(tables, "frobenius", "Frobenius number")


def grundy(tables: Tables) -> Drawing:
    cells = tables.frame("sylver_grundy")
    cells = cells.assign(share=cells.positions / cells.groupby("genus").positions.transform("sum"))
    figure = _grid(cells, "grundy", "share", "Grundy value", "positions of that genus")
    style.legend_below(figure, {"no such position": style.WHITE})
    genus = cells.genus.max()
    last = cells[cells.genus == genus]
    common = last.loc[last.positions.idxmax()]
    summary = (
        f"At genus {genus} the commonest value is {int(common.grundy)}, with"
        f" {percent(common.share)} of the positions, and the largest is {last.grundy.max()}."
    )
    caption = f"How each genus divides among the Grundy values. A blank cell has none. {summary}"
    alt = f"A grid of genus against Grundy value, darker where a value is commoner. {summary}"
    return Drawing(figure, caption, alt, cells)
