"""Count the positions of one genus by their number of minimal generators.

A descendant of a position lacks some numbers above its Frobenius number F, and keeps its left
elements, the positive ones below F. Until a new generator appears, each number that goes is one
of the position's own generators, and the first new one is f + m for such an f, which is called
strong. Where none can become strong within k steps, the descendants k levels down are the
k-subsets of the generators above F. Each has k generators fewer, so one binomial coefficient
counts them all. The words are those of `tree`.
"""

from math import comb
from typing import NamedTuple

import numpy as np

from cgtatlas.kernels.bits import popcount, trailing_zeros
from cgtatlas.kernels.jit import inlined, kernel
from cgtatlas.kernels.sylver.census.tree import child_of
from cgtatlas.kernels.sylver.census.trie import Words
from cgtatlas.kernels.sylver.census.words import at, choose, reverse_bits, shift_down

FRAME = np.dtype(
    [
        (name, "i8")
        for name in (
            *("gaps", "mirror", "frobenius", "multiplicity"),
            "generators",  # Those above F whose children are still to be visited.
            "kept",  # How many other generators there are.
            "strong",  # Those of `generators` that are strong, or may become so.
            "offsets",  # Bit d is set when m + d is m, or a left element up to 64.
        )
    ]
)
PROGRESS = np.dtype([("depth", "i8"), ("turn", "i8"), ("room", "i8")])
NO_LIMIT = 2**62

_SUBSETS = np.array([[comb(n, k) for n in range(65)] for k in range(64)], np.int64)
_STEPS = 2**22
"""How many positions a call makes at most, which takes well under a second."""


class Walk(NamedTuple):
    """The whole state, so that a walk can return to Python and go on."""

    genus: int
    parts: int
    cut: int
    """All parts walk the tree until F - m reaches this, and take the subtrees there in turn."""
    progress: Words
    frames: Words
    subsets: Words
    counts: Words
    """By the number of generators."""


def start_walk(genus: int, part: int = 0, parts: int = 1, cut: int = 0) -> Walk:
    frames, progress = np.zeros(genus + 1, FRAME), np.zeros(1, PROGRESS)
    # The natural numbers, with F taken as 0.
    for name in ("multiplicity", "generators", "strong", "offsets"):
        frames[name][0] = 1
    progress["turn"], progress["room"] = part, NO_LIMIT
    return Walk(genus, parts, cut, progress, frames, _SUBSETS, np.zeros(65, np.int64))


@inlined
def _may_be_strong(generators: int, offsets: int, mirror: int, steps: int) -> int:
    """f + m is also (f - d) + (m + d) for each offset d, so f - d must be a gap or have to go."""
    strong, left = choose(steps, generators, 0), reverse_bits(mirror)
    offsets &= offsets - 1
    while strong and offsets:
        offset = trailing_zeros(offsets)
        offsets &= offsets - 1
        steps -= 1
        # With no step to spare, no f - d above F can go.
        stays = choose(steps > 0, ~generators, -1)
        strong &= ~(stays << offset | shift_down(left, -offset))
    return int(strong)


@kernel
def walk_on(walk: Walk) -> None:
    """Add to `counts` for a while, or until more than `room` positions have been added.

    Then the last to be added were the subsets of the generators of `frames[depth + 1]`. At depth
    -1 the walk is over, and must not go on.
    """
    frames, subsets, counts, progress = walk.frames, walk.subsets, walk.counts, walk.progress[0]
    depth, turn, room = progress.depth, progress.turn, progress.room
    for _ in range(_STEPS):
        frame, steps = frames[at(depth)], walk.genus - depth
        is_shared = frame.frobenius - frame.multiplicity < walk.cut
        if not frame.strong:
            free = popcount(frame.generators)
            found = choose(is_shared and turn != 0, 0, subsets[at(steps), at(free)])
            counts[at(max(frame.kept + free - steps, 0))] += found
            depth, room = depth - 1, room - found
            if depth < 0 or room < 0:
                break
            continue
        bit, kept = trailing_zeros(frame.generators), frame.kept
        gaps, mirror, generators, frobenius, multiplicity = child_of(
            frame.gaps, frame.mirror, frame.generators, frame.frobenius, frame.multiplicity, bit
        )
        # The later children keep this generator, and so all its sums with left elements.
        frame.kept += 1
        frame.generators &= frame.generators - 1
        frame.strong &= ~(frame.offsets << bit)
        is_mine = True
        if is_shared:
            is_mine = turn == 0
            turn = turn - 1 if turn else walk.parts - 1
            if not is_mine and frobenius - multiplicity >= walk.cut:
                continue
        steps -= 1
        elements = ~gaps & shift_down(-1, 64 - min(frobenius, 64))
        offsets = shift_down(elements, multiplicity - 1) | 1
        strong = _may_be_strong(generators, offsets, mirror, steps)
        # One step from the end, with a second left element, `strong` is exact.
        is_counted = (strong == 0) | ((steps == 1) & (offsets != 1))
        if is_counted:
            if is_mine:
                free, gaining = popcount(generators), popcount(strong)
                place, found = max(kept + free - steps, 0), subsets[at(steps), at(free)]
                counts[at(place)] += found - gaining
                counts[at(min(place + 1, 64))] += gaining
                room -= found
            if room >= 0:
                continue
        child = frames[at(depth + 1)]
        child.gaps, child.mirror, child.generators = gaps, mirror, generators
        child.frobenius, child.multiplicity = frobenius, multiplicity
        child.kept, child.strong, child.offsets = kept, strong, offsets
        if is_counted:
            break
        depth += 1
    progress.depth, progress.turn, progress.room = depth, turn, room
