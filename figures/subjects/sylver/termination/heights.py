"""The ordinal heights of Sylver Coinage positions, and their longest plays."""

import numpy as np
import pandas as pd

from cgtatlas.figures import charts, style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import counted

_MOST_ROWS = 24


def _braced(generators: str) -> str:
    text = generators.replace(" ", ", ")
    return "{" + (text if len(text) <= 20 else text[:19] + "…") + "}"


def _spread(rows: pd.DataFrame) -> pd.DataFrame:
    """All the rows, or an even selection that keeps the first and the last."""
    return rows.iloc[np.linspace(0, len(rows) - 1, min(len(rows), _MOST_ROWS)).round().astype(int)]


def heights(tables: Tables) -> Drawing:
    every = tables.frame("termination_heights")
    require(len(every) > 0, "a position's height")
    order = ["prime_factors", "scaled_genus"]
    rows = _spread(every.sort_values(order, ascending=False, na_position="first", kind="stable"))
    primes, ys = rows.prime_factors.fillna(0).astype(int), np.arange(len(rows))
    texts = rows.assign(generators=rows.generators.map(_braced), omegas="").astype(str)
    texts.loc[rows.gcd == 0, ["gcd", *order, "omegas"]] = ["–", "–", "–", "without bound"]
    headings = {
        "position": 0.9,
        "gcd": 2.3,
        "its primes": 3.3,
        "scaled gaps": 4.6,
        "height": 5.9,
        "multiples of ω": 7.6,
    }
    figure, axes = style.canvas(0.55 + 0.26 * len(rows))
    axes.barh(ys[::2], 9, height=1, color=style.WASH)
    for (heading, x), column in zip(headings.items(), texts, strict=True):
        charts.labels(axes, x, -1, [heading], weight="bold")
        charts.labels(axes, x, ys, texts[column])
    step = min(0.4, 1.9 / max(1, primes.max()))
    across = [6.9 + step * k for count in primes for k in range(count)]
    axes.plot(across, ys.repeat(primes), "s", ms=style.pt(8))
    style.bare(axes, xlim=(0, 9), ylim=(len(rows) - 0.4, -1.6))
    first, last = texts.iloc[0], texts.iloc[-1]
    caption = (
        f"{counted(len(rows), 'position')} by height, from {first.height} for {first.generators} "
        f"down to {last.height} for {last.generators}. Each prime of the gcd, counted with "
        "repeats, is worth one ω."
    )
    alt = f"A table of {counted(len(rows), 'row')}, with a square for each prime of the gcd."
    return Drawing(figure, caption, alt, rows)


def measures(tables: Tables) -> Drawing:
    falls = {
        "has_height_fallen": "height_failures",
        "has_distinct_measure_fallen": "distinct_measure_failures",
    }
    pieces = tables.pieces("termination_moves", ["gcd", *falls], "gcd>0")
    parts = ((~moves[list(falls)]).assign(moves=1).groupby(moves.gcd).sum() for moves in pieces)
    counts = pd.concat(parts).groupby("gcd").sum().rename(columns=falls)
    height, distinct = (100 * counts[column] / counts.moves for column in falls.values())
    figure, axes = style.canvas(3.3, xlabel="gcd before the move", ylabel="% of moves with no fall")
    axes.bar(distinct.index, distinct, color=style.SECONDARY, label="primes counted once")
    axes.plot(height, "o", clip_on=False, label="primes counted with repeats (the height)")
    total = counts.sum()
    return Drawing(
        figure,
        f"Of {counted(total.moves, 'move')} after the first, the height fails to fall on "
        f"{total.height_failures:,}, and the measure by distinct primes on "
        f"{total.distinct_measure_failures:,}.",
        f"Bars stand at {(distinct > 0).sum()} of {len(counts)} values of the gcd, over a row of "
        "dots.",
        counts.reset_index(),
        {
            "height_failures": "The moves that do not lower the height.",
            "distinct_measure_failures": "Those that do not lower the measure by distinct primes.",
            "moves": "All the moves that were checked from positions with that gcd.",
        },
    )


def longest_plays(tables: Tables) -> Drawing:
    every = tables.frame("termination_plays", ["generators", "genus", "longest_length"])
    require(len(every) > 0, "an opening")
    rows = _spread(every.sort_values(["genus", "generators"]))
    figure, axes = style.canvas(1.2 + 0.24 * len(rows), ylim=(len(rows) - 0.4, -0.6))
    ys = range(len(rows))
    axes.barh(ys, rows.longest_length, color=style.TINT, label="moves in the longest play")
    axes.plot(rows.genus, ys, "D", color=style.INK, label="gaps")
    axes.set_yticks(ys, rows.generators.map(_braced))
    caption = (
        f"From {(every.longest_length == every.genus).sum():,} of "
        f"{counted(len(every), 'opening')}, the longest play names every gap, with 1 last."
    )
    alt = f"A bar for each opening, up to {rows.longest_length.max()}, and a mark at its genus."
    return Drawing(figure, caption, alt, rows)
