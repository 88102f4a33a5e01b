"""The figures of the search-cost study."""

from collections.abc import Iterable
from fractions import Fraction

import pandas as pd
from matplotlib.axes import Axes

from cgtatlas.figures import charts, style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.sylver.search.naming import PLAIN, STAND_INS, order_name
from cgtatlas.figures.subjects.sylver.search.reading import by_genus
from cgtatlas.figures.tables import Tables
from cgtatlas.figures.words import counted, genera, listing

_PROOFS = {
    "fresh_depths": "a new table at each depth",
    "mover_bounds": "the mover's bounds kept",
    "both_bounds": "both players' bounds kept",
    "told_depth": "the depth told",
}
_KINDS = {"the plain order": style.INK, "told a winner": style.POSITIVE, "other orders": style.TINT}
_OURS = "A star marks our stand-in for an order that the essay does not define."


def _decimal(fraction: str) -> float:
    return float(Fraction(fraction))


def _order_bars(axes: Axes, values: "pd.Series[float]", texts: Iterable[str]) -> None:
    special = {PLAIN: style.INK, "winners_first": style.POSITIVE} | dict.fromkeys(
        STAND_INS, style.FAINT
    )
    colours = [special.get(order, style.TINT) for order in values.index]
    names = [order_name(order) + " *" * (order in STAND_INS) for order in values.index]
    charts.ranked(axes, values.set_axis(names), texts, colours)
    charts.key(axes, _KINDS | {"* our stand-in": style.FAINT})


def proof_cost(tables: Tables) -> Drawing:
    medians = by_genus(tables, "median_ratio", "search", move_order=PLAIN).set_index("genus")
    ratios = medians[list(_PROOFS)].map(_decimal)
    figure, axes = style.canvas(3.8, xlabel="genus", ylabel="median closures ÷ finishing search")
    charts.lines(axes, {label: ratios[search] for search, label in _PROOFS.items()})
    axes.axhline(1, color=style.MUTED, lw=1, label="the finishing search")
    axes.set_ylim(bottom=0)
    last = ratios.iloc[-1]
    return Drawing(
        figure,
        f"At genus {ratios.index[-1]}, trying the smallest move first, the median proof costs this "
        "many finishing searches: "
        f"{listing(f'{last[search]:.1f} with {label}' for search, label in _PROOFS.items())}.",
        f"Four lines {genera(ratios.index)}, which end between {last.min():.1f} and "
        f"{last.max():.1f}, above a level line at 1.",
        ratios.reset_index(),
        {
            search: f"The median cost over the finishing search's, with {how}."
            for search, how in _PROOFS.items()
        },
    )


def exceptions(tables: Tables) -> Drawing:
    told = tables.frame("sylver_search_summary", where={"search": "told_depth"})
    counts = told.groupby("move_order").cheaper_than_finishing.sum().sort_values(kind="stable")
    ratios = (
        told.sort_values("genus")
        .groupby("move_order")
        .median_ratio.last()[counts.index]
        .map(_decimal)
    )
    figure, (left, right) = style.panels(1, 2, height=0.8 + 0.31 * len(counts))
    _order_bars(left, counts, map("{:,}".format, counts))
    _order_bars(right, ratios, map("{:.1f}".format, ratios))
    left.set(title="Exceptions", xlabel="positions with a cheaper proof")
    right.set(
        title=f"Median at genus {told.genus.max()}", xlabel="proof ÷ finishing search", yticks=[]
    )
    return Drawing(
        figure,
        f"Of {counted(told.positions[told.move_order == PLAIN].sum(), 'paired position')} "
        f"{genera(told.genus)}, the proof that is told its depth beats the finishing search on "
        f"{counts[PLAIN]:,} with the smallest move first, on {counts['largest_first']:,} with the "
        f"largest first, and on {counts['winners_first']:,} when both are handed a winner first. "
        f"{_OURS}",
        f"Bars for {len(counts)} orders. The counts run from {counts.min():,} to {counts.max():,}, "
        f"and the median ratios of cost from {ratios.min():.1f} to {ratios.max():.1f}.",
        {"move_order": counts.index, "cheaper_than_finishing": counts, "median_ratio": ratios},
        {"median_ratio": "The median of the proof's cost over finishing's, at the last genus."},
    )


def closures(tables: Tables) -> Drawing:
    rows = tables.frame("sylver_search_summary", where={"search": "finishing"})
    totals = rows.groupby("move_order").closures.sum().sort_values(kind="stable")
    figure, axes = style.canvas(0.8 + 0.31 * len(totals), xlabel="closures of the finishing search")
    _order_bars(axes, totals, map("{:,}".format, totals))
    best = totals.drop(rows.move_order[rows.rule.str.contains("winning")]).index[0]
    return Drawing(
        figure,
        f"Finishing every paired position {genera(rows.genus)} takes {totals[PLAIN]:,} closures "
        f"with the smallest move first, and {totals['winners_first']:,} if a winner is supplied "
        f"for nothing. The best order that needs no such help is “{order_name(best)}”, at "
        f"{totals[best]:,}. {_OURS}",
        f"Bars for {len(totals)} orders, from {order_name(totals.index[0])} at {totals.min():,} to "
        f"{order_name(totals.index[-1])} at {totals.max():,}.",
        totals.reset_index().assign(is_stand_in=totals.index.isin(STAND_INS)),
        {"is_stand_in": "Whether the order is our version of one that the essay does not define."},
    )
