"""Decide the positions of one genus, given the trie of the lost ones of every earlier genus.

The walk is depth first over batches. Each level of its stack holds some positions of one genus,
in order. It stops one genus short, where children are only bits, and it covers the children of
those positions whose keys lie in a given range.

The trie need only hold what some stretch of the range reads. The walk halts at the end of that
stretch, and goes on with another trie. Its batches do not depend on the trie, so neither do its
marks.
"""

from typing import NamedTuple

import numpy as np

from cgtatlas.kernels.bits import popcount
from cgtatlas.kernels.jit import helper, kernel
from cgtatlas.kernels.sylver.census.batches import (
    POSITION,
    QUEUE,
    child_at,
    judge_children,
    make_children,
    point_children,
    queue_children,
    queue_up,
    take_bit,
)
from cgtatlas.kernels.sylver.census.lanes import (
    WIDTH,
    lane_numbers,
    load_lanes,
    spread,
    store_lanes,
)
from cgtatlas.kernels.sylver.census.pointers import BATCH, ROW
from cgtatlas.kernels.sylver.census.tree import children_between, gap_line
from cgtatlas.kernels.sylver.census.trie import Words
from cgtatlas.kernels.sylver.census.words import at, reverse_bits

LEVEL = np.dtype([("next", "i8"), ("size", "i8"), ("pointers_end", "i8")])
PROGRESS = np.dtype(
    [
        (name, "i8")
        for name in (
            *("depth", "weight", "winning_moves"),
            *("lost", "families", "marks"),  # How many the last call has found.
            "pointed",  # The depth to which the pointers lead into the present trie.
            "last_key",  # Where the stretch that this trie serves ends.
            *("wanted_from", "wanted_to"),  # The keys of the last batch, judged or not.
        )
    ]
)

_MOST_LOST_IN_A_BATCH = 64 * BATCH
_LOST_ROOM = 2**17
_MARKS_ROOM = 64
_STEPS = 2**24
"""How many positions a call makes at most, which takes well under a second."""


class Walk(NamedTuple):
    """The whole state, so that a walk can return to Python and go on."""

    genus: int
    keys: tuple[int, int]
    spacing: int
    """The weight between two marks."""
    progress: Words
    levels: Words
    positions: Words
    pointers: Words
    queue: Words
    counts: Words
    """Positions and lost by multiplicity, then both by the Frobenius number less the genus."""
    lost: Words
    """The two words of each `gap_line`, in two rows."""
    families: Words
    """The same positions, by their parents."""
    marks: Words
    """Rows of a key and a weight: the positions made or counted since the mark before.

    Those are about the positions that the walk of the next genus must make.
    """


def start_walk(genus: int, keys: tuple[int, int], spacing: int) -> Walk:
    """`keys` is a closed range. The walk needs `use_trie` before its first step."""
    levels, positions = np.zeros(genus + 1, LEVEL), np.empty((genus + 1, BATCH), POSITION)
    pointers = np.empty((4, ROW), np.int64)
    pointers[:, :16] = 0
    # Level 0 holds a made-up parent of the natural numbers, so that every genus starts alike.
    positions[0, 0] = 0
    top = positions[0, 0]
    top["frobenius"] = -1
    top["generators"] = top["children"] = top["inner"] = 1
    top["start"] = (pointers.ctypes.data | 63) + 1
    top["stop"] = top["start"] + 8 * WIDTH
    levels[0] = (0, 1, top["stop"])
    progress = np.zeros(1, PROGRESS)
    progress["wanted_to"] = -1
    return Walk(
        genus,
        keys,
        spacing,
        progress,
        levels,
        positions,
        pointers,
        np.zeros(_MOST_LOST_IN_A_BATCH + 1, QUEUE),
        np.zeros((4, 65), np.int64),
        np.empty((2, _LOST_ROOM), np.int64),
        np.empty((_LOST_ROOM, 3), np.int64),
        np.empty((_MARKS_ROOM, 2), np.int64),
    )


def use_trie(walk: Walk, root: int, last_key: int) -> None:
    """Go on with the trie at that address, which serves the positions up to that key."""
    walk.positions[0, 0]["end"] = root + 8
    walk.progress[0]["pointed"], walk.progress[0]["last_key"] = 0, last_key


