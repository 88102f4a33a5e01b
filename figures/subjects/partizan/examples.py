"""Single positions, worked out."""

from fractions import Fraction

import pandas as pd

from cgtatlas.figures import style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.partizan import tree
from cgtatlas.figures.subjects.partizan.reading import born_by, pretty
from cgtatlas.figures.tables import Tables
from cgtatlas.figures.words import listing


def _trees(tables: Tables, titles: dict[str, str], caption: str) -> Drawing:
    values = born_by(tables, 3)
    columns = values.canonical, values.richman, values.left_options, values.right_options
    nodes = {
        value: tree.Node(text, Fraction(richman), (tuple(left), tuple(right)))
        for value, (text, richman, left, right) in enumerate(zip(*columns, strict=True))
    }
    grown = [tree.grow(nodes, values.value_id[text]) for text in titles]
    widths = [max(twigs[0].width, 2) for twigs in grown]
    figure, panels = style.panels(1, len(grown), height=3.7, width_ratios=widths)
    for axes, twigs, title in zip(panels, grown, titles.values(), strict=True):
        tree.paint(axes, twigs, max(twigs[-1].depth for twigs in grown))
        axes.set_title(title, loc="center")
    roots = listing(f"{pretty(text)} with R = {values.richman[text]}" for text in titles)
    alt = f"Game trees with a Richman value at each position: {roots}."
    data = pd.DataFrame([row for twigs in grown for row in tree.rows(twigs)])
    data["first_bid"] = data.position.map(values.first_bid)
    return Drawing(figure, caption, alt, data, tree.COLUMNS)


def recursion(tables: Tables) -> Drawing:
    values = born_by(tables, 3)
    bids = {text: pretty(values.first_bid[text]) for text in ("*", "{1|-1}", "3")}
    caption = (
        "Each box has a position and its R, the mean of the two best moves. A missing move counts "
        f"as 0 for Left and 1 for Right. ∗ has R = {values.richman['*']} and a first bid of "
        f"{bids['*']}; {{1|−1}} has R = {values.richman['{1|-1}']} and a first bid of "
        f"{bids['{1|-1}']}. At 3 the bid is {bids['3']}: both players would pay not to move."
    )
    return _trees(tables, {text: f"first bid {bid}" for text, bid in bids.items()}, caption)


def reversal(tables: Tables) -> Drawing:
    pairs = tables.frame("values_reversals")
    first = pairs.iloc[0]
    caption = (
        f"Under alternating play {pretty(first.upper)} is better for Left than "
        f"{pretty(first.lower)}. Yet Right wins it with more than {first.upper_richman} of the "
        f"money, and needs more than {first.lower_richman} for the lesser game. Day 3 has "
        f"{len(pairs):,} such pairs among its {tables.rows('values_order'):,} ordered ones."
    )
    return _trees(
        tables, {first.lower: "the lesser game", first.upper: "the greater game"}, caption
    )


def integers(tables: Tables) -> Drawing:
    values = born_by(tables, 3)
    data = values[values.canonical.str.fullmatch(r"-?\d+")][["canonical", "richman", "first_bid"]]
    data = data.sort_values("canonical", key=lambda texts: texts.astype(int))
    leads = data.canonical.astype(int)
    figure, panels = style.panels(1, 2, height=3.0)
    for axes, column, name in zip(panels, data.columns[1:], ("R", "first bid"), strict=True):
        heights = [float(Fraction(text)) for text in data[column]]
        bars = axes.bar(leads, heights, color=style.TINT)
        axes.bar_label(bars, [pretty(text) for text in data[column]], size=style.pt(8), padding=2)
        style.bare(axes, xlabel="Left's lead in free moves", title=name, xticks=leads, ymargin=0.12)
    ahead = data[leads > 0]
    caption = (
        f"Against leads of {listing(ahead.canonical)}, Right needs more than "
        f"{listing(ahead.richman)} of the money. The bids are below 0 because a move in a number "
        "only costs its player, so both would pay to avoid it."
    )
    alt = "Two bar charts. R rises towards 1 with Left's lead, and the bid shrinks towards 0."
    return Drawing(figure, caption, alt, data)
