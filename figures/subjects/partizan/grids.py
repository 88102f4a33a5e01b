"""Cross-tabulations."""

from fractions import Fraction

import numpy as np

from cgtatlas.figures import charts, style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.partizan.reading import OUTCOMES, pretty
from cgtatlas.figures.tables import Tables
from cgtatlas.figures.words import listing

_WINNERS = {"L": "Left", "tie": "tie", "R": "Right"}


def outcomes(tables: Tables) -> Drawing:
    data = tables.frame("values_auction")
    is_opposed = np.array([[{o, w} == {"L", "R"} for w in _WINNERS] for o in OUTCOMES])
    figure, panels = style.panels(1, 2, height=3.2)
    opposed = []
    for axes, day in zip(panels, (2, 3), strict=True):
        counts = data[data.day == day].set_index(["outcome", "auction_winner"]).value_count
        grid = np.array([[counts[row, column] for column in _WINNERS] for row in OUTCOMES])
        opposed.append(grid[is_opposed].sum() or "no")
        fills = np.where(is_opposed & (grid > 0), style.SECONDARY, style.WASH)
        title = f"The {grid.sum():,} born by day {day}"
        charts.table(axes, fills, grid, 11, title=title, xlabel="auction, with equal money")
        axes.set_xticks(range(len(_WINNERS)), list(_WINNERS.values()))
    panels[0].set_yticks(range(len(OUTCOMES)), list(OUTCOMES.values()))
    panels[0].set_ylabel("alternating play")
    charts.key(axes, {"opposite winners": style.SECONDARY})
    found = "{} values by day 2, and {} by day 3".format(*opposed)
    caption = f"One player always wins by turns, and the other wins the auction, in {found}."
    return Drawing(
        figure, caption, f"Two tables of counts, with opposite winners in {found}.", data
    )


def sums(tables: Tables) -> Drawing:
    pairs = tables.frame("sums_richman_pairs")
    day2, day3 = pairs[pairs.day == 2], pairs[pairs.day == 3]
    shares = sorted(set(day2.first_richman), key=Fraction)
    x, y = day2.second_richman.map(shares.index), day2.first_richman.map(shares.index)
    fills = np.where(day2.is_canonical_fixed, style.WASH, style.SECONDARY)
    figure, axes = style.canvas(4.9, xlabel="R of one part", ylabel="R of the other part")
    charts.tiles(axes, x, y, list(fills), 0.96)
    spacing = 0.86 / max(3, day2.richman_canonical_values.map(len).max())
    for column, row, found, fill in zip(x, y, day2.richman_canonical_values, fills, strict=True):
        heights = row + spacing * (np.arange(len(found)) - (len(found) - 1) / 2)
        charts.labels(axes, column, heights, found, fill, size=8.5)
    style.bare(axes, xlim=(-0.5, len(shares) - 0.5), ylim=(-0.5, len(shares) - 0.5))
    axes.set_xticks(range(len(shares)), shares)
    axes.set_yticks(range(len(shares)), shares)
    charts.key(axes, {"one R for the sum": style.WASH, "several": style.SECONDARY})
    examples = tables.frame(
        "values_day2_sums", where={"first_richman": "5/8", "second_richman": "5/8"}
    )
    shown = listing(
        f"R = {row.richman_canonical} for the games {pretty(f'{row.first} and {row.second}')}"
        for row in examples.drop_duplicates("richman_canonical").itertuples()
    )
    loose = (~day2.is_canonical_fixed).sum()
    caption = (
        f"The R of each sum of two day-2 values, in canonical form. {loose} of the {len(day2)} "
        f"pairs of R leave it open. Where each part has R = 5/8, the sum has {shown}. Played as "
        f"two components, {(~day2.is_components_fixed).sum()} pairs stay open. On day 3 the counts "
        f"are {(~day3.is_canonical_fixed).sum()} and {(~day3.is_components_fixed).sum()} of "
        f"{len(day3)}."
    )
    alt = f"A triangle of {len(day2)} cells, of which {loose} hold more than one fraction."
    return Drawing(figure, caption, alt, pairs)
