"""One step of the walk: from a batch of positions to the batch of their children.

A loop over each position's children would mispredict its end every time. So the masks of children
are first laid along a queue, one slot for each set bit, and one flat loop takes a bit a turn.
"""

from typing import Any

import numpy as np

from cgtatlas.kernels.bits import leading_zeros, popcount, trailing_zeros
from cgtatlas.kernels.jit import helper, inlined
from cgtatlas.kernels.sylver.census.lanes import spread, total
from cgtatlas.kernels.sylver.census.pointers import (
    BATCH,
    carry,
    judge,
    new_move,
    padded,
    write_pointer,
)
from cgtatlas.kernels.sylver.census.tree import chains_of, child_of
from cgtatlas.kernels.sylver.census.trie import Words, inner_child, read_node
from cgtatlas.kernels.sylver.census.words import at, choose

POSITION = np.dtype(
    [
        (name, "i8")
        for name in (
            *("gaps", "mirror", "generators", "frobenius", "multiplicity"),
            "chains",  # See `chains_of`.
            "parent",  # Its index in the batch before.
            "children",  # The generators that lead into the range of keys.
            *("inner", "lost", "end", "is_lost"),  # Its own node, or zeros if it has none.
            *("start", "stop"),  # The addresses of its pointers.
        )
    ]
)

QUEUE = np.dtype([("mask", "i8"), ("owner", "i8")])
"""Masks go by slot, and are all zero between uses. Owners go by turn."""


@inlined
def queue_up(queue: Words, mask: int, owner: int, slots: int, turns: int) -> tuple[int, int]:
    queue[at(slots)].mask = mask
    queue[at(turns)].owner = owner
    return slots + popcount(mask), turns + (mask != 0)


@inlined
def take_bit(queue: Words, slot: int, rest: int, turn: int) -> tuple[int, int, int]:
    """The next bit, the bits that its mask has left, and that mask's turn."""
    fresh = queue[at(slot)].mask
    queue[at(slot)].mask = 0
    rest |= fresh
    return trailing_zeros(rest), rest & (rest - 1), turn + (fresh != 0)


@inlined
def child_at(parent: Any, bit: int) -> tuple[int, int, int, int, int]:
    return child_of(
        parent.gaps, parent.mirror, parent.generators, parent.frobenius, parent.multiplicity, bit
    )


@helper
def queue_children(parents: Words, first: int, stop: int, queue: Words) -> tuple[int, int]:
    """Queue a batch of children that have children. Returns its size and the next parent."""
    slots = turns = 0
    while first < stop:
        parent = parents[at(first)]
        # Every other child inherits a generator from this one.
        youngest = 63 - leading_zeros(parent.generators)
        mask = parent.children & ~choose(child_at(parent, youngest)[2], 0, 1 << youngest)
        if slots + popcount(mask) > BATCH:
            break
        slots, turns = queue_up(queue, mask, first, slots, turns)
        first += 1
    return slots, first


@helper
def make_children(parents: Words, children: Words, size: int, queue: Words) -> None:
    """Make the queued children, as yet without their pointers."""
    rest, turn = 0, -1
    for slot in range(size):
        bit, rest, turn = take_bit(queue, slot, rest, turn)
        child = children[at(slot)]
        child.parent = owner = queue[at(turn)].owner
        parent = parents[at(owner)]
        made = child_at(parent, bit)
        child.gaps, child.mirror, child.generators, child.frobenius, child.multiplicity = made
        child.children, child.chains = made[2], chains_of(parent.chains, bit, made)


@helper
def point_children(
    parents: Words, children: Words, size: int, queue: Words, reach: int, out: int
) -> int:
    """Give pointers to the children that may have descendants `reach` genera further on.

    That is under half of them. The pointers go from the address `out` to the one returned.
    """
    turns = 0
    for slot in range(size):
        child = children[at(slot)]
        queue[at(turns)].owner = slot
        turns += (popcount(child.generators) >= reach) | (child.chains != 0)
    nowhere = queue.ctypes.data
    for turn in range(turns):
        child = children[at(queue[at(turn)].owner)]
        parent = parents[at(child.parent)]
        bit, generators = child.frobenius - parent.frobenius - 1, child.generators
        child.start = start = out
        out = carry(parent.start, parent.stop, bit, generators, out)
        follows, wins = new_move(parent.gaps, parent.lost, parent.is_lost, bit)
        inner = parent.inner >> bit >> 1
        write_pointer(out, follows, inner, wins, parent.end, child.frobenius)
        child.stop = out = padded(start, out + 8 * (inner | wins & generators != 0))
        child.is_lost = parent.lost >> bit & 1
        own = choose(parent.inner >> bit & 1, inner_child(parent.inner, parent.end, bit), nowhere)
        child.inner, child.lost, child.end = read_node(own)
    return out


@helper
def judge_children(parents: Words, children: Words, size: int, queue: Words) -> int:
    """Make the queued children, with the `lost` among theirs. Returns the winning moves."""
    rest, turn = 0, -1
    tally, winning_moves = spread(0), 0
    for slot in range(size):
        bit, rest, turn = take_bit(queue, slot, rest, turn)
        parent, child = parents[at(queue[at(turn)].owner)], children[at(slot)]
        gaps, mirror, generators, frobenius, multiplicity = child_at(parent, bit)
        child.gaps, child.mirror, child.generators = gaps, mirror, generators
        child.frobenius, child.multiplicity = frobenius, multiplicity
        won, tally = judge(parent.start, parent.stop, bit, generators, tally)
        to_parent = new_move(parent.gaps, parent.lost, parent.is_lost, bit)[1] & generators
        to_child = -(parent.lost >> bit & 1) & generators
        winning_moves += popcount(to_parent) + popcount(to_child)
        child.lost = generators & ~(won | to_parent | to_child)
    all_moves: int = winning_moves + total(tally)
    return all_moves
