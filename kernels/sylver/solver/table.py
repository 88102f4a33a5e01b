"""Hash tables of positions, with open addressing, that several threads may fill at once.

A position is its Kunz vector: the number of gaps in each residue class of one of its members.
Class 0 has none, so a slot keeps its state in that first lane. A slot has `stride` words, of which
the first `size` are the key. `mask` picks the bits of each word that belong to the key.
"""

from typing import Any

from llvmlite import ir
from numba import types

from cgtatlas.kernels.atomics import load_acquire, set_bits, set_if_zero, store_release
from cgtatlas.kernels.intrinsics import INT64, lowers
from cgtatlas.kernels.jit import helper, inlined, kernel
from cgtatlas.kernels.sylver.solver.lanes import Words, bit, prefetch
from cgtatlas.kernels.unchecked import unchecked

WHOLE = -1
"""The mask that keeps every lane."""
ABSENT = -1
_FILLED, _CLAIMED = 1, 2
_SALTS = 0x2D358DCCAA6C78A5, 0x4B33A62ED433D4A3
_PREFETCHED_SLOTS = 16


def _folded_product(one: int, other: int) -> int:
    """The two halves of a 128-bit product, XORed."""
    product = (int(one) % 2**64) * (int(other) % 2**64)
    return ((product ^ product >> 64) + 2**63) % 2**64 - 2**63


@lowers(_folded_product, types.int64)
def _emit_folded_product(builder: Any, one: Any, other: Any) -> Any:
    wide = ir.IntType(128)
    product = builder.mul(builder.zext(one, wide), builder.zext(other, wide))
    return builder.trunc(builder.xor(product, builder.lshr(product, wide(64))), INT64)


@inlined
def hash_of(words: Words, at: int, size: int, mask: int) -> int:
    """A position has an even number of words."""
    code, word = 0, 0
    while True:
        low, high = words[at + word] & mask, words[at + word + 1] & mask
        code = _folded_product(code ^ low ^ _SALTS[0], high ^ _SALTS[1])
        word += 2
        if word == size:
            return code


@inlined
def scaled(code: int, count: int) -> int:
    """A hash as an index below `count`, which must be below 2^31."""
    return (((code >> 32) & 0xFFFFFFFF) * count) >> 32


@inlined
def _filter_bits(code: int) -> int:
    return bit(code) | bit(code >> 8)


@inlined
def may_hold(bloom: Words, code: int) -> bool:
    """By a Bloom filter, which is small enough to stay in the cache far longer than its table."""
    bits = _filter_bits(code)
    return bool(bloom[scaled(code, len(bloom))] & bits == bits)


@inlined
def add_to_filter(bloom: Words, code: int) -> None:
    set_bits(bloom, scaled(code, len(bloom)), _filter_bits(code))


@inlined
def _probe(
    slots: Words, stride: int, slot: int, words: Words, at: int, size: int, mask: int
) -> int:
    """From `slot` on, where the key is. For the first empty slot instead, its complement."""
    first = words[at] & mask | _FILLED
    while True:
        state = load_acquire(slots, slot)
        if state == first:
            word = 1
            while word < size and slots[slot + word] == words[at + word] & mask:
                word += 1
            if word == size:
                return slot
        elif state == 0:
            return ~slot
        slot += stride
        if slot == len(slots):
            slot = 0


@inlined
def home(slots: Words, stride: int, code: int) -> int:
    return scaled(code, len(slots) // stride) * stride


@inlined
def find(slots: Words, stride: int, code: int, words: Words, at: int, size: int, mask: int) -> int:
    """Where the key is, or `ABSENT`."""
    return max(ABSENT, _probe(slots, stride, home(slots, stride, code), words, at, size, mask))


@helper
def enter(
    slots: Words, stride: int, code: int, words: Words, at: int, size: int, mask: int
) -> tuple[int, bool]:
    """The key's slot, and whether it is new. Two threads may each enter the same key."""
    slot = home(slots, stride, code)
    while True:
        slot = _probe(slots, stride, slot, words, at, size, mask)
        if slot >= 0:
            return slot, False
        slot = ~slot
        if set_if_zero(slots, slot, _CLAIMED):
            for word in range(1, size):
                slots[slot + word] = words[at + word] & mask
            # The first word goes last, so that no reader matches half a key.
            store_release(slots, slot, words[at] & mask | _FILLED)
            return slot, True


@kernel
def refill(slots: Words, bloom: Words, rows: Words, stride: int, size: int) -> int:
    """Enter the slots of another table, or bare keys. Returns how many were new.

    Rows of zeros are left out. The filter may be empty, for a table that has none.
    """
    slots, bloom, rows = unchecked(slots), unchecked(bloom), unchecked(rows)
    count = 0
    for at in range(0, len(rows), stride):
        rows[at] &= ~_FILLED
    for at in range(0, len(rows), stride):
        ahead = at + _PREFETCHED_SLOTS * stride
        if ahead < len(rows):
            prefetch(slots, home(slots, stride, hash_of(rows, ahead, size, WHOLE)))
        # Class 1 or class 2 of a position has a gap.
        if rows[at] | rows[at + 1]:
            code = hash_of(rows, at, size, WHOLE)
            slot, is_new = enter(slots, stride, code, rows, at, size, WHOLE)
            count += is_new
            for word in range(size, stride):
                slots[slot + word] = rows[at + word] or slots[slot + word]
            if len(bloom):
                add_to_filter(bloom, code)
    return count
