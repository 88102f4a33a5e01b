"""A Sylver Coinage position as rows of numbered squares."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure

from cgtatlas.figures import charts, style

NAMED, SUM, GAP, STRUCK, WINNER = "named", "a sum", "a gap", "a struck move", "a winning move"
COLUMNS = {"number": "The number on a square.", "kind": "What that number is in the position."}
_FILLS = {
    NAMED: style.MARKED,
    SUM: style.WASH,
    GAP: style.ALTERNATE,
    STRUCK: style.PAPER,
    WINNER: style.POSITIVE,
}
_NOTES = {NAMED: "named", STRUCK: "struck", WINNER: "wins"}


def paint_squares(kinds: Sequence[str], notes: Mapping[int, str], headroom: float = 0) -> Figure:
    """The numbers from 1. Each has its note below it, after any word that its kind calls for."""
    across = 14 if len(kinds) <= 70 else 20
    y, x = np.divmod(np.arange(len(kinds)), across)
    figure, axes = style.canvas(0.55 + headroom + 10.5 / across * (y[-1] + 1))
    fills = [_FILLS[kind] for kind in kinds]
    widths = [0 if kind in (NAMED, SUM) else style.pt(1.4) for kind in kinds]
    charts.tiles(axes, x, 1.5 * y, fills, 0.88, ec=style.INK, lw=widths)
    charts.labels(axes, x, 1.5 * y, range(1, len(kinds) + 1), on=fills, size=154 / across)
    words = (
        f"{_NOTES.get(kind, '')} {notes.get(n, '')}".strip() for n, kind in enumerate(kinds, 1)
    )
    charts.labels(axes, x, 1.5 * y + 0.72, words, size=119 / across)
    style.bare(axes, xlim=(-0.6, across - 0.4), ylim=(1.5 * y[-1] + 0.95, -0.55), aspect="equal")
    charts.key(axes, {kind: fill for kind, fill in _FILLS.items() if kind in kinds})
    return figure
