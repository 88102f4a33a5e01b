"""A board, beside its thermograph."""

from itertools import count

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from cgtatlas.figures import charts, style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.partizan.reading import OUTCOMES, pretty
from cgtatlas.figures.subjects.partizan.tree import equals
from cgtatlas.figures.subjects.rulesets.painting import paint_cells, paint_thermograph
from cgtatlas.rulesets import drawings
from cgtatlas.rulesets.answer import text_of
from cgtatlas.rulesets.board import Board

POSITION = Board
_LONGEST_VALUE, _MOST_LETTERS, _MOST_CELLS = 30, 60, 2_000
_EDGES = {
    "l": ("Left's", style.OUTCOME["L"], "-"),
    "r": ("Right's", style.OUTCOME["R"], "--"),
    "e": ("either's", style.MUTED, ":"),
}


def _paint_grid(axes: Axes, text: str) -> None:
    text = text[:_MOST_CELLS]
    rows = text.split("|")
    width = max(map(len, rows))
    paint_cells(axes, text if width else " ")
    style.bare(axes, xlim=(0, width or 1), ylim=(len(rows), 0), aspect="equal")
    if (longest := max(width, len(rows))) <= _MOST_LETTERS:
        for place, row in enumerate(rows):
            letters = [" " if cell in ".#" else cell for cell in row]
            size = min(22, 170 / longest)
            charts.labels(
                axes, np.arange(len(row)) + 0.5, place + 0.5, letters, style.WASH, size=size
            )


def _paint_hackenbush(axes: Axes, edges: drawings.Drawing) -> None:
    """A tree of the first walk from the ground. The other edges are arcs."""
    places: dict[int, np.ndarray] = {}
    curves: dict[str, list[np.ndarray]] = {colour: [] for colour in _EDGES}
    leaves = count()

    def place(branch: drawings.Branch, height: int) -> float:
        above = [
            place(next_, height + 1) for next_ in branch.above or () if next_.above is not None
        ]
        places[branch.vertex] = np.array([np.mean(above or [next(leaves)]), height])
        return float(places[branch.vertex][0])

    along = np.linspace(0, 1, 25)[:, None]
    for stem in drawings.branches(edges):
        places[0] = np.array([next(leaves) if stem.above is None else place(stem, 1), 0])
        arcs = 0
        for branch in drawings.every_branch([stem]):
            one, other, colour = edges[branch.edge]
            curve = places[one] + along * (places[other] - places[one])
            if branch.above is None:
                arcs += 1
                reach = (0.3 + 0.08 * arcs) * (-1) ** arcs
                curve += np.sin(np.pi * along) * [reach, 0.5 * (one == other)]
                curve += np.sin(2 * np.pi * along) * [0.15 * (one == other), 0]
            curves[colour].append(curve)
    for colour, (whose, ink, dashes) in _EDGES.items():
        if curves[colour]:
            lines = LineCollection(curves[colour], colors=ink, linestyles=dashes, label=whose)
            axes.add_collection(lines).set_linewidth(style.pt(2.5))
    joints = np.array([point for vertex, point in places.items() if vertex]).reshape(-1, 2)
    axes.plot(*joints.T, "o", color=style.INK, ms=style.pt(3.5))
    axes.axhline(0, color=style.INK)
    style.bare(axes, xlim=(-1, next(leaves)))


def drawing(board: Board) -> Drawing:
    value, name = board.value, board.ruleset.name.replace("_", " ")
    has_walls = value is not None
    figure, panels = style.panels(1, 1 + has_walls, 3.6, width_ratios=[3, 2][: 1 + has_walls])
    if board.ruleset.name == "hackenbush":
        _paint_hackenbush(panels[0], board.position)
    else:
        _paint_grid(panels[0], board.text)
    played = board.richman_as_played
    facts = ["R is unknown" if played is None else f"R {equals(played)} as played"]
    data: dict[str, list[str]] = {"wall": [], "tax": [], "stop": []}
    caption = f"A position of {name}, with {facts[0].replace('is ', '')}."
    if value is not None:
        text, graph = text_of(value), value.thermograph
        if text is not None and len(text) <= _LONGEST_VALUE:
            facts.insert(0, f"Value {pretty(text)}")
        paint_thermograph(
            panels[1], graph.left, graph.right, 1.3 * max(1, float(graph.temperature))
        )
        panels[1].set(xlabel="stop", ylabel="tax on each move")
        caption += (
            f" By turns {OUTCOMES[value.outcome]}, and the temperature {equals(value.temperature)}."
        )
        corners = [(wall, *c) for wall in ("left", "right") for c in getattr(graph, wall)]
        data = {column: [str(c[i]) for c in corners] for i, column in enumerate(data)}
    figure.suptitle("; ".join(facts))
    alt = f"A board of {name}" + ", beside its thermograph" * has_walls + "."
    return Drawing(figure, caption, alt, data)
