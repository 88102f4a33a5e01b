"""A position of Welter's game on its trie."""

from cgtatlas.figures import style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.shortening import shortened
from cgtatlas.figures.subjects.welter.painting import paint_trie
from cgtatlas.figures.words import counted
from cgtatlas.welter.position import WelterPosition

POSITION = WelterPosition
_MOST_COINS = 24
_MOST_BITS = 13
_MOST_PAIRS_LISTED = 30


def drawing(position: WelterPosition) -> Drawing:
    squares, pairs, odd_coin = position.squares, position.matching, position.odd_coin
    bits = max(squares, default=0).bit_length()
    if 0 < len(squares) <= _MOST_COINS and bits <= _MOST_BITS:
        width = max(style.WIDTH, 0.5 * len(squares) + 1)
        figure, axes = style.canvas(height=max(4.2, 1.8 + 0.62 * bits), width=width)
        paint_trie(axes, squares, pairs)
        alt = "A binary tree with the coins as its leaves, and an arc for each pair."
    else:
        lines = [
            f"{shortened(a)} with {shortened(b)}: worth {shortened((a ^ b) - 1)}"
            for a, b in pairs[:_MOST_PAIRS_LISTED]
        ]
        if len(lines) < len(pairs):
            lines.append(f"and {counted(len(pairs) - len(lines), 'more pair')}")
        if odd_coin is not None:
            lines.append(f"{shortened(odd_coin)} alone")
        heading = "The trie is too large to draw. The matching is:" if squares else "No coins."
        figure, axes = style.canvas(height=1.2 + 0.2 * len(lines))
        axes.text(0.5, 1, "\n".join([heading, *lines]), ha="center", va="top", linespacing=1.4)
        axes.set_axis_off()
        alt = "A list of the pairs, with what each is worth."
    summary = f"{counted(len(squares), 'coin')} with a value of {shortened(position.grundy)}"
    figure.suptitle(f"Welter's game: {summary}")
    data = {"low_square": [str(a) for a, _ in pairs], "high_square": [str(b) for _, b in pairs]}
    return Drawing(figure, f"The low-bit matching of {summary}.", alt, data)
