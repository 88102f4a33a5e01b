"""The Grundy sequence of one subtraction game, folded at its period."""

import numpy as np

from cgtatlas.figures import style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.subtraction.painting import paint_values
from cgtatlas.subtraction.game import SubtractionGame

POSITION = SubtractionGame
_MOST_ACROSS = 32
_MOST_ROWS = 12
_MOST_PLOTTED = 2000


def drawing(game: SubtractionGame) -> Drawing:
    start, period = game.preperiod or 0, game.period
    if (
        period
        and period <= _MOST_ACROSS
        and start <= period * (_MOST_ROWS - 4)
        and game.max_value < 100
    ):
        # Rows of whole periods, the first one short, so that the repeats line up.
        across = period * max(1, 12 // period)
        blanks = -start % across
        values = game.values(start + 3 * across)
        grid = np.array([-1] * blanks + values).reshape(-1, across)
        figure, axes = style.canvas(height=1.2 + 0.32 * len(grid))
        paint_values(axes, grid)
        firsts = [f"from heap {max(0, row * across - blanks)}" for row in range(len(grid))]
        axes.set_yticks(range(len(grid)), firsts)
        if start:
            axes.axhline(len(grid) - 3.5, color=style.HIGHLIGHT, zorder=3)
        alt = "Rows of shaded Grundy values, of which the last three are alike."
    else:
        values = game.values(min(_MOST_PLOTTED, start + 2 * period if period else game.heaps))
        figure, axes = style.canvas(height=3.2)
        axes.plot(values, ".", ms=style.pt(3))
        if period:
            cuts = range(start, len(values), period)
            axes.vlines(cuts, 0, max(values), color=style.HIGHLIGHT, lw=1)
        axes.set(xlabel=f"the first {len(values):,} heaps", ylabel="Grundy value")
        alt = f"A dot for the Grundy value of each of {len(values):,} heaps."
    name = (
        str(game) if len(str(game)) <= 24 else f"{len(game.moves):,} moves up to {game.moves[-1]:,}"
    )
    finding = (
        f"period {period:,} from heap {start:,}, proved"
        if period
        else f"no period proved in {game.heaps:,} heaps"
    )
    figure.suptitle(f"{name}: {finding}")
    data = {"heap": range(len(values)), "grundy": values}
    return Drawing(figure, f"The subtraction game of {name} has {finding}.", alt, data)
