"""The figures of the pairing study."""

import pandas as pd

from cgtatlas.figures import charts, style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.sylver.search.naming import formula_name
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import counted, genera, percent


def _census(tables: Tables) -> pd.DataFrame:
    census = tables.frame("sylver_pairing_census")
    require(len(census) >= 2 and census.genus.max() >= 3, "two genera, to at least genus 3")
    return census.set_index("genus")


def irreducible(tables: Tables) -> Drawing:
    census = _census(tables)
    data = census[["irreducible", "irreducible_lost"]].assign(
        rest=census.positions - census.irreducible, rest_lost=census.lost - census.irreducible_lost
    )
    counts = {"irreducible": data.irreducible, "the rest": data.rest[data.rest > 0]}
    lost = data.irreducible_lost / data.irreducible, data.rest_lost / data.rest
    figure, (left, right) = style.panels(1, 2, height=3.2)
    charts.lines(left, counts, (style.ALTERNATE, style.INK))
    charts.lines(
        right,
        {name: 100 * s for name, s in zip(counts, lost, strict=True)},
        (style.ALTERNATE, style.INK),
    )
    left.set(title="Positions", xlabel="genus")
    right.set(title="Lost for the mover, %", xlabel="genus")
    style.log_scale(left)
    total, last = data.sum(), data.iloc[-1]
    return Drawing(
        figure,
        f"Of the {counted(total.irreducible, 'irreducible position')} {genera(data.index)}, the "
        f"mover loses {total.irreducible_lost:,}, against {total.rest_lost:,} of the "
        f"{total.rest:,} others.",
        f"Two panels by genus. Irreducible positions grow to {last.irreducible:,} and the rest to "
        f"{last.rest:,}. The lost share of the rest zigzags with parity, while that of the "
        f"irreducible ones ends at {percent(lost[0].iloc[-1], 0)}.",
        data.reset_index(),
        {"rest": "How many are not irreducible.", "rest_lost": "How many of those are lost."},
    )


def moves(tables: Tables) -> Drawing:
    names = {"struck_moves": "struck", "winning_moves": "winning", "winning_struck_moves": "both"}
    data = _census(tables).query("moves > 0")[["moves", *names]]
    shares = {name: 100 * data[column] / data.moves for column, name in names.items()}
    figure, axes = style.canvas(3.3, xlabel="genus", ylabel="% of all moves")
    charts.lines(axes, shares, (style.HIGHLIGHT, style.POSITIVE, style.INK))
    total, struck = data.sum(), shares["struck"]
    return Drawing(
        figure,
        f"Of the {total.moves:,} moves {genera(data.index)}, the test strikes "
        f"{total.struck_moves:,}, and {total.winning_struck_moves:,} of the "
        f"{total.winning_moves:,} that win. At the last genus it strikes {struck.iloc[-1]:.1f}%.",
        f"Lines by genus. The struck share peaks at {struck.max():.0f}% and ends at "
        f"{struck.iloc[-1]:.0f}%, and the winning share zigzags.",
        data.reset_index(),
    )


def winning_gap(tables: Tables) -> Drawing:
    paired = tables.frame("sylver_pairing_positions", ["genus", "winning_moves"])
    winners = paired.winning_moves.value_counts().sort_index()
    formulas = tables.frame("sylver_pairing_descriptions").groupby("formula").names_a_winner.sum()
    formulas = formulas.sort_values(ascending=False, kind="stable").rename(formula_name)
    figure, (left, right) = style.panels(1, 2, height=3.2)
    left.bar(winners.index, winners, color=style.POSITIVE)
    left.set(title="How many moves win", xlabel="winning moves", ylabel="paired positions")
    left.set_xticks(winners.index)
    charts.ranked(right, formulas, map("{:,}".format, formulas))
    right.set(title="Which formula wins", xlabel="paired positions")
    single = winners.get(1, 0)
    return Drawing(
        figure,
        f"Of {counted(len(paired), 'paired position')} {genera(paired.genus)}, {single:,} have "
        f"exactly one winning move. The best of our {len(formulas)} formulas in the largest gap F "
        f"and the least number named m is {formulas.index[0]}, which wins on {formulas.max():,}.",
        f"Two bar charts. One winner accounts for {percent(single / len(paired), 0)} of positions, "
        f"and no formula passes {percent(formulas.max() / len(paired), 0)}.",
        {
            "panel": ["winning moves"] * len(winners) + ["formula"] * len(formulas),
            "bar": [*map(str, winners.index), *formulas.index],
            "positions": [*winners, *formulas],
        },
        {
            "panel": "Which chart the bar is in.",
            "bar": "A number of winning moves, or a formula.",
            "positions": "The paired positions that have so many, or in which the formula wins.",
        },
    )
