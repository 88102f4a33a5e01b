"""The board, with its cold squares and with all its values."""

import numpy as np
from matplotlib.colors import to_rgba

from cgtatlas.figures import charts, style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.wythoff.painting import paint_board
from cgtatlas.figures.subjects.wythoff.reading import first_pairs, window
from cgtatlas.figures.tables import Tables, require


def _side(tables: Tables, usual: int) -> int:
    """Of the larger of two windows."""
    side = tables.limit("heaps")
    require(side is None or 16 <= side <= 128, "from 16 to 128 heaps")
    return side or usual


def cold_rays(tables: Tables) -> Drawing:
    far = first_pairs(tables, 1000).iloc[-1]
    slope = far.larger / far.smaller
    figure, both = style.panels(1, 2, height=4.1)
    for axes, side in zip(both, (16, _side(tables, 48)), strict=True):
        cold = np.argwhere(window(tables, side) == 0)
        paint_board(axes, side, cold.tolist())
        axes.plot([0, side], [0, side * slope], color=style.SECONDARY, lw=1.2, label="slope φ")
        axes.plot(
            [0, side], [0, side / slope], "--", color=style.HIGHLIGHT, lw=1.2, label="slope 1/φ"
        )
        axes.set_title(f"{side} × {side}")
    caption = (
        f"The {len(cold)} zeros of the {side} × {side} Grundy table lie along two rays. By pair "
        f"{far.pair:,} their slopes are {slope:.3f} and {1 / slope:.3f}, which are φ and 1/φ."
    )
    alt = (
        f"Boards of side 16 and {side}, on which filled squares follow two lines out of the corner."
    )
    return Drawing(figure, caption, alt, {"row": cold[:, 0], "column": cold[:, 1]})


def grundy_table(tables: Tables) -> Drawing:
    small, large = window(tables, 14), window(tables, _side(tables, 128))
    figure, both = style.panels(1, 2, height=4.1)
    for axes, values in zip(both, (small, large), strict=True):
        shades = style.ramp(style.OUTCOME["N"])(0.55 * values / values.max())
        shades[values == 0] = to_rgba(style.OUTCOME["P"])
        axes.imshow(shades, origin="lower")
        title = f"{len(values)} × {len(values)}: values to {values.max()}"
        axes.set(title=title, xlabel="first heap", ylabel="second heap")
        if values is small:
            y, x = np.indices(small.shape)
            charts.labels(axes, x, y, small.flat, shades.reshape(-1, 4), size=8)
    charts.key(axes, {"0: a cold square": style.OUTCOME["P"], "a large value": style.OUTCOME["N"]})
    caption = (
        "A stronger shade is a larger value, and the zeros are picked out. G(4, 9) = "
        f"{small[4, 9]}. The small window already reaches {small.max()}, and the large one "
        f"{large.max()}."
    )
    alt = (
        f"A numbered table and a shaded one of side {len(large)}, each crossed by two rays of "
        "zeros."
    )
    where = dict.fromkeys(("row", "column"), range(len(large)))
    return Drawing(figure, caption, alt, tables.frame("wythoff_corner", where=where))
