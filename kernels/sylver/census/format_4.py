"""Reading a piece of the trie as format 4 stored it: the words of `trie`, with no blocks."""

import numpy as np

from cgtatlas.kernels.bits import popcount
from cgtatlas.kernels.jit import kernel
from cgtatlas.kernels.sylver.census.trie import Words, read_node

_ROOT_FROM_END = 4


@kernel
def list_nodes(words: Words, nodes: Words) -> int:
    """Fill `nodes`, which has a row for each word. Returns how many there are.

    The piece may come from anyone, so every address is checked.
    """
    first, stop = np.int64(words.ctypes.data), np.int64(words.ctypes.data) + 8 * len(words)
    waiting = np.empty(64 * 65, np.int64)
    waiting[0], top, size = stop - 8 * _ROOT_FROM_END, 1, 0
    while top:
        top -= 1
        address = waiting[top]
        if not (first <= address < stop and size < len(nodes) and top + 64 <= len(waiting)):
            raise ValueError("a piece of the trie is malformed")
        word = words[(address - first) >> 3]
        if address & 7 or (word & 1 and not first - address <= word - 1 <= stop - 24 - address):
            raise ValueError("a piece of the trie is malformed")
        inner, lost, end = read_node(address)
        nodes[size, 0], nodes[size, 1] = inner, lost
        size += 1
        for left in range(popcount(inner), 0, -1):
            waiting[top] = end - 8 * left
            top += 1
    return size
