"""The lost positions and their ancestors, at about one word for each ancestor.

A node is two masks of children, those that are `lost` and those that are `inner` (they have lost
descendants), and the address `end` just past the inner children's words, which lie in a row.
Only inner nodes take a word. It packs both masks and the distance back to `end`. If they do not
fit, the word is odd, and gives the distance to a record of three whole words.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cgtatlas.kernels.bits import popcount, trailing_zeros
from cgtatlas.kernels.jit import helper, inlined, kernel
from cgtatlas.kernels.sylver.census.lanes import count_set, gather, where
from cgtatlas.kernels.sylver.census.words import at, choose, load, shift_down

Words = NDArray[Any]

_MASK_BITS = 26
_MASK = 2**_MASK_BITS - 1
_DISTANCE_BITS = 63 - 2 * _MASK_BITS


@inlined
def read_node(address: int) -> tuple[int, int, int]:
    """`inner`, `lost` and `end`."""
    word = load(address)
    if word & 1:
        record = address + word - 1
        return load(record), load(record + 8), record + load(record + 16)
    distance = word & (2 ** (_DISTANCE_BITS + 1) - 1)
    inner = word >> (_DISTANCE_BITS + 1) & _MASK
    return inner, shift_down(word, 64 - _MASK_BITS), address - 4 * distance


@inlined
def read_nodes(addresses: Any, wanted: Any) -> tuple[Any, Any, Any]:
    """`read_node` in each wanted lane. The other lanes get empty masks."""
    words = gather(addresses, wanted)
    inner = words >> (_DISTANCE_BITS + 1) & _MASK
    lost = words >> (64 - _MASK_BITS) & _MASK
    end = addresses - ((words & (2 ** (_DISTANCE_BITS + 1) - 1)) << 2)
    is_wide = words & 1
    if count_set(is_wide):
        records = addresses + words - 1
        inner = where(is_wide, gather(records, is_wide), inner)
        lost = where(is_wide, gather(records + 8, is_wide), lost)
        end = where(is_wide, records + gather(records + 16, is_wide), end)
    return inner, lost, end


@inlined
def inner_child(inner: int, end: int, bit: int) -> int:
    """The address of the word of an inner child."""
    return end - 8 * popcount(inner >> bit)


@kernel
def link_nodes(nodes: Words, words: Words) -> int:
    """Lay out the `nodes` of a block as a trie, whose root is at the index `len(nodes) - 1`.

    `words` has room for four for each node. Returns how many it takes.
    """
    # Each entry is the next slot of a row, times 256, plus how many the row has left.
    rows = np.empty(66, np.int64)
    size = len(nodes)
    top, free, rows[0] = 0, size - 1, (size - 1) << 8 | 1
    for node in range(len(nodes)):
        inner, lost, row = nodes[at(node), 0], nodes[at(node), 1], rows[at(top)]
        slot, children = row >> 8, popcount(inner)
        distance = choose(inner, slot - free, 0)
        if (inner | lost) >> _MASK_BITS | distance >> _DISTANCE_BITS:
            words[at(slot)] = 8 * (size - slot) + 1
            words[at(size)], words[at(size + 1)] = inner, lost
            words[at(size + 2)] = 8 * (free - size)
            size += 3
        else:
            words[at(slot)] = ((lost << _MASK_BITS | inner) << _DISTANCE_BITS | distance) << 1
        rows[at(top)] = row - 257
        top += row & 255 > 1
        rows[at(top)] = (free - 1) << 8 | children
        top -= children == 0
        free -= children
        if (top < 0) != (node == len(nodes) - 1) or top > 63 or free < 0:
            raise ValueError("a block of the trie is malformed")
    return size


@helper
def _write_wide(top: Words, slot: int, record: int, node: tuple[int, int, int]) -> None:
    top[slot] = 8 * (record - slot) + 1
    top[record], top[record + 1] = node[0], node[1]
    top[record + 2] = node[2] - top.ctypes.data - 8 * record


@kernel
def join_blocks(roots: Words, top: Words, queue: Words) -> bool:
    """Write the union of the tries at the addresses `roots` to `top`, with its root first.

    Only nodes that several blocks share are merged. The rest of each block is pointed at, so
    `top` holds only while it and the blocks stay in place. False means that room ran out.
    """
    # The queue holds groups: the slot to fill, a count, and that many copies of one node.
    queue[0], queue[1] = 0, len(roots)
    for block in range(len(roots)):
        queue[2 + block] = roots[block]
    head, tail, size = 0, 2 + len(roots), 1
    while head < tail:
        slot, first = queue[head], head + 2
        head = first + queue[head + 1]
        if size + 67 > len(top) or tail + 64 * (head - first + 2) > len(queue):
            return False
        all_inner = all_lost = end = 0
        for copy in range(first, head):
            inner, lost, end = read_node(queue[copy])
            all_inner |= inner
            all_lost |= lost
        record = size
        size += 3
        if head - first > 1:
            children = all_inner
            while children:
                bit = trailing_zeros(children)
                children &= children - 1
                group = tail
                tail += 2
                for copy in range(first, head):
                    inner, lost, end = read_node(queue[copy])
                    if inner >> bit & 1:
                        queue[tail] = inner_child(inner, end, bit)
                        tail += 1
                queue[group], queue[group + 1] = size, tail - group - 2
                size += 1
            end = top.ctypes.data + 8 * size
        _write_wide(top, slot, record, (all_inner, all_lost, end))
    return True
