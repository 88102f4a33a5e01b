"""One block of the trie, from and to the bytes that are stored."""

import numpy as np

from cgtatlas.kernels.sylver.census.blocks import families_of, nodes_of, tokens_of
from cgtatlas.kernels.sylver.census.trie import Words, link_nodes

NO_FAMILIES = np.empty((0, 3), np.int64)


def encoded(families: Words) -> tuple[Words, int]:
    """The block's tokens, and about how many bytes it takes as a trie."""
    lost = int(np.bitwise_count(families[:, 2]).sum())
    room, nodes = 2 * len(families) + 256, 0
    while not nodes:
        tokens = np.empty(room + lost, np.uint8)
        nodes, count = tokens_of(families, np.empty((room, 2), np.int64), tokens)
        room *= 2
    return tokens[:count].copy(), 8 * nodes


def _nodes(tokens: Words) -> Words:
    nodes = np.empty((len(tokens), 2), np.int64)
    # Stored tokens are read-only, and one compiled kernel is to serve all.
    tokens = tokens.view()
    tokens.flags.writeable = False
    if not (size := nodes_of(tokens, nodes)):
        raise ValueError("a block of the trie is empty")
    return nodes[:size]


def families_in(tokens: Words) -> Words:
    return families_among(_nodes(tokens))


def families_among(nodes: Words) -> Words:
    families = np.empty((len(nodes), 3), np.int64)
    return families[families_of(nodes, families) :]


class LinkedBlock:
    """A block as a trie of its own, which the walk can follow."""

    def __init__(self, tokens: Words) -> None:
        nodes = _nodes(tokens)
        words = np.empty(4 * len(nodes), np.int64)
        self.words = words[: link_nodes(nodes, words)].copy()
        self.root = int(self.words.ctypes.data) + 8 * (len(nodes) - 1)
        """An address, which holds while this object lives."""
