"""The shapes that a position with gcd 2 leads to once an odd number is named.

A position then has the even members 2H and the odd members o + 2A, with 0 in A. While o exceeds
the Frobenius number of H, its moves depend on the *shape* (H, A) alone, and change o by a *drop*.

A shape is a row of 16-bit lanes: the Apéry set of A, and then the index of H among the `halves`,
which are Apéry sets too.
"""

import numpy as np
from numpy.typing import NDArray

from cgtatlas.kernels.jit import inlined, kernel
from cgtatlas.kernels.sylver.solver.lanes import Words
from cgtatlas.kernels.sylver.solver.table import WHOLE, enter, hash_of
from cgtatlas.kernels.unchecked import unchecked

Lanes = NDArray[np.uint16]
Indices = NDArray[np.int32]

DEAD = -1
"""In `onward`, a move that is not legal, or that leaves a half whose shapes are all won."""


@inlined
def _add_shifted(lanes: Lanes, target: int, other: Lanes, source: int, shift: int, n: int) -> None:
    """Add to one set the members of another, each plus `shift`."""
    residue = shift % n
    for place in range(n):
        lanes[target + residue] = min(lanes[target + residue], other[source + place] + shift)
        residue = 0 if residue + 1 == n else residue + 1


@kernel
def close_shapes(
    words: Words,
    lanes: Lanes,
    size: int,
    halves: Lanes,
    n: int,
    onward: Indices,
    frobenii: Indices,
    slots: Words,
    edges: Indices,
) -> tuple[int, int]:
    """List the shapes, and an edge (parent, child, drop) for each move between them.

    `words` and `lanes` are the same memory, with `size` words a shape. It starts with (H, H) for
    each half. `onward[h, k]` is the half that the move 2k leaves. Returns the counts of shapes and
    edges, or zeros if either has too little room.
    """
    words, lanes, halves = unchecked(words), unchecked(lanes), unchecked(halves)
    slots, width, most = unchecked(slots), 4 * size, len(words) // size - 1
    count, edge = len(frobenii), 0
    for shape in range(count):
        code = hash_of(words, shape * size, size, WHOLE)
        slots[enter(slots, size + 1, code, words, shape * size, size, WHOLE)[0] + size] = shape
    shape = 0
    while shape < count:
        at, half = shape * width, lanes[shape * width + n]
        for move in range(3, 3 * frobenii[half] + 3):
            k, kind, new = move // 3, move % 3, count * width
            if count == most or edge == len(edges):
                return 0, 0
            if onward[half, k] == DEAD if kind == 0 else kind == 1 and lanes[at + k % n] <= k:
                continue
            for place in range(n):
                lanes[new + place] = halves[half * n + place] if kind == 2 else lanes[at + place]
            lanes[new + n] = onward[half, k] if kind == 0 else half
            if kind == 0:
                # The even move 2k adds its multiples to A.
                step = k
                while step <= frobenii[half]:
                    _add_shifted(lanes, new, lanes, new, step, n)
                    step *= 2
            elif kind == 1:
                # The odd move o + 2k.
                _add_shifted(lanes, new, halves, half * n, k, n)
            else:
                # The odd move o − 2k, which becomes the least.
                _add_shifted(lanes, new, lanes, at, k, n)
            code = hash_of(words, count * size, size, WHOLE)
            slot, is_new = enter(slots, size + 1, code, words, count * size, size, WHOLE)
            if is_new:
                slots[slot + size] = count
                count += 1
            edges[edge, 0], edges[edge, 1] = shape, slots[slot + size]
            edges[edge, 2] = k if kind == 2 else 0
            edge += 1
        shape += 1
    return count, edge


@kernel
def reverse_edges(edges: Indices, ranks: Indices, width: int, ends: Words, marks: Words) -> None:
    """List each child's parents as drop · width + parent, with shapes numbered by `ranks`.

    Those of the child c end at `ends[c + 1]`, which starts as the place where they begin.
    """
    for edge in range(len(edges)):
        child = ranks[edges[edge, 1]] + 1
        marks[ends[child]] = edges[edge, 2] * width + ranks[edges[edge, 0]]
        ends[child] += 1
