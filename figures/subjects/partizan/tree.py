"""The Richman recursion as a game tree."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from cgtatlas.figures import charts, style
from cgtatlas.figures.subjects.partizan.reading import pretty
from cgtatlas.partizan.fraction_text import fraction_text

_COLOURS, _DASHES = (style.OUTCOME["L"], style.OUTCOME["R"]), ("solid", "dashed")
MAX_DEPTH, _MAX_MOVES, _MAX_TEXT = 4, 3, 18
_TEXT_IN_A_COLUMN = 9
COLUMNS = {
    "root": "The game at the top of the tree.",
    "depth": "How many moves below it the box is.",
    "position": "The game in the box.",
    "richman": "Its Richman value.",
    "parent": "The game in the box above, if there is one.",
    "mover": "Who moves from there to here.",
    "is_best": "Whether that is the player's best move.",
}


class Node(NamedTuple):
    text: str
    richman: Fraction
    options: tuple[tuple[int, ...], tuple[int, ...]]


@dataclass
class Twig:
    """One box of the drawing."""

    node: Node
    depth: int = 0
    side: int = 0
    is_best: bool = True
    children: list["Twig"] = field(default_factory=list)
    x: float = 0

    @property
    def is_cut(self) -> bool:
        return len(self.children) < sum(map(len, self.node.options))

    @property
    def width(self) -> float:
        letters = max(min(len(self.node.text), _MAX_TEXT), len(equals(self.node.richman)) + 2)
        own = (letters + 3) / _TEXT_IN_A_COLUMN
        return max(own, sum(child.width for child in self.children))


def equals(value: Fraction) -> str:
    """As in "= 5/8". It is exact, unless that is too long for a box."""
    if value.denominator < 10**4:
        return pretty(f"= {value}")
    # A float would take the bid in a large integer for 0.
    return pretty(f"≈ {Decimal(value.numerator) / value.denominator:.4g}")


def _moves(nodes: Mapping[int, Node], twig: Twig, most: int) -> list[Twig]:
    """Each player's best moves, with the very best nearest the middle."""
    found = []
    for side, sign in enumerate((-1, 1)):
        options = [nodes[option] for option in twig.node.options[side]]
        options.sort(key=lambda node: (sign * node.richman, len(node.text), node.text))
        twigs = [Twig(node, twig.depth + 1, side, i == 0) for i, node in enumerate(options[:most])]
        found += twigs[::sign]
    return found


def grow(nodes: Mapping[int, Node], root: int, columns: float = 10) -> list[Twig]:
    """The top of the tree, level by level, for as long as it fits."""
    twigs = [Twig(nodes[root])]
    for twig in twigs:
        for most in range(_MAX_MOVES if twig.depth < MAX_DEPTH else 0, 0, -1):
            twig.children = _moves(nodes, twig, most)
            if twigs[0].width <= columns:
                break
            twig.children = []
        twigs += twig.children
    for twig in twigs:
        edge = twig.x - sum(child.width for child in twig.children) / 2
        for child in twig.children:
            child.x = edge + child.width / 2
            edge += child.width
    return twigs


def paint(axes: Axes, twigs: list[Twig], depth: int | None = None) -> None:
    """`depth` leaves room for that many levels, so that panels share a scale."""
    edges = [(twig, child) for twig in twigs for child in twig.children]
    lines = LineCollection(
        [[(twig.x, -twig.depth), (child.x, -child.depth)] for twig, child in edges],
        colors=[_COLOURS[child.side] for _, child in edges],
        linestyles=[_DASHES[child.side] for _, child in edges] or "solid",
        linewidths=[2.2 if child.is_best else 0.8 for _, child in edges],
    )
    axes.add_collection(lines, autolim=False)
    for player, colour, dashes in zip(("Left", "Right"), _COLOURS, _DASHES, strict=True):
        axes.plot([], [], color=colour, ls=dashes, label=f"{player}'s move (thick: the best)")
    for twig in twigs:
        text = twig.node.text
        name = pretty(text if len(text) <= _MAX_TEXT else text[: _MAX_TEXT - 1] + "…")
        box = {"boxstyle": "round,pad=0.3", "fc": style.WASH, "ec": style.MUTED, "lw": 0.7}
        box |= {"ls": ":", "lw": 1.2, "fc": style.PAPER} if twig.is_cut else {}
        words = f"{name}\nR {equals(twig.node.richman)}"
        charts.labels(axes, twig.x, -twig.depth, [words], size=8.5, va="center", bbox=box)
    reach = max(twigs[0].width, 2) / 2
    style.bare(axes, xlim=(-reach, reach), ylim=(-(depth or twigs[-1].depth) - 0.45, 0.45))


def rows(twigs: list[Twig]) -> list[dict[str, object]]:
    """What was drawn, as data: each box, with the line that leads to it."""
    root, found = twigs[0], []
    for parent, twig in [(None, root), *((t, child) for t in twigs for child in t.children)]:
        line = (
            (parent.node.text, ("Left", "Right")[twig.side], twig.is_best) if parent else [None] * 3
        )
        box = root.node.text, twig.depth, twig.node.text, fraction_text(twig.node.richman)
        found.append(dict(zip(COLUMNS, (*box, *line), strict=True)))
    return found
