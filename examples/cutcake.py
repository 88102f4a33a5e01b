"""Cutcake: Left cuts a cake between two columns, and Right between two rows.

Try it with `cgtatlas game cutcake "4x7 2x3" --plugin cutcake.py`.
"""

from cgtatlas import Ruleset


def read(text):
    cakes = tuple(tuple(map(int, size.split("x"))) for size in text.split())
    if not all(len(cake) == 2 and min(cake) > 0 for cake in cakes):
        raise ValueError("write each cake as ROWSxCOLUMNS")
    return cakes


def moves(cakes):
    left, right = [], []
    for place, (rows, columns) in enumerate(cakes):
        rest = cakes[:place] + cakes[place + 1 :]
        left += [(*rest, (rows, cut), (rows, columns - cut)) for cut in range(1, columns // 2 + 1)]
        right += [(*rest, (cut, columns), (rows - cut, columns)) for cut in range(1, rows // 2 + 1)]
    return left, right


def components(cakes):
    return [(cake,) for cake in cakes if cake != (1, 1)]


def show(cakes):
    return " ".join(f"{rows}x{columns}" for rows, columns in cakes)


CUTCAKE = Ruleset("cutcake", read, moves, components, show)
