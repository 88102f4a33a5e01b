"""Cross-tabulations."""

from fractions import Fraction

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap

from cgtatlas.figures import style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.labels import labels
from cgtatlas.figures.subjects.partizan.reading import pretty
from cgtatlas.figures.tables import Tables
from cgtatlas.figures.words import listing

_PLAIN, _MARKED = 1, 2
_OUTCOMES = {"L": "Left wins", "N": "first wins", "P": "second wins", "R": "Right wins"}
_WINNERS = {"L": "Left", "tie": "tie", "R": "Right"}


def _cells(axes: Axes, kinds: np.ndarray) -> None:
    colours = ListedColormap([style.WHITE, style.PALE, style.ORANGE])
    rows, columns = (np.arange(size + 1) - 0.5 for size in kinds.shape)
    axes.pcolormesh(columns, rows, kinds, cmap=colours, vmin=0, vmax=2, ec=style.WHITE, lw=1.5)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)


def outcomes(tables: Tables) -> Drawing:
    data = tables.frame("values_auction")
    figure, panels = style.panels(1, 2, height=3.2, sharey=True)
    opposed = {}
    for axes, day in zip(panels, (2, 3), strict=True):
        counts = data[data.day == day].set_index(["outcome", "auction_winner"]).value_count
        grid = np.array([[counts[row, column] for column in _WINNERS] for row in _OUTCOMES])
        is_opposed = np.array([[{o, w} == {"L", "R"} for w in _WINNERS] for o in _OUTCOMES])
        opposed[day] = grid[is_opposed].sum()
        _cells(axes, np.where(is_opposed & (grid > 0), _MARKED, _PLAIN))
        y, x = np.indices(grid.shape)
        labels(axes, x.ravel(), y.ravel(), grid.ravel(), size=11)
        axes.set_xticks(range(len(_WINNERS)), list(_WINNERS.values()))
        axes.set(title=f"The {grid.sum():,} born by day {day}", xlabel="auction, with equal money")
    panels[0].set_yticks(range(len(_OUTCOMES)), list(_OUTCOMES.values()))
    panels[0].set(ylabel="alternating play", ylim=(len(_OUTCOMES) - 0.5, -0.5))
    style.legend_below(figure, {"opposite winners (top right and bottom left)": style.ORANGE})
    found = f"{opposed[2] or 'no'} values by day 2, and {opposed[3] or 'no'} by day 3"
    caption = f"One player always wins by turns, and the other wins the auction, in {found}."
    return Drawing(
        figure, caption, f"Two tables of counts, with opposite winners in {found}.", data
    )


def sums(tables: Tables) -> Drawing:
    pairs = tables.frame("sums_richman_pairs")
    day2, day3 = pairs[pairs.day == 2], pairs[pairs.day == 3]
    shares = sorted(set(day2.first_richman), key=Fraction)
    x, y = (
        day2[column].map(shares.index).to_numpy() for column in ("second_richman", "first_richman")
    )
    kinds = np.zeros((len(shares), len(shares)))
    kinds[y, x] = np.where(day2.is_canonical_fixed, _PLAIN, _MARKED)
    figure, axes = style.canvas(height=4.9)
    _cells(axes, kinds)
    spacing = 0.86 / max(3, day2.richman_canonical_values.map(len).max())
    entries = [
        (column, row + spacing * (place - (len(found) - 1) / 2), text)
        for column, row, found in zip(x, y, day2.richman_canonical_values, strict=True)
        for place, text in enumerate(found)
    ]
    labels(axes, *zip(*entries, strict=True), size=8.5)
    axes.set_xticks(range(len(shares)), shares)
    axes.set_yticks(range(len(shares)), shares)
    axes.set(xlabel="R of one part", ylabel="R of the other part")
    style.legend_below(figure, {"one R for the sum": style.PALE, "several": style.ORANGE})
    examples = tables.frame(
        "values_day2_sums", where={"first_richman": "5/8", "second_richman": "5/8"}
    )
    shown = listing(
        pretty(f"{row.first} + {row.second} has {row.richman_canonical}")
        for row in examples.drop_duplicates("richman_canonical").itertuples()
    )
    loose = (~day2.is_canonical_fixed).sum()
    caption = (
        f"The R of each sum of two day-2 values, in canonical form. {loose} of the {len(day2)} "
        f"pairs of R leave it open. From parts at 5/8, {shown}. Played as two components, "
        f"{(~day2.is_components_fixed).sum()} pairs stay open. On day 3 the counts are "
        f"{(~day3.is_canonical_fixed).sum()} and {(~day3.is_components_fixed).sum()} "
        f"of {len(day3)}."
    )
    alt = f"A triangle of {len(day2)} cells, of which {loose} hold more than one fraction."
    lists = ("richman_canonical_values", "richman_components_values")
    return Drawing(figure, caption, alt, pairs.assign(**{c: pairs[c].map(" ".join) for c in lists}))
