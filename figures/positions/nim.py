"""A position of Nim in binary columns."""

from cgtatlas.figures import style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.shortening import shortened
from cgtatlas.figures.subjects.nim.painting import paint_columns
from cgtatlas.figures.words import counted
from cgtatlas.nim.position import NimPosition

POSITION = NimPosition
_MOST_HEAPS = 16
_MOST_BITS = 20


def drawing(position: NimPosition) -> Drawing:
    moves = dict(position.winning_moves)
    heaps = position.heaps[:_MOST_HEAPS]
    rows = [
        (shortened(heap) + (f" → {shortened(moves[heap])}" if heap in moves else ""), heap)
        for heap in heaps
    ]
    width = max(3, max(position.heaps, default=0).bit_length())
    bits = range(min(width, _MOST_BITS))
    figure, axes = style.canvas(height=1.5 + 0.32 * len(rows))
    paint_columns(axes, [*rows, ("nim-sum", position.nim_sum)], bits)
    verdict = "wins" if position.outcome == "N" else "loses"
    figure.suptitle(f"{'Misère ' if position.misere else ''}Nim: the player to move {verdict}")
    notes = ["Arrows are winning moves."] if moves.keys() & set(heaps) else []
    if len(heaps) < len(position.heaps):
        notes.append(f"The first {len(heaps)} of {len(position.heaps):,} heaps.")
    if len(bits) < width:
        notes.append(f"The lowest {len(bits)} of {width:,} bits.")
    figure.supxlabel(" ".join(notes), size=style.pt(9))
    caption = (
        f"With {counted(len(position.heaps), 'heap')} and a nim-sum of "
        f"{shortened(position.nim_sum)}, the player to move {verdict}."
    )
    alt = "A row of binary digits for each heap, above a row for their nim-sum."
    return Drawing(figure, caption, alt, {"heap": map(str, position.heaps)})
