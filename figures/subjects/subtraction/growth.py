"""How descriptions and periods change as the family widens."""

from cgtatlas.figures import charts, style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.subtraction.family import by_max_move
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import counted, listing


def growth(tables: Tables) -> Drawing:
    rows = by_max_move(tables)
    # Sets listed one by one lie beyond the families, whose largest moves have no gap.
    rows = rows[(rows.max_move == rows.index + 1) & (rows.proved > 0)].set_index("max_move")
    require(len(rows) >= 2, "moves up to 2")
    literal, readable = (100 * rows[column] / rows.proved for column in ("literal", "readable"))
    figure, (shares, periods) = style.panels(1, 2, height=3.2)
    charts.lines(shares, {"a literal mask": literal, "any function of the low bits": readable})
    charts.lines(periods, {"": rows.longest_period}, [style.INK])
    shares.set(ylabel="% of the games", ylim=(0, 105), xlabel="largest move allowed")
    periods.set(ylabel="longest period", ylim=(0, None), xlabel="largest move allowed")
    last, rises = rows.iloc[-1], literal.index[literal.diff() > 0]
    return Drawing(
        figure,
        f"Among the {counted(last.proved, 'game')} with moves up to {rows.index[-1]}, "
        f"{literal.iloc[-1]:.1f}% have a literal mask and {readable.iloc[-1]:.1f}% can be read "
        f"from low bits. The longest period is {last.longest_period:,}."
        + f" The share with a mask rises when the largest move becomes {listing(rises)}."
        * any(rises),
        "Two shares that zigzag down from 100%, beside a period that climbs to "
        f"{last.longest_period:,}.",
        rows.reset_index(),
        {
            "max_move": "The largest move allowed.",
            "proved": "How many of the games with no larger move have a proved period.",
            "literal": "How many of those have g(n) = n & m.",
            "readable": "How many can be read from low bits, with or without a mask.",
            "longest_period": "The longest period among them.",
        },
    )
