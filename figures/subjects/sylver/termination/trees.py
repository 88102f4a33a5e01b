"""Paints a hydra, with its root at the bottom."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from cgtatlas.figures import charts, style
from cgtatlas.hydra.tree import HEAD, Hydra

_KEYS = {"root": style.INK, "inner node": style.PRIMARY, "head": style.SECONDARY}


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


def paint(axes: Axes, brackets: str, left: float = 0, width: float = 1, size: float = 7) -> None:
    across, levels, parents = layout(brackets)
    xs = [left + width * place for place in across]
    edges = [[(xs[p], levels[p]), (xs[n], levels[n])] for n, p in enumerate(parents) if p >= 0]
    axes.add_collection(LineCollection(edges, colors=style.MUTED, linewidths=1.2, zorder=1))
    inner = set(parents)
    look: dict[str, Any] = {"s": style.pt(size) ** 2, "zorder": 2, "clip_on": False}
    colours = [_KEYS["inner node" if node in inner else "head"] for node in range(1, len(xs))]
    axes.scatter(xs[1:], levels[1:], c=colours, **look)
    axes.scatter(xs[:1], levels[:1], c=_KEYS["root"], marker="s", **look)
    charts.key(axes, _KEYS)


def typeset(hydra: Hydra) -> str:
    """Its ordinal in matplotlib's notation for mathematics, which can raise an ω."""

    def term(child: Hydra, copies: int) -> str:
        power = "ω" if child == ((HEAD, 1),) else f"ω^{{{terms(child)}}}"
        return str(copies) if child == HEAD else power + f"{{·}}{copies}" * (copies > 1)

    def terms(node: Hydra) -> str:
        return "+".join(term(*branch) for branch in node) or "0"

    return rf"$\mathdefault{{{terms(hydra)}}}$"
