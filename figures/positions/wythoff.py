"""A position of Wythoff's game on the board."""

from cgtatlas.figures import style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.shortening import shortened
from cgtatlas.figures.subjects.wythoff.painting import paint_board
from cgtatlas.figures.words import counted
from cgtatlas.wythoff.beatty import cold_partner
from cgtatlas.wythoff.position import WythoffPosition

POSITION = WythoffPosition
_MOST_SQUARES = 100


def _pair(a: int, b: int) -> str:
    return f"({shortened(a)}, {shortened(b)})"


def drawing(position: WythoffPosition) -> Drawing:
    a, b, moves = position.a, position.b, position.winning_moves
    figure, axes = style.canvas(height=6.4, width=6.4)
    side = max(a + 3, b + 3, 12)
    if side <= _MOST_SQUARES:
        unit = 1
        cold = [(x, y) for x in range(side) if (y := cold_partner(x)) < side]
        paint_board(axes, side, cold)
        alt = "A chequered board with two rays of filled squares, and the queen as a star."
    else:
        # Squares would be too small to see, and the heaps may be too large for floats.
        unit = max(a, b)
        far = cold_partner(unit)
        slope = min(far, unit) / max(far, unit)
        rays = [1.1 * slope, 0, 1.1], [1.1, 0, 1.1 * slope]
        axes.plot(*rays, color=style.OUTCOME["P"], label="cold squares")
        axes.set(xlim=(-0.03, 1.1), ylim=(-0.03, 1.1), aspect="equal")
        axes.set(xlabel="first heap, as a share of the larger", ylabel="second heap, likewise")
        alt = "Two rays from the corner, and the queen as a star."
    for index, (x, y) in enumerate(moves):
        line = [a / unit, x / unit], [b / unit, y / unit]
        label = None if index else "winning move"
        axes.plot(*line, "o-", color=style.POSITIVE, mec=style.PAPER, ms=style.pt(7), label=label)
    axes.plot(
        a / unit,
        b / unit,
        "*",
        color=style.HIGHLIGHT,
        mec=style.PAPER,
        ms=style.pt(19),
        label="the queen",
    )
    verdict = "is cold" if position.cold else f"has {counted(len(moves), 'winning move')}"
    figure.suptitle(f"{_pair(a, b)} {verdict}")
    targets = "".join(f" A move to {_pair(*move)} wins." for move in moves)
    data = {"first_heap": [str(x) for x, _ in moves], "second_heap": [str(y) for _, y in moves]}
    return Drawing(figure, f"The position {_pair(a, b)} {verdict}.{targets}", alt, data)
