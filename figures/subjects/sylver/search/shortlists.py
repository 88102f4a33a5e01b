"""The figures of the shortlist study."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from cgtatlas.figures import charts, style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.sylver.search.naming import favoured, quantity_name
from cgtatlas.figures.subjects.sylver.search.reading import order_scores
from cgtatlas.figures.tables import Tables
from cgtatlas.figures.words import counted, genera

_DIRECTIONS = {
    "least": ("least, or no, first", style.PRIMARY, "v", -0.17),
    "most": ("most, or yes, first", style.SECONDARY, "^", 0.17),
}
_MOST_LABELLED_GENERA = 21


def _totals(tables: Tables) -> tuple[pd.DataFrame, str]:
    """With the positions that they cover, in words."""
    rows = order_scores(tables)
    totals = rows.groupby(["quantity", "direction"], sort=False).sum().astype(float)
    return (
        totals,
        f"{counted(int(totals.positions.iloc[0]), 'paired position')} {genera(rows.genus)}",
    )


def _dot_panels(data: pd.DataFrame, *titles: str) -> tuple[Figure, list[Axes]]:
    """A row for each quantity, and a panel for each of the first two columns."""
    figure, panels = style.panels(1, 2, height=3.8)
    names = list(map(quantity_name, data.index.unique("quantity")))
    for axes, column, title in zip(panels, data.columns, titles, strict=False):
        for direction, (label, colour, marker, nudge) in _DIRECTIONS.items():
            values, places = data[column][:, direction], np.arange(len(names)) + nudge
            axes.plot(
                values,
                places,
                marker,
                color=colour,
                ms=style.pt(6),
                mec=style.MUTED,
                mew=0.4,
                label=label,
            )
        axes.set_yticks(range(len(names)), names if axes is panels[0] else [])
        axes.set(title=title, ylim=(len(names) - 0.5, -0.5))
        axes.grid(axis="y")
    return figure, panels


def orders(tables: Tables) -> Drawing:
    totals, positions = _totals(tables)
    scores = {
        "percent_first": 100 * totals.winner_first,
        "mean_place": totals.winner_place_sum,
        "chance_percent_first": 100 * totals.expected_winner_first,
        "chance_mean_place": totals.expected_winner_place_sum,
    }
    data = pd.DataFrame(scores).div(totals.positions, axis="index")
    figure, panels = _dot_panels(data, "A winner comes first, %", "First winner's mean place")
    first, place = data.iloc[0, 2:]
    for axes, chance in zip(panels, (first, place), strict=True):
        axes.axvline(chance, color=style.INK, ls="--", lw=1, label="a random order")
    best = data.percent_first.max()
    return Drawing(
        figure,
        f"On {positions}, a random survivor wins {first:.1f}% of the time. The best of our orders, "
        f"which tries first {favoured(*data.index[int(data.percent_first.argmax())])}, puts a "
        f"winner first on {best:.1f}%. Of the {len(data)} orders, "
        f"{(data.mean_place > place).sum()} reach a winner later than chance, whose mean place is "
        f"{place:.2f}.",
        f"Two dot plots with a row for each quantity. The dots lie from "
        f"{data.percent_first.min():.0f}% to {best:.0f}%, around a dashed line for chance at "
        f"{first:.0f}%.",
        data.reset_index(),
        {
            "percent_first": "The percentage of positions in which the first survivor wins.",
            "mean_place": "The mean place of the first winner, from 1.",
            "chance_percent_first": "percent_first of a random order.",
            "chance_mean_place": "mean_place of a random order.",
        },
    )


def sieves(tables: Tables) -> Drawing:
    totals, positions = _totals(tables)
    survivors = tables.frame("sylver_shortlists_positions", ["survivors"]).survivors.sum()
    kept = 100 * totals.sieve_kept / survivors
    spoilt = 100 * totals.sieve_drops_every_winner / totals.positions
    data = pd.DataFrame({"percent_kept": kept, "percent_spoilt": spoilt})
    figure, _ = _dot_panels(data, "Survivors kept, %", "Left with no winner, %")
    safest = int(spoilt.argmin())
    return Drawing(
        figure,
        f"On {positions}, {(spoilt > 0).sum()} of our {len(data)} sieves throw away every winner "
        f"of some position. The safest keeps {favoured(*data.index[safest])}, which are "
        f"{kept.iloc[safest]:.0f}% of the survivors, and does so on {spoilt.min():.1f}%.",
        f"Two dot plots with a row for each quantity. The sieves keep {kept.min():.0f}% to "
        f"{kept.max():.0f}% of survivors, and spoil {spoilt.min():.0f}% to {spoilt.max():.0f}% of "
        "positions.",
        data.reset_index(),
        {
            "percent_kept": "The percentage of all survivors that the sieve keeps.",
            "percent_spoilt": "The percentage of positions in which it keeps no winner.",
        },
    )


def depths(tables: Tables) -> Drawing:
    lists = tables.frame("sylver_shortlists_positions", ["genus", "proof_depth"])
    data = lists.groupby(["genus", "proof_depth"]).size().rename("positions").reset_index()
    shares = data.positions / data.groupby("genus").positions.transform("sum")
    deepest = lists.proof_depth.max()
    figure, axes = style.canvas(3.4, xlabel="genus", ylabel="proof depth, plies")
    charts.tiles(
        axes,
        data.genus,
        data.proof_depth,
        None,
        (1, 2),
        array=100 * shares,
        cmap=style.ramp(),
        clim=(0, 100),
    )
    figure.colorbar(axes.collections[0], label="% of the genus", ticks=[0, 50, 100])
    has_counts = lists.genus.nunique() <= _MOST_LABELLED_GENERA
    if has_counts:
        charts.labels(
            axes, data.genus, data.proof_depth, data.positions, style.ramp()(shares), size=8
        )
    axes.set(xlim=(data.genus.min() - 0.5, data.genus.max() + 0.5), ylim=(0, deepest + 1))
    axes.set_yticks(range(1, deepest + 1, 2))
    return Drawing(
        figure,
        f"Of {counted(len(lists), 'paired position')} {genera(lists.genus)}, "
        f"{(lists.proof_depth == 1).sum():,} are proved in one ply. The deepest proof takes "
        f"{counted(deepest, 'ply', 'plies')}." + " Each cell counts positions." * has_counts,
        f"A shaded grid of proof depth against genus, whose top edge climbs to {deepest}.",
        data,
        {"positions": "How many paired positions have that genus and that depth."},
    )
