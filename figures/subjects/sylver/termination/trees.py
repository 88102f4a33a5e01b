"""Paints a hydra, with its root at the bottom."""

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from cgtatlas.figures import style

KEYS = {"root": style.INK, "inner node": style.BLUE, "head": style.ORANGE}


def layout(brackets: str) -> tuple[list[float], list[int], list[int]]:
    """Each node's place across, from 0 to 1, its level, and its parent (−1 for the root)."""
    across: list[float] = []
    levels: list[int] = []
    parents: list[int] = []
    path: list[tuple[int, int]] = []
    heads = 0
    for bracket in brackets:
        if bracket == "(":
            parents.append(path[-1][0] if path else -1)
            levels.append(len(path))
            path.append((len(across), heads))
            across.append(0)
        else:
            node, heads_before = path.pop()
            heads += node == len(across) - 1
            across[node] = (heads_before + heads) / 2
    return [place / heads for place in across], levels, parents


def paint(axes: Axes, brackets: str, left: float = 0, width: float = 1, size: float = 45) -> None:
    across, levels, parents = layout(brackets)
    xs = [left + width * place for place in across]
    edges = [[(xs[p], levels[p]), (xs[n], levels[n])] for n, p in enumerate(parents) if p >= 0]
    axes.add_collection(LineCollection(edges, colors=style.GREY, linewidths=1.2, zorder=1))
    inner = set(parents)
    colours = [KEYS["inner node" if node in inner else "head"] for node in range(1, len(xs))]
    axes.scatter(xs[1:], levels[1:], s=size, c=colours, zorder=2, clip_on=False)
    axes.scatter(xs[:1], levels[:1], s=size, c=KEYS["root"], marker="s", zorder=2, clip_on=False)
