"""Hackenbush: Left cuts an edge l or e, and Right an edge r or e. What loses the ground falls."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from cgtatlas.rulesets.drawings import Branch, Drawing, branches, read_drawing, show_drawing
from cgtatlas.rulesets.ruleset import Ruleset

Tree = tuple[tuple[str, Any], ...]
"""The colour of each edge from a vertex, with the tree above it, sorted."""


def moves(edges: Drawing) -> tuple[list[Drawing], list[Drawing]]:
    left, right = (
        [edges[:cut] + edges[cut + 1 :] for cut, edge in enumerate(edges) if edge[2] != other]
        for other in "rl"
    )
    return left, right


def _normal(edges: Drawing, stem: Branch) -> Drawing:
    """The edges that are on a cycle or below one, in their order, and then the trees, sorted."""
    core: list[int] = []
    trees: dict[int, Tree] = {}

    def tree_at(vertex: int, above: list[Branch]) -> Tree | None:
        found = []
        for branch in above:
            tree = None if branch.above is None else tree_at(branch.vertex, branch.above)
            if tree is None:
                core.append(branch.edge)
            else:
                found.append((edges[branch.edge][2], tree))
        trees[vertex] = tuple(sorted(found))
        return trees[vertex] if len(found) == len(above) else None

    def grown(vertex: int, tree: Tree) -> Iterator[tuple[int, int, str]]:
        waiting = [(vertex, tree)]
        for root, branching in waiting:
            for colour, rest in branching:
                waiting.append((next(fresh), rest))
                yield root, waiting[-1][0], colour

    tree_at(0, [stem])
    kept = [edges[edge] for edge in sorted(core)]
    vertices = dict.fromkeys([0, *(vertex for edge in kept for vertex in edge[:2])])
    number, fresh = {vertex: n for n, vertex in enumerate(vertices)}, count(len(vertices))
    return (
        *((number[one], number[other], colour) for one, other, colour in kept),
        *(edge for vertex in vertices for edge in grown(number[vertex], trees[vertex])),
    )


def components(edges: Drawing) -> list[Drawing]:
    return [_normal(edges, stem) for stem in branches(edges)]


RULESET = Ruleset("hackenbush", read_drawing, moves, components, show_drawing)
