"""The essay's example on its trie."""

from cgtatlas.figures import style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.welter import reading
from cgtatlas.figures.subjects.welter.painting import paint_trie
from cgtatlas.figures.tables import Tables
from cgtatlas.figures.words import listing


def example(tables: Tables) -> Drawing:
    pairs, grundy = reading.example(tables)
    figure, axes = style.canvas(height=4.2)
    paint_trie(axes, reading.EXAMPLE, pairs)
    worths = [(a ^ b) - 1 for a, b in pairs]
    named = listing(f"{a} with {b}" for a, b in pairs)
    caption = (
        f"Coins on {listing(reading.EXAMPLE)}, sorted by their lowest bits. The matching is "
        f"{named}, and {' XOR '.join(map(str, worths))} = {grundy} is the value by mex. Each "
        "filled node is where one pair parts."
    )
    alt = (
        f"A binary tree with {len(reading.EXAMPLE)} coins as its leaves, and arcs joining {named}."
    )
    columns = {
        "low_square": "The square of a pair's lower coin.",
        "high_square": "That of its higher coin.",
        "worth": "Their XOR, less 1.",
    }
    data = dict(zip(columns, (*zip(*pairs, strict=True), worths), strict=True))
    return Drawing(figure, caption, alt, data, columns)
