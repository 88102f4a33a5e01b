"""The table of solved positions: open addressing, one position a slot.

A position is its Kunz vector: the number of gaps in each residue class of one of its members.
Class 0 has none, so a slot keeps its verdict in that first byte. A small Bloom filter holds the
lost positions, about a tenth of all, so that most tests for them stay in the cache.
"""

import numpy as np

from cgtatlas.kernels.jit import inlined, kernel
from cgtatlas.kernels.sylver.solver.lanes import Words, borrowed

# A verdict from 4 up is a winning move. `WON` stands for one that does not fit in a byte.
EMPTY, LOST, WON = 0, 1, 2
VERDICT = 0xFF

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


@inlined
def hash_of(words: Words, at: int, size: int) -> int:
    """63 bits. A position has an even number of words."""
    mixed = np.uint64(0)
    word = at
    while True:
        mixed = (mixed ^ np.uint64(words[word])) * _MULTIPLIER
        mixed = (mixed ^ (mixed >> np.uint64(29)) ^ np.uint64(words[word + 1])) * _MULTIPLIER
        mixed ^= mixed >> np.uint64(32)
        word += 2
        if word == at + size:
            return int(np.int64((mixed * _MULTIPLIER) >> np.uint64(1)))


@inlined
def scaled(code: int, count: int) -> int:
    """A hash as an index below `count`, which must be below 2^31."""
    return ((code >> 31) * count) >> 32


@inlined
def _filter_bits(code: int) -> int:
    return (1 << ((code >> 16) & 31)) | (1 << 31 << ((code >> 21) & 31))


@inlined
def may_be_lost(lost: Words, code: int) -> bool:
    bits = _filter_bits(code)
    return bool(lost[scaled(code, len(lost))] & bits == bits)


@inlined
def find(slots: Words, home: int, words: Words, at: int, size: int) -> int:
    """Where the position is, or the empty slot that it would take."""
    slot = home * size
    while slots[slot] != EMPTY:
        if slots[slot] & ~VERDICT == words[at]:
            word = 1
            while word < size and slots[slot + word] == words[at + word]:
                word += 1
            if word == size:
                break
        slot += size
        if slot == len(slots):
            slot = 0
    return slot


@inlined
def enter(slots: Words, lost: Words, words: Words, at: int, size: int, verdict: int) -> bool:
    """Returns whether the position is new."""
    code = hash_of(words, at, size)
    slot = find(slots, scaled(code, len(slots) // size), words, at, size)
    is_new = slots[slot] == EMPTY
    for word in range(size):
        slots[slot + word] = words[at + word]
    slots[slot] += verdict
    if verdict == LOST:
        lost[scaled(code, len(lost))] |= _filter_bits(code)
    return bool(is_new)


@kernel
def refill(slots: Words, lost: Words, old: Words, size: int) -> None:
    """Enter the slots of an older table, or of a part of one. It is used up."""
    slots, lost, old = borrowed(slots), borrowed(lost), borrowed(old)
    for at in range(0, len(old), size):
        verdict = old[at] & VERDICT
        if verdict != EMPTY:
            old[at] -= verdict
            enter(slots, lost, old, at, size, verdict)
