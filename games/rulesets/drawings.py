"""Hackenbush drawings, in CGSuite's notation.

Edges follow one another from the ground. `(a;b)` branches, and `:X` or `:{name}` names the vertex
that has been reached. To reach a name again closes a cycle.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from string import ascii_uppercase
from typing import NamedTuple

from cgtatlas.base.user_input import quoted

Drawing = tuple[tuple[int, int, str], ...]
"""Each edge's two vertices and its colour: l, r or e. Vertex 0 is the ground."""

MAX_EDGES = 200
_COLOURS = {"l": "l", "b": "l", "r": "r", "e": "e", "g": "e"}
_NAME = r":(?:\{\w+\}|\w)"
_TOKEN = re.compile(rf"(?i)([{''.join(_COLOURS)}])({_NAME})?|({_NAME})|(.)")


class Branch(NamedTuple):
    """An edge of a walk from the ground, depth first."""

    edge: int
    vertex: int
    above: "list[Branch] | None"
    """None if the vertex was reached before."""


def read_drawing(text: str) -> Drawing:
    edges: list[tuple[int, int, str]] = []
    named: dict[str, int] = {}
    vertex, forks, last = 0, [0], ";"
    for colour, target, name, sign in _TOKEN.findall(re.sub(r"\s", "", text)):
        if last == ")" and sign not in (")", ";"):
            raise ValueError("after ) comes another ) or a ;")
        if colour:
            end = (
                named.setdefault(target.strip(":{}"), len(edges) + 1) if target else len(edges) + 1
            )
            edges.append((vertex, end, _COLOURS[colour.lower()]))
            vertex = end
        elif name and last in "(;":
            vertex = named.setdefault(name.strip(":{}"), vertex)
        elif sign == "(":
            forks.append(vertex)
        elif sign == ";":
            vertex = forks[-1]
        elif sign == ")" and len(forks) > 1:
            forks.pop()
        elif sign != ".":
            raise ValueError(f"{quoted(name or sign)} is out of place; edges are l, r and e")
        last = colour or name or sign
    if len(forks) > 1:
        raise ValueError("a ( is not closed")
    if len(edges) > MAX_EDGES:
        raise ValueError(f"the limit is {MAX_EDGES} edges")
    return tuple(edges)


def branches(edges: Drawing) -> list[Branch]:
    """Those at the ground, each of which is a component. What has fallen is left out."""
    ends = defaultdict(list)
    for edge, (one, other, _) in enumerate(edges):
        ends[one].append((edge, other))
        ends[other].append((edge, one))
    walked, reached = set(), set()

    def above(vertex: int) -> list[Branch]:
        reached.add(vertex)
        found = []
        for edge, end in ends[vertex]:
            if edge not in walked:
                walked.add(edge)
                found.append(Branch(edge, end, None if end in reached else above(end)))
        return found

    return above(0)


def every_branch(stems: list[Branch]) -> Iterator[Branch]:
    for branch in stems:
        yield branch
        yield from every_branch(branch.above or [])


def show_drawing(edges: Drawing) -> str:
    stems = branches(edges)
    revisited = dict.fromkeys(b.vertex for b in every_branch(stems) if b.above is None)
    letters = [*ascii_uppercase, *(f"{{{number}}}" for number in range(len(revisited)))]
    names = {vertex: f":{letter}" for vertex, letter in zip(revisited, letters, strict=False)}

    def shown(above: list[Branch]) -> str:
        paths = [edges[b.edge][2] + names.get(b.vertex, "") + shown(b.above or []) for b in above]
        return f"({';'.join(paths)})" if len(paths) > 1 else "".join(paths)

    return names.get(0, "") + shown(stems) or "."
