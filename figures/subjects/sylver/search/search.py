"""The figures of the search-cost study."""

import pandas as pd
from matplotlib.axes import Axes

from cgtatlas.figures import style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.sylver.search.naming import order_name
from cgtatlas.figures.subjects.sylver.search.reading import search_summary
from cgtatlas.figures.tables import Tables
from cgtatlas.figures.words import counted, listing

_PROOFS = {
    "fresh_depths": "a new table at each depth",
    "mover_bounds": "the mover's bounds kept",
    "both_bounds": "both players' bounds kept",
    "told_depth": "told the depth",
}
_MARKED = {"smallest_first": style.INK, "winners_first": style.WINNING}
_KEYS = {"the plain order": style.INK, "other orders": style.SKY, "told a winner": style.WINNING}


def proof_cost(tables: Tables) -> Drawing:
    rows = search_summary(tables).query("move_order == 'smallest_first'")
    ratios = rows.pivot(index="genus", columns="search", values="median_ratio")
    ratios = ratios[list(_PROOFS)]
    figure, axes = style.canvas(height=3.8)
    for (search, label), marker in zip(_PROOFS.items(), style.MARKERS, strict=False):
        axes.plot(ratios.index, ratios[search], marker=marker, label=label)
    axes.axhline(1, color=style.INK, ls="--", lw=1, label="the finishing search")
    axes.set(xlabel="genus", ylabel="median closures ÷ finishing search", ylim=(0, None))
    style.whole_ticks(axes)
    style.legend_below(figure, columns=3)
    last = ratios.iloc[-1]
    prices = listing(f"{last[search]:.1f} with {label}" for search, label in _PROOFS.items())
    return Drawing(
        figure,
        f"At genus {ratios.index[-1]}, trying the smallest move first, the median proof costs this "
        f"many finishing searches: {prices.replace('with told', 'when told')}.",
        f"Four lines by genus, which end between {last.min():.1f} and {last.max():.1f}, and a "
        "dashed line at 1.",
        ratios.reset_index(),
    )


def _bars(axes: Axes, values: "pd.Series[float]", spelling: str) -> None:
    colours = [_MARKED.get(order, style.SKY) for order in values.index]
    bars = axes.barh(range(len(values)), values, color=colours)
    axes.bar_label(bars, [format(value, spelling) for value in values], padding=3, fontsize=9)
    axes.set(xlim=(0, 1.2 * max(values.max(), 1)), ylim=(len(values) - 0.5, -0.5))
    axes.set(xticks=[], yticks=[])
    axes.spines["bottom"].set_visible(False)


def _name_rows(axes: Axes, orders: "pd.Index[str]") -> None:
    axes.set_yticks(range(len(orders)), list(map(order_name, orders)))


def exceptions(tables: Tables) -> Drawing:
    told = search_summary(tables).query("search == 'told_depth'")
    last = told.genus.max()
    counts = told.groupby("move_order").cheaper_than_finishing.sum().sort_values(kind="stable")
    at_last = told[told.genus == last].set_index("move_order")
    ratios = at_last.median_ratio[counts.index]
    figure, (left, right) = style.panels(1, 2, height=0.8 + 0.31 * len(counts))
    _bars(left, counts, ",")
    _bars(right, ratios, ".1f")
    _name_rows(left, counts.index)
    left.set(title="Exceptions", xlabel="positions where the proof is cheaper")
    right.set(title=f"Median at genus {last}", xlabel="proof ÷ finishing search")
    style.legend_below(figure, _KEYS)
    searched = told.positions[told.move_order == "smallest_first"].sum()
    return Drawing(
        figure,
        f"Of {counted(searched, 'paired position')} to genus {last}, the proof that is told its "
        f"depth beats the finishing search on {counts['smallest_first']:,} with the smallest move "
        f"first, on {counts['largest_first']:,} with the largest first, and on "
        f"{counts['winners_first']:,} when both are handed a winner first.",
        f"Bars for {len(counts)} orders. The counts run from {counts.min():,} to {counts.max():,}, "
        f"and the median ratios of cost from {ratios.min():.1f} to {ratios.max():.1f}.",
        {"move_order": counts.index, "cheaper_than_finishing": counts, "median_ratio": ratios},
    )


def closures(tables: Tables) -> Drawing:
    rows = search_summary(tables).query("search == 'finishing'")
    totals = rows.groupby("move_order").closures.sum().sort_values(kind="stable")
    figure, axes = style.canvas(height=0.8 + 0.31 * len(totals))
    _bars(axes, totals, ",")
    _name_rows(axes, totals.index)
    axes.set_xlabel("closures of the finishing search")
    style.legend_below(figure, _KEYS)
    needs_no_oracle = ~rows.rule.str.contains("winning")
    best = totals[totals.index.isin(rows.move_order[needs_no_oracle])].index[0]
    return Drawing(
        figure,
        f"To genus {rows.genus.max()}, finishing every paired position takes "
        f"{totals['smallest_first']:,} closures with the smallest move first, and "
        f"{totals['winners_first']:,} if a winner is supplied for nothing. The best order that "
        f"needs no such help is “{order_name(best)}”, at {totals[best]:,}.",
        f"Bars for {len(totals)} orders, from {order_name(totals.index[0])} at {totals.min():,} to "
        f"{order_name(totals.index[-1])} at {totals.max():,}.",
        totals.reset_index(),
    )
