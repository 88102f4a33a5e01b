"""The lost positions of three heaps."""

import pandas as pd
from matplotlib.colors import to_rgba

from cgtatlas.figures import charts, style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.nim.painting import paint_columns
from cgtatlas.figures.tables import Tables


def columns(tables: Tables) -> Drawing:
    where = {"is_misere": False, "heap_a": 13, "heap_b": 11}
    a, b, c = map(
        int, tables.frame("nim_lost_triples", ["heap_a", "heap_b", "heap_c"], where).iloc[0]
    )
    figure, both = style.panels(1, 2, height=2.4)
    data = []
    for axes, third, title in zip(both, (c + 3, c), ("Won", "Lost, after one move"), strict=True):
        rows = [*((str(heap), heap) for heap in (a, b, third)), ("nim-sum", a ^ b ^ third)]
        paint_columns(axes, rows, range(4))
        axes.set_title(title)
        data += [(title, name, number, f"{number:04b}") for name, number in rows]
    caption = (
        f"Heaps of {a}, {b} and {c + 3} have a nim-sum of {a ^ b ^ (c + 3)}. Lowering the last to "
        f"{c} makes every column even."
    )
    alt = "Two grids of binary digits, a row for each heap. The second's bottom row is all zeros."
    columns = {
        "position": "The title of the grid.",
        "row": "A heap's size, or the nim-sum.",
        "number": "The number in that row.",
        "binary": "Its four binary digits.",
    }
    return Drawing(figure, caption, alt, pd.DataFrame(data, columns=list(columns)), columns)


def third_heaps(tables: Tables) -> Drawing:
    lost = tables.frame("nim_lost_triples")
    normal, misere = (
        rows.pivot(index="heap_b", columns="heap_a", values="heap_c").to_numpy()
        for _, rows in lost.groupby("is_misere")
    )
    figure, both = style.panels(1, 2, height=4.3, sharey=True)
    ticks, span = range(0, len(normal), 5), (-0.5, len(normal) - 0.5)
    for axes, third, title in zip(
        both, (normal, misere), ("Normal play", "Misère play"), strict=True
    ):
        shades = style.ramp()(0.6 * third / third.max())
        shades[third != normal] = to_rgba(style.HIGHLIGHT)
        charts.table(
            axes,
            shades,
            third,
            8,
            title=title,
            xlabel="first heap",
            xticks=ticks,
            yticks=ticks,
            ylim=span,
            aspect="equal",
        )
    both[0].set_ylabel("second heap")
    keys = {
        "the third heap that makes a lost position": style.TINT,
        "changed by misère play": style.HIGHLIGHT,
    }
    charts.key(both[0], keys)
    changed = int((normal != misere).sum())
    caption = (
        f"Any two heaps are lost beside exactly one third heap. Misère play changes {changed} of "
        f"these {normal.size} squares, all in the corner."
    )
    alt = f"Two {len(normal)} by {len(normal)} tables, alike but for {changed} marked squares."
    return Drawing(figure, caption, alt, lost)
