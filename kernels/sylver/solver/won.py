"""One thread's cache of won positions. A newer one replaces whichever has its slot.

A slot is a Kunz vector whose first byte, which would be 0, names a winning move: by its residue,
and by how many gaps of that class lie above it. That is a small number even for a large move.
"""

from cgtatlas.kernels.jit import inlined
from cgtatlas.kernels.sylver.solver.lanes import Counts, Words, prefetch
from cgtatlas.kernels.sylver.solver.table import home
from cgtatlas.kernels.unchecked import item_bytes

SOME_MOVE = 1
"""Stands for a winning move that is not named. Naming 1 never wins."""
_BYTE = 0xFF
_UNNAMED = 0xFF


@inlined
def _count(stack: Words, node: int, residue: int, doubled: Counts) -> int:
    bits = 8 * item_bytes(doubled)
    return int((stack[node + (residue * bits >> 6)] >> (residue * bits & 63)) & ((1 << bits) - 1))


@inlined
def expect(won: Words, code: int, size: int) -> None:
    prefetch(won, home(won, size, code))


@inlined
def remember(
    won: Words,
    code: int,
    stack: Words,
    node: int,
    size: int,
    doubled: Counts,
    shift: int,
    move: int,
) -> None:
    level, residue = move >> shift, move & ((1 << shift) - 1)
    name = (_count(stack, node, residue, doubled) - level - 1 << shift) + residue
    slot = home(won, size, code)
    for word in range(size):
        won[slot + word] = stack[node + word]
    won[slot] += _UNNAMED if move == SOME_MOVE else min(name, _UNNAMED)


@inlined
def recall(
    won: Words,
    code: int,
    stack: Words,
    node: int,
    size: int,
    doubled: Counts,
    shift: int,
) -> int:
    """A winning move or `SOME_MOVE`, or 0 if the position is not there."""
    slot = home(won, size, code)
    difference = won[slot] & ~_BYTE ^ stack[node]
    for word in range(1, size):
        difference |= won[slot + word] ^ stack[node + word]
    if difference:
        return 0
    name = won[slot] & _BYTE
    residue = name & ((1 << shift) - 1)
    if name == _UNNAMED:
        return SOME_MOVE
    return int((_count(stack, node, residue, doubled) - 1 - (name >> shift) << shift) + residue)
