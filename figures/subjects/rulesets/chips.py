"""Thresholds against the number of chips."""

from fractions import Fraction

import pandas as pd

from cgtatlas.figures import style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.partizan.reading import pretty
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import counted

_VALUES = ("^", "1/2", "{0|{0|-1}}")
_MOST_CHIPS = 1024
_COLUMNS = ["richman", "chips", "develin_payne_threshold", "develin_payne_chips"]


def thresholds(tables: Tables) -> Drawing:
    some = {"chips": range(1, _MOST_CHIPS + 1)}
    values = tables.frame(
        "chips_values", ["canonical", *_COLUMNS], some | {"canonical": [*_VALUES]}
    )
    game = tables.frame("chips_tic_tac_toe", _COLUMNS, some).assign(canonical="tic-tac-toe")
    require(len(values) and len(game), "at least one chip")
    data = pd.concat([values, game]).rename(columns={"canonical": "game"})
    # The marker is worth less than a chip, and more than nothing.
    held = data.develin_payne_chips + data.develin_payne_threshold.str.endswith("*") / 2
    data["share"] = (held / data.chips).astype(float)
    figure, (left, right) = style.panels(1, 2, height=3.4)
    colours = iter(style.SERIES)
    for (name, rows), marker in zip(data.groupby("game", sort=False), style.MARKERS, strict=False):
        axes, colour = right if name == "tic-tac-toe" else left, next(colours)
        limit = 1 - Fraction(rows.richman.iloc[0])
        label = f"{pretty(str(name)) if axes is left else 'tic-tac-toe'}: {limit}"
        axes.plot(rows.chips, rows.share, marker, color=colour, ms=style.pt(2.5), label=label)
        axes.axhline(float(limit), color=colour, lw=0.8)
    left.set(title="Three values", ylabel="share that Left needs")
    right.set(title="Tic-tac-toe", ylim=(0.49, 0.6))
    for axes in (left, right):
        axes.set_xlabel("chips in play")
    last = game.iloc[-1]
    caption = (
        "The least share of the chips with which Left wins under Develin and Payne's rules, with "
        "the marker drawn as half a chip. Each line is at 1 − R. In tic-tac-toe, where a draw is "
        f"her loss, she needs {last.develin_payne_threshold} of {counted(last.chips, 'chip')}; "
        "shares above 0.6 are not drawn."
    )
    alt = "Two panels of points that close in on level lines as the chips grow."
    columns = {
        "game": "A canonical form, or tic-tac-toe.",
        "share": "The threshold over the chips in play, with the marker as half a chip.",
    }
    return Drawing(figure, caption, alt, data, columns)
