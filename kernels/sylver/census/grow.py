"""One piece of the next trie: the old trie within a range of keys, and the new lost positions."""

import numpy as np

from cgtatlas.kernels.bits import leading_zeros, trailing_zeros
from cgtatlas.kernels.jit import inlined, kernel
from cgtatlas.kernels.sylver.census.tree import children_between
from cgtatlas.kernels.sylver.census.trie import Words, inner_child, read_node, write_row
from cgtatlas.kernels.sylver.census.words import at, choose, shift_down

FRAME = np.dtype(
    [
        (name, "i8")
        for name in (
            *("gaps", "high_gaps", "frobenius"),  # The gaps are a `gap_line`.
            *("old_inner", "old_end"),  # The node in the old trie.
            "unvisited",  # Its inner children that are still to be copied.
            *("inner", "lost"),  # The node in the new one.
            "first_child",  # Where its finished children start among the waiting nodes.
        )
    ]
)


@inlined
def _next_gap(frame: np.record, lost: Words, cursor: int) -> int:
    """The child on the way to a lost position, or 64 if that lies elsewhere."""
    low = lost[0, at(cursor)] ^ frame.gaps
    high = lost[1, at(cursor)] ^ frame.high_gaps
    bit = choose(low, leading_zeros(low), 63 + leading_zeros(high)) - frame.frobenius
    child: int = choose((bit < 0) | (bit > 63), 64, bit)
    return child


@kernel
def grow_piece(
    root: int,
    lost: Words,
    genus: int,
    keys: tuple[int, int],
    stack: tuple[Words, Words],
    words: Words,
) -> int:
    """Write the piece to `words`. Returns its size, or -1 if room ran out.

    `lost` is in depth-first order, and ends with a column of zeros. `stack` is 64 frames, and
    room for 64 x 64 nodes of three words that wait for their siblings. Children are written
    before their parents, and the root is the fourth word from the end.
    """
    frames, waiting = stack
    depth = cursor = size = pending = 0
    gaps = high = frobenius = 0
    address = root
    while True:
        frame = frames[at(depth)]
        frame.gaps, frame.high_gaps, frame.frobenius = gaps, high, frobenius
        frame.old_inner, frame.lost, frame.old_end = read_node(address)
        frame.unvisited, frame.inner, frame.first_child = frame.old_inner, 0, pending
        key = ~gaps
        if frobenius < 64 and (
            key & ~shift_down(-1, frobenius) < keys[0] or not 0 <= key <= keys[1]
        ):
            frame.unvisited = children_between(key, frobenius, frame.old_inner, keys, True)
        while True:
            bit = _next_gap(frame, lost, cursor)
            if depth == genus - 1 and bit < 64:
                frame.lost |= 1 << bit
                cursor += 1
                continue
            bit = min(bit, trailing_zeros(frame.unvisited))
            if bit < 64:
                break
            if size + 4 * 64 + 4 > len(words):
                return -1
            size, end = write_row(words, size, waiting, frame.first_child, pending)
            pending = frame.first_child
            waiting[at(pending), 0], waiting[at(pending), 1] = frame.inner, frame.lost
            waiting[at(pending), 2] = end
            pending += 1
            if depth == 0:
                words[size + 1] = words[size + 2] = words[size + 3] = 0
                write_row(words, size, waiting, 0, 1)
                return size + 4
            depth -= 1
            frame = frames[at(depth)]
        is_old = frame.old_inner >> bit & 1
        # The last column of `lost` is a zero, which reads as a node with no children.
        nowhere = lost.ctypes.data + 8 * (lost.shape[1] - 1)
        address = choose(is_old, inner_child(frame.old_inner, frame.old_end, bit), nowhere)
        frame.unvisited &= ~(1 << bit)
        frame.inner |= 1 << bit
        frobenius = frame.frobenius + 1 + bit
        gaps = frame.gaps | choose(frobenius <= 64, 1 << ((64 - frobenius) & 63), 0)
        high = frame.high_gaps | choose(frobenius <= 64, 0, 1 << ((127 - frobenius) & 63))
        depth += 1