@helper
def _count_children(last: Words, size: int, genus: int, counts: Words) -> int:
    # Each bit of the masks is added up in a byte-wide counter, which a batch cannot overflow.
    children = 0
    for index in range(size):
        parent = last[at(index)]
        counts[0, at(parent.multiplicity)] += popcount(parent.generators)
        children += popcount(parent.generators)
    for first in range(0, 8, WIDTH):
        lanes = spread(0)
        for index in range(size):
            parent = last[at(index)]
            by_frobenius = spread(parent.generators << (parent.frobenius + 1 - genus))
            lanes = lanes + (by_frobenius >> lane_numbers(first) & 0x0101010101010101)
        for byte in range(8):
            address = counts.ctypes.data + 8 * (2 * counts.shape[1] + 8 * byte + first)
            store_lanes(address, load_lanes(address) + (lanes >> 8 * byte & 255))
    if last[0].frobenius < last[0].multiplicity:
        # The one child in a genus that has a larger multiplicity than its parent.
        counts[0, genus] -= 1
        counts[0, genus + 1] += 1
    return children


@helper
def _note_lost(walk: Walk, last: Words, size: int) -> None:
    queue, counts, found, progress = walk.queue, walk.counts, walk.lost, walk.progress[0]
    slots = turns = 0
    for index in range(size):
        slots, turns = queue_up(queue, last[at(index)].lost, index, slots, turns)
    rest, turn, first = 0, -1, progress.lost
    for slot in range(slots):
        bit, rest, turn = take_bit(queue, slot, rest, turn)
        gaps, mirror, _, frobenius, multiplicity = child_at(last[at(queue[at(turn)].owner)], bit)
        found[0, at(first + slot)], found[1, at(first + slot)] = gap_line(gaps, mirror, frobenius)
        counts[1, at(multiplicity)] += 1
        counts[3, at(frobenius - walk.genus)] += 1
    progress.lost += slots
    for turn in range(turns):
        parent, family = last[at(queue[at(turn)].owner)], at(progress.families + turn)
        gaps, high_gaps = gap_line(parent.gaps, parent.mirror, parent.frobenius)
        walk.families[family, 0], walk.families[family, 1] = ~gaps, high_gaps
        walk.families[family, 2] = parent.lost
    progress.families += turns


@kernel
def walk_on(walk: Walk) -> None:
    """Fill `lost`, `families` and `marks` anew, for a while.

    The walk is over when the depth is -1. It needs another trie if `wanted_to` is past `last_key`.
    """
    progress, queue, genus = walk.progress[0], walk.queue, walk.genus
    progress.lost = progress.families = progress.marks = steps = 0
    while progress.depth >= 0 and steps < _STEPS:
        if progress.lost + _MOST_LOST_IN_A_BATCH > _LOST_ROOM or progress.marks == _MARKS_ROOM:
            return
        depth = min(progress.depth, progress.pointed)
        level, below = walk.levels[depth], walk.levels[depth + 1]
        parents, children = walk.positions[depth], walk.positions[depth + 1]
        if depth < progress.depth:
            below.pointers_end = point_children(
                parents, children, below.size, queue, genus - depth, level.pointers_end
            )
            progress.pointed = depth + 1
            continue
        size, onward = queue_children(parents, level.next, level.size, queue)
        if size == 0:
            progress.depth -= 1
        elif depth + 1 == genus:
            winning_moves = judge_children(parents, children, size, queue)
            progress.wanted_from = reverse_bits(~children[0].gaps)
            progress.wanted_to = key = reverse_bits(~children[size - 1].gaps)
            if key > progress.last_key:
                return
            progress.winning_moves += winning_moves
            progress.weight += size + _count_children(children, size, genus, walk.counts)
            _note_lost(walk, children, size)
            if progress.weight >= walk.spacing:
                walk.marks[progress.marks, 0], walk.marks[progress.marks, 1] = key, progress.weight
                progress.marks += 1
                progress.weight = 0
        else:
            below.next, below.size = 0, size
            make_children(parents, children, size, queue)
            # Positions are in order, so only the outer two can reach past the range.
            for edge in range(2):
                outer = children[edge * (size - 1)]
                key, is_high = reverse_bits(~outer.gaps), depth + 2 < genus
                outer.children = children_between(
                    key, outer.frobenius, outer.generators, walk.keys, is_high
                )
            progress.weight += size
            progress.pointed, progress.depth = depth, depth + 1
        level.next = onward
        steps += size
