"""The figures of the shortlist study."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from cgtatlas.figures import style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.labels import labels
from cgtatlas.figures.subjects.sylver.search.naming import quantity_name
from cgtatlas.figures.subjects.sylver.search.reading import chance
from cgtatlas.figures.tables import Tables
from cgtatlas.figures.words import counted, percent

_DIRECTIONS = {"least": (style.BLUE, "v", -0.17), "most": (style.ORANGE, "^", 0.17)}
_LAST_LABELLED_GENUS = 22


def _totals(tables: Tables) -> pd.DataFrame:
    rows = tables.frame("sylver_shortlists_orders").drop(columns="genus")
    return rows.groupby(["quantity", "direction"], sort=False).sum().reset_index()


def _dot_panels(data: pd.DataFrame, titles: dict[str, str]) -> tuple[Figure, Sequence[Axes]]:
    """A row for each quantity and a panel for each column named in `titles`."""
    figure, panels = style.panels(1, 2, height=3.8)
    quantities = list(data.quantity.unique())
    for axes, (column, title) in zip(panels, titles.items(), strict=True):
        for direction, (colour, marker, nudge) in _DIRECTIONS.items():
            values = data[column][data.direction == direction]
            label = f"{direction} first" if axes is panels[0] else None
            axes.plot(
                values, np.arange(len(values)) + nudge, marker, color=colour, ms=6, label=label
            )
        axes.hlines(
            range(len(quantities)), 0, 1, style.PALE, transform=axes.get_yaxis_transform(), zorder=0
        )
        axes.set(title=title, ylim=(len(quantities) - 0.5, -0.5), yticks=[])
    panels[0].set_yticks(range(len(quantities)), list(map(quantity_name, quantities)))
    return figure, panels


def orders(tables: Tables) -> Drawing:
    totals, expected = _totals(tables), chance(tables)
    count = expected.positions.sum()
    first = float(expected.expected_winner_first.sum()) / count
    place = float(expected.expected_winner_place_sum.sum()) / count
    data = totals[["quantity", "direction"]].assign(
        percent_first=100 * totals.winner_first / count, mean_place=totals.winner_place_sum / count
    )
    figure, (left, right) = _dot_panels(
        data,
        {"percent_first": "A winner comes first, %", "mean_place": "First winner's mean place"},
    )
    left.axvline(100 * first, color=style.INK, ls="--", lw=1, label="a random order")
    right.axvline(place, color=style.INK, ls="--", lw=1)
    style.legend_below(figure)
    best = data.iloc[data.percent_first.argmax()]
    return Drawing(
        figure,
        f"On {counted(count, 'paired position')} to genus {expected.genus.max()}, a random "
        f"survivor wins {percent(first)} of the time. The best order, by "
        f"“{quantity_name(best.quantity)}” with the {best.direction} first, puts a winner first "
        f"on {best.percent_first:.1f}%. Of the {len(data)} "
        f"orders, {(data.mean_place > place).sum()} reach a winner later than chance, whose "
        f"mean place is {place:.2f}.",
        f"Two dot plots with a row for each quantity. The dots lie from "
        f"{data.percent_first.min():.0f}% to {best.percent_first:.0f}%, around a dashed line for "
        f"chance at {percent(first, 0)}.",
        data.assign(chance_percent_first=100 * first, chance_mean_place=place),
    )


def sieves(tables: Tables) -> Drawing:
    totals = _totals(tables)
    survivors = tables.frame("sylver_shortlists_positions", ["survivors"]).survivors.sum()
    data = totals[["quantity", "direction"]].assign(
        percent_kept=100 * totals.sieve_kept / survivors,
        percent_spoilt=100 * totals.sieve_drops_every_winner / totals.positions,
    )
    figure, _ = _dot_panels(
        data, {"percent_kept": "Survivors kept, %", "percent_spoilt": "Left with no winner, %"}
    )
    style.legend_below(figure)
    safest = data.iloc[data.percent_spoilt.argmin()]
    return Drawing(
        figure,
        f"Of {len(data)} sieves, {(data.percent_spoilt > 0).sum()} throw away every winner of some "
        f"position. The safest, by “{quantity_name(safest.quantity)}” with the "
        f"{safest.direction} first, does so on "
        f"{safest.percent_spoilt:.1f}% of positions and keeps {safest.percent_kept:.0f}% of the "
        "survivors.",
        f"Two dot plots with a row for each quantity. The sieves keep "
        f"{data.percent_kept.min():.0f}% to {data.percent_kept.max():.0f}% of survivors, and spoil "
        f"{safest.percent_spoilt:.0f}% to {data.percent_spoilt.max():.0f}% of positions.",
        data,
    )


def depths(tables: Tables) -> Drawing:
    lists = tables.frame("sylver_shortlists_positions", ["genus", "proof_depth"])
    data = lists.groupby(["genus", "proof_depth"]).size().rename("positions").reset_index()
    shares = data.positions / data.groupby("genus").positions.transform("sum")
    last, deepest = int(data.genus.max()), int(data.proof_depth.max())
    grid = np.full((deepest // 2 + 1, last - 1), np.nan)
    grid[data.proof_depth // 2, data.genus - 2] = 100 * shares
    figure, axes = style.canvas(height=3.4)
    extent = (1.5, last + 0.5, 0, deepest + 1)
    image = axes.imshow(
        grid, style.RAMP, vmin=0, vmax=100, origin="lower", extent=extent, aspect="auto"
    )
    has_counts = last <= _LAST_LABELLED_GENUS
    if has_counts:
        inks = [style.ink_on(style.RAMP(share)) for share in shares]
        labels(axes, data.genus, data.proof_depth, data.positions, size=8, colours=inks)
    figure.colorbar(image, label="% of the genus", ticks=[0, 50, 100])
    axes.set(xlabel="genus", ylabel="proof depth, plies", yticks=range(1, deepest + 1, 2))
    style.whole_ticks(axes)
    return Drawing(
        figure,
        f"Of {counted(len(lists), 'paired position')} to genus {last}, "
        f"{(lists.proof_depth == 1).sum():,} are proved in one ply. The deepest proof takes "
        f"{counted(deepest, 'ply', 'plies')}." + " Each cell counts positions." * has_counts,
        f"A shaded grid of proof depth against genus, whose top edge climbs to {deepest}.",
        data,
    )
