"""A block of the trie in its three forms, and the kernels that turn one into the next.

- *Families* are the positions that have lost children, by ascending key. Each is a row of its key,
  the second word of its `gap_line`, and the mask of those children.
- *Nodes* are the families and their ancestors, by descending key, so that a node comes before its
  children. Each is a row of two masks of children, `inner` and `lost`. The first is the root.
- *Tokens* are a byte for each set bit of the nodes: its place, 64 more for `lost`, and 128 more for
  a node's last. They hold no address, and so compress well.

Their loops choose rather than branch where they can, since a CPU cannot predict a tree's shape.
"""

import numpy as np

from cgtatlas.kernels.bits import leading_zeros, popcount, trailing_zeros
from cgtatlas.kernels.jit import inlined, kernel
from cgtatlas.kernels.sylver.census.trie import Words
from cgtatlas.kernels.sylver.census.words import at, choose, shift_down


@inlined
def _write_bits(tokens: Words, count: int, mask: int, kind: int) -> int:
    """Four are written whether they are there or not, since few masks have more."""
    end = count + popcount(mask)
    while True:
        for _ in range(4):
            tokens[at(count)] = kind + trailing_zeros(mask)
            mask, count = mask & (mask - 1), count + 1
        if not mask:
            return end


@kernel
def tokens_of(families: Words, nodes: Words, tokens: Words) -> tuple[int, int]:
    """Returns how many nodes and tokens there are. Only `nodes` can be too short, and then none.

    `tokens` has room for one for each node and each lost position, and for four more.
    """
    path = np.zeros((128, 2), np.int64)  # By genus, a node and its Frobenius number.
    # The root's one child, <2, 3>, is always lost, so the root is no family.
    nodes[0, 0], nodes[0, 1], size = 0, 1, 1
    gaps = high_gaps = 0
    for family in range(len(families) - 1, -1, -1):
        if size + 129 > len(nodes):
            return 0, 0
        low, high = ~families[at(family), 0], families[at(family), 1]
        # The gaps from the first that the family before lacks.
        new_low = low & choose(low ^ gaps, shift_down(-1, leading_zeros(low ^ gaps)), 0)
        new_high = high & choose(low ^ gaps, -1, shift_down(-1, leading_zeros(high ^ high_gaps)))
        genus = popcount(low ^ new_low) + popcount(high ^ new_high)
        node, frobenius, gaps, high_gaps = path[at(genus), 0], path[at(genus), 1], low, high
        while new_low | new_high:
            if new_low:
                gap = leading_zeros(new_low) + 1
                new_low ^= 1 << (64 - gap)
            else:
                gap = leading_zeros(new_high) + 64
                new_high ^= 1 << (127 - gap)
            nodes[at(node), 0] |= 1 << (gap - frobenius - 1)
            node, frobenius, genus, size = size, gap, genus + 1, size + 1
            nodes[at(node), 0] = nodes[at(node), 1] = 0
            path[at(genus), 0], path[at(genus), 1] = node, frobenius
        nodes[at(node), 1] = families[at(family), 2]
    count = 0
    for node in range(size):
        count = _write_bits(tokens, count, nodes[at(node), 0], 0)
        count = _write_bits(tokens, count, nodes[at(node), 1], 64)
        tokens[at(count - 1)] |= 128
    return size, count


@kernel
def nodes_of(tokens: Words, nodes: Words) -> int:
    """Returns how many there are. `nodes` has room for one for each token."""
    size = inner = lost = 0
    for place in range(len(tokens)):
        token = int(np.int64(tokens[at(place)]))
        bit, is_lost, is_last = 1 << (token & 63), -(token >> 6 & 1), token >> 7
        inner, lost = inner | bit & ~is_lost, lost | bit & is_lost
        nodes[at(size), 0], nodes[at(size), 1] = inner, lost
        size += is_last
        inner, lost = inner & (is_last - 1), lost & (is_last - 1)
    return size


@kernel
def families_of(nodes: Words, families: Words) -> int:
    """Fill the end of `families`, which has a row for each node. Returns where they start."""
    # The ancestors that have inner children left: those children, the `gap_line`, and F.
    waiting = np.zeros((66, 4), np.int64)
    waiting[0, 0], top, first = nodes[0, 0], 0, len(families)
    for node in range(1, len(nodes)):
        if not (0 <= top < 64 and waiting[top, 0] > 0):
            raise ValueError("a block of the trie is malformed")
        parent = at(top)
        bit = 63 - leading_zeros(waiting[parent, 0])
        waiting[parent, 0] ^= 1 << bit
        frobenius = waiting[parent, 3] + 1 + bit
        if frobenius > 127:
            raise ValueError("a block of the trie is malformed")
        gaps = waiting[parent, 1] | choose(frobenius <= 64, 1 << ((64 - frobenius) & 63), 0)
        high_gaps = waiting[parent, 2] | choose(frobenius <= 64, 0, 1 << ((127 - frobenius) & 63))
        top += waiting[parent, 0] != 0
        inner, lost, child, row = nodes[at(node), 0], nodes[at(node), 1], at(top), at(first - 1)
        waiting[child, 0], waiting[child, 1] = inner, gaps
        waiting[child, 2], waiting[child, 3] = high_gaps, frobenius
        families[row, 0], families[row, 1], families[row, 2] = ~gaps, high_gaps, lost
        top -= inner == 0
        first -= lost != 0
    return first


@kernel
def merge_families(ones: Words, others: Words, merged: Words) -> None:
    """No family may be in both."""
    one = other = 0
    while one < len(ones) and other < len(others):
        key, other_key = ones[at(one), 0], others[at(other), 0]
        # Among equal keys, more gaps come first here too.
        is_first = (key < other_key) | (key == other_key) & (
            ones[at(one), 1] > others[at(other), 1]
        )
        for column in range(3):
            merged[at(one + other), column] = choose(
                is_first, ones[at(one), column], others[at(other), column]
            )
        one, other = one + is_first, other + 1 - is_first
    for rest in range(one + other, len(merged)):
        for column in range(3):
            is_one = one < len(ones)
            merged[rest, column] = (
                ones[rest - other, column] if is_one else others[rest - one, column]
            )
