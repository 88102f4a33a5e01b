"""Squares as paths down a binary trie that reads the lowest bit first."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from cgtatlas.figures import charts, style

Node = tuple[int, int]
"""How many low bits have been read, and their value."""


@dataclass(frozen=True)
class Trie:
    leaves: list[int]
    below: dict[Node, list[int]]
    depth: int

    @classmethod
    def of(cls, squares: Sequence[int]) -> "Trie":
        depth = max(1, max(squares).bit_length())
        leaves = sorted(squares, key=lambda square: f"{square:0{depth}b}"[::-1])
        below = defaultdict(list)
        for level in range(depth + 1):
            for square in leaves:
                below[level, square % 2**level].append(square)
        return cls(leaves, dict(below), depth)

    def odd_forks(self) -> list[Node]:
        """The nodes with an odd number of coins on each side."""
        return [
            (level, bits)
            for level, bits in self.below
            if all(
                len(self.below.get((level + 1, bits + (side << level)), ())) % 2 for side in (0, 1)
            )
        ]


def parting_node(a: int, b: int) -> Node:
    level = ((a ^ b) & -(a ^ b)).bit_length() - 1
    return level, a % 2**level


def paint_trie(axes: Axes, squares: Sequence[int], pairs: Sequence[tuple[int, int]]) -> None:
    trie = Trie.of(squares)
    column = {square: place for place, square in enumerate(trie.leaves)}
    at = {
        node: ((column[coins[0]] + column[coins[-1]]) / 2, node[0] / trie.depth)
        for node, coins in trie.below.items()
    }
    children = [node for node in at if node[0]]
    edges = np.array(
        [(at[level - 1, bits % 2 ** (level - 1)], at[level, bits]) for level, bits in children]
    )
    axes.add_collection(LineCollection(list(edges), colors=style.MUTED, linewidths=1))
    x, y = edges.mean(axis=1).T
    axes.plot(x, y, "o", ms=style.pt(10), color=style.PAPER)
    digits = [bits >> (level - 1) for level, bits in children]
    charts.labels(axes, x, y, digits, size=8, color=style.MUTED)

    x, y = np.array([place for node, place in at.items() if node[0] < trie.depth]).T
    axes.plot(x, y, "o", color=style.PAPER, mec=style.MUTED)
    if forks := trie.odd_forks():
        x, y = np.array([at[node] for node in forks]).T
        axes.plot(x, y, "o", ms=style.pt(9), color=style.HIGHLIGHT, label="both sides odd")

    places, ones = range(len(squares)), [1] * len(squares)
    width = style.pt(max(19, 6.5 * len(str(max(squares))) + 4))
    axes.plot(places, ones, "o", ms=width, color=style.PRIMARY, zorder=3)
    charts.labels(axes, places, ones, trie.leaves, style.PRIMARY)

    turn = np.linspace(0, np.pi, 40)
    lowest = 1.15
    for index, (a, b) in enumerate(pairs):
        middle, radius = (column[a] + column[b]) / 2, abs(column[a] - column[b]) / 2
        drop = 0.05 + 0.13 * np.sqrt(2 * radius)
        label = None if index else "a pair, and its worth"
        arc = middle + radius * np.cos(turn), 1 + drop * np.sin(turn)
        axes.plot(*arc, "-", color=style.SECONDARY, label=label)
        charts.labels(axes, middle, 1.05 + drop, [(a ^ b) - 1], weight="bold")
        lowest = max(lowest, 1.12 + drop)

    levels = range(trie.depth)
    style.bare(axes, xlim=(-0.6, len(squares) - 0.4), ylim=(lowest, -0.06))
    axes.set_yticks([(level + 0.5) / trie.depth for level in levels], [f"bit {n}" for n in levels])
