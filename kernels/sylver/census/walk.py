"""Decide the positions of one genus, given the trie of the lost ones of every earlier genus.

The walk is depth first over batches. Each level of its stack holds some positions of one genus,
in order. It stops one genus short, where children are only bits, and it covers the children of
those positions whose keys lie in a given range.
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
    queue_children,
    queue_up,
    take_bit,
)
from cgtatlas.kernels.sylver.census.lanes import lane_numbers, load_lanes, spread, store_packed
from cgtatlas.kernels.sylver.census.pointers import BATCH, ROW
from cgtatlas.kernels.sylver.census.tree import children_between, gap_line
from cgtatlas.kernels.sylver.census.trie import Words
from cgtatlas.kernels.sylver.census.words import at, reverse_bits

LEVEL = np.dtype([("next", "i8"), ("size", "i8"), ("pointers_end", "i8")])
PROGRESS = np.dtype(
    [(name, "i8") for name in ("depth", "lost", "marks", "weight", "winning_moves")]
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
    marks: Words
    """Rows of a key and a weight: the positions made or counted since the mark before.

    Those are about the positions that the walk of the next genus must make.
    """


def start_walk(genus: int, keys: tuple[int, int], root: int, spacing: int) -> Walk:
    """`root` is the address of the trie's root, and `keys` is a closed range."""
    levels, positions = np.zeros(genus + 1, LEVEL), np.empty((genus + 1, BATCH), POSITION)
    pointers = np.empty((4, ROW), np.int64)
    # Level 0 holds a made-up parent of the natural numbers, so that every genus starts alike.
    positions[0, 0] = 0
    top = positions[0, 0]
    top["frobenius"], top["end"] = -1, root + 8
    top["generators"] = top["children"] = top["inner"] = 1
    top["start"] = top["stop"] = pointers.ctypes.data
    levels[0] = (0, 1, pointers.ctypes.data)
    return Walk(
        genus,
        keys,
        spacing,
        np.zeros(1, PROGRESS),
        levels,
        positions,
        pointers,
        np.zeros(_MOST_LOST_IN_A_BATCH + 1, QUEUE),
        np.zeros((4, 65), np.int64),
        np.empty((2, _LOST_ROOM), np.int64),
        np.empty((_MARKS_ROOM, 2), np.int64),
    )


@helper
def _count_children(last: Words, size: int, genus: int, counts: Words) -> int:
    # Each bit of the masks is added up in a byte-wide counter, which a batch cannot overflow.
    lanes, children = spread(0), 0
    for index in range(size):
        parent = last[at(index)]
        counts[0, at(parent.multiplicity)] += popcount(parent.generators)
        children += popcount(parent.generators)
        by_frobenius = spread(parent.generators << (parent.frobenius + 1 - genus))
        lanes = lanes + (by_frobenius >> lane_numbers(0) & 0x0101010101010101)
    for byte in range(8):
        address = counts.ctypes.data + 8 * (2 * counts.shape[1] + 8 * byte)
        store_packed(address, load_lanes(address) + (lanes >> 8 * byte & 255), spread(1))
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


@kernel
def walk_on(walk: Walk) -> None:
    """Fill `lost` and `marks` anew, for a while. The walk is over when the depth is -1."""
    progress, queue = walk.progress[0], walk.queue
    progress.lost = progress.marks = steps = 0
    while progress.depth >= 0 and steps < _STEPS:
        if progress.lost + _MOST_LOST_IN_A_BATCH > _LOST_ROOM or progress.marks == _MARKS_ROOM:
            return
        depth = progress.depth
        level, below = walk.levels[depth], walk.levels[depth + 1]
        parents, children = walk.positions[depth], walk.positions[depth + 1]
        size, level.next = queue_children(parents, level.next, level.size, queue)
        steps += size
        progress.weight += size
        if size == 0:
            progress.depth -= 1
        elif depth + 1 == walk.genus:
            progress.winning_moves += judge_children(parents, children, size, queue)
            progress.weight += _count_children(children, size, walk.genus, walk.counts)
            _note_lost(walk, children, size)
            if progress.weight >= walk.spacing:
                walk.marks[progress.marks, 0] = reverse_bits(~children[size - 1].gaps)
                walk.marks[progress.marks, 1] = progress.weight
                progress.marks += 1
                progress.weight = 0
        else:
            below.next, below.size = 0, size
            below.pointers_end = make_children(parents, children, size, queue, level.pointers_end)
            # Positions are in order, so only the outer two can reach past the range.
            for edge in range(2):
                outer = children[edge * (size - 1)]
                key, is_high = reverse_bits(~outer.gaps), depth + 2 < walk.genus
                outer.children = children_between(
                    key, outer.frobenius, outer.generators, walk.keys, is_high
                )
            progress.depth += 1
