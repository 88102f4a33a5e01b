"""The figures of the pairing study."""

import pandas as pd

from cgtatlas.figures import style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.sylver.search.naming import formula_name
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import counted, percent


def _census(tables: Tables) -> pd.DataFrame:
    census = tables.frame("sylver_pairing_census")
    require(len(census) >= 3, "every position classified to genus 3")
    return census


def irreducible(tables: Tables) -> Drawing:
    census = _census(tables)
    data = census[["genus", "irreducible", "irreducible_lost"]].assign(
        rest=census.positions - census.irreducible, rest_lost=census.lost - census.irreducible_lost
    )
    figure, (sizes, shares) = style.panels(1, 2, height=3.2)
    for column, label, colour, marker in (
        ("irreducible", "irreducible", style.PURPLE, "s"),
        ("rest", "the rest", style.INK, "o"),
    ):
        rows = data[data[column] > 0]
        sizes.plot(rows.genus, rows[column], color=colour, marker=marker, label=label)
        lost = 100 * rows[f"{column}_lost"] / rows[column]
        shares.plot(rows.genus, lost, color=colour, marker=marker)
    sizes.set(title="Positions", xlabel="genus")
    shares.set(title="Lost for the mover, %", xlabel="genus")
    style.log_scale(sizes)
    style.whole_ticks(sizes)
    style.whole_ticks(shares)
    style.legend_below(figure)
    total = data.sum()
    return Drawing(
        figure,
        f"To genus {data.genus.max()}, the mover loses {total.irreducible_lost:,} of "
        f"{counted(total.irreducible, 'irreducible position')}, and {total.rest_lost:,} of the "
        f"{total.rest:,} others.",
        f"Two panels by genus. Irreducible positions grow to {data.irreducible.iloc[-1]:,} and the "
        f"rest to {data.rest.iloc[-1]:,}. The lost share of the rest zigzags with parity, while "
        f"that of the irreducible ones ends at "
        f"{percent(data.irreducible_lost.iloc[-1] / data.irreducible.iloc[-1], 0)}.",
        data,
    )


def moves(tables: Tables) -> Drawing:
    data = _census(tables).query("moves > 0")
    data = data[["genus", "moves", "struck_moves", "winning_moves", "winning_struck_moves"]]
    figure, axes = style.canvas(height=3.3)
    for column, label, colour, marker in (
        ("struck_moves", "struck", style.RED, "X"),
        ("winning_moves", "winning", style.WINNING, "o"),
        ("winning_struck_moves", "both", style.INK, "."),
    ):
        axes.plot(data.genus, 100 * data[column] / data.moves, c=colour, marker=marker, label=label)
    axes.set(xlabel="genus", ylabel="% of all moves")
    style.whole_ticks(axes)
    style.legend_below(figure)
    total, shares = data.sum(), data.struck_moves / data.moves
    return Drawing(
        figure,
        f"To genus {data.genus.max()}, the test strikes {total.struck_moves:,} of {total.moves:,} "
        f"moves, and {total.winning_struck_moves:,} of the {total.winning_moves:,} that win. At "
        f"the last genus it strikes {percent(shares.iloc[-1])}.",
        f"Lines by genus. The struck share peaks at {percent(shares.max(), 0)} and ends at "
        f"{percent(shares.iloc[-1], 0)}, and the winning share zigzags.",
        data,
    )


def winning_gap(tables: Tables) -> Drawing:
    paired = tables.frame("sylver_pairing_positions", ["genus", "winning_moves"])
    winners = paired.winning_moves.value_counts().sort_index()
    formulas = tables.frame("sylver_pairing_descriptions").groupby("formula").names_a_winner.sum()
    formulas = formulas.sort_values(kind="stable").rename(formula_name)
    figure, (left, right) = style.panels(1, 2, height=3.2)
    left.bar(winners.index, 100 * winners / len(paired), color=style.WINNING)
    left.set(title="How many moves win", xlabel="winning moves", ylabel="% of paired positions")
    style.whole_ticks(left)
    right.barh(formulas.index, 100 * formulas / len(paired), color=style.BLUE)
    right.set(title="Which formula wins", xlabel="% of paired positions")
    single = winners.get(1, 0)
    return Drawing(
        figure,
        f"Of {counted(len(paired), 'paired position')} to genus {paired.genus.max()}, {single:,} "
        f"have exactly one winning move. The best of {len(formulas)} formulas in the largest gap F "
        f"and the multiplicity m is {formulas.index[-1]}, which wins on {formulas.max():,}.",
        f"Two bar charts. One winner accounts for {percent(single / len(paired), 0)} of positions, "
        f"and no formula passes {percent(formulas.max() / len(paired), 0)}.",
        {
            "panel": ["winning moves"] * len(winners) + ["formula"] * len(formulas),
            "bar": [*map(str, winners.index), *formulas.index],
            "positions": [*winners, *formulas],
        },
    )
