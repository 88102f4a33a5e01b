from collections.abc import Iterable

import numpy as np
import pandas as pd

from cgtatlas.figures import style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.labels import labels
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import counted

_MOST_ROWS = 24


def braced(generators: str) -> str:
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
    is_empty = (rows.gcd == 0).to_numpy()
    primes = rows.prime_factors.fillna(0).astype(int).to_numpy()
    columns: dict[str, tuple[float, Iterable[object]]] = {
        "position": (0.9, [braced(text) for text in rows.generators]),
        "gcd": (2.3, np.where(is_empty, "–", rows.gcd.astype(str))),
        "its primes": (3.3, np.where(is_empty, "–", primes.astype(str))),
        "scaled gaps": (4.6, np.where(is_empty, "–", rows.scaled_genus.astype(str))),
        "height": (5.9, rows.height),
    }
    figure, axes = style.canvas(height=0.55 + 0.26 * len(rows))
    ys = np.arange(len(rows))
    for heading, (x, texts) in columns.items():
        labels(axes, [x], [-1], [heading], weight="bold")
        labels(axes, [x] * len(rows), ys, texts)
    axes.barh(ys[::2], 9, height=1, color=style.PALE)
    step = min(0.4, 1.9 / max(1, primes.max()))
    marks = [(6.9 + step * k, y) for y, count in enumerate(primes) for k in range(count)]
    axes.scatter([x for x, _ in marks], [y for _, y in marks], s=70, marker="s", color=style.BLUE)
    labels(axes, [7.6], [-1], ["multiples of ω"], weight="bold")
    labels(axes, [7.6] * is_empty.sum(), ys[is_empty], ["without bound"] * is_empty.sum())
    axes.set(xlim=(0, 9), ylim=(len(rows) - 0.4, -1.6))
    axes.set_axis_off()
    first, last = rows.iloc[0], rows.iloc[-1]
    caption = (
        f"{counted(len(rows), 'position')} by height, from {first.height} for "
        f"{braced(first.generators)} down to {last.height} for {braced(last.generators)}. "
        "Each prime of the gcd, counted with repeats, is worth one ω."
    )
    alt = f"A table of {counted(len(rows), 'row')}, with a square for each prime of the gcd."
    return Drawing(figure, caption, alt, rows)


def measures(tables: Tables) -> Drawing:
    falls = ["has_height_fallen", "has_distinct_measure_fallen"]
    parts = [
        (~part[falls]).assign(moves=1).groupby(part.gcd).sum()
        for part in (b.to_pandas() for b in tables.batches("termination_moves", ["gcd", *falls]))
    ]
    counts = pd.concat(parts).groupby("gcd").sum()
    counts.columns = pd.Index(["height_failures", "distinct_measure_failures", "moves"])
    shown = counts[counts.index > 0]
    figure, axes = style.canvas(height=3.3)
    share = 100 * shown.distinct_measure_failures / shown.moves
    axes.bar(shown.index, share, color=style.ORANGE, label="primes counted once")
    share = 100 * shown.height_failures / shown.moves
    axes.plot(
        shown.index,
        share,
        "o",
        color=style.BLUE,
        clip_on=False,
        label="primes counted with repeats (the height)",
    )
    axes.set(xlabel="gcd before the move", ylabel="% of moves with no fall", ylim=(0, None))
    style.whole_ticks(axes, "x")
    style.legend_below(figure)
    total = counts.sum()
    caption = (
        f"Of {counted(total.moves, 'move')}, the height fails to fall on "
        f"{total.height_failures:,}, and the measure by distinct primes on "
        f"{total.distinct_measure_failures:,}."
    )
    failing = int((shown.distinct_measure_failures > 0).sum())
    alt = f"Bars stand at {failing} of {len(shown)} values of the gcd, over a row of dots."
    return Drawing(figure, caption, alt, counts.reset_index())


def longest_plays(tables: Tables) -> Drawing:
    every = tables.frame("termination_plays", ["generators", "genus", "longest_length"])
    require(len(every) > 0, "an opening")
    rows = _spread(every.sort_values(["genus", "generators"]))
    figure, axes = style.canvas(height=1.2 + 0.24 * len(rows))
    ys = range(len(rows))
    axes.barh(ys, rows.longest_length, color=style.SKY, label="moves in the longest play")
    axes.plot(rows.genus, ys, "D", color=style.INK, label="gaps")
    axes.set_yticks(ys, [braced(text) for text in rows.generators])
    axes.invert_yaxis()
    style.whole_ticks(axes, "x")
    style.legend_below(figure)
    caption = (
        f"From {(every.longest_length == every.genus).sum():,} of "
        f"{counted(len(every), 'opening')}, the longest play names every gap, with 1 last."
    )
    alt = f"A bar for each opening, up to {rows.longest_length.max()}, and a mark at its genus."
    return Drawing(figure, caption, alt, rows)
