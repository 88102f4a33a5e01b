"""Outcomes and proof depths of some positions and of all that play can reach from them.

A value in the table is twice the proof depth, plus 1 if the mover wins. The outcome comes from
plain minimax over every move, so that it can test the pairing argument.
"""

import numpy as np
from numpy.typing import NDArray

from cgtatlas.kernels.bits import trailing_zeros
from cgtatlas.kernels.jit import kernel
from cgtatlas.kernels.sylver.search.position import ONLY_ONE, close, is_struck
from cgtatlas.kernels.sylver.search.slots import slot_of

WINNERS, STRUCK, PROOF_DEPTH = range(3)
"""The columns of the answers. The first two are sets of moves, as bits."""

STACK_SHAPE = (32, 5)
_ODD_DEPTHS = 0x2AAAAAAAAAAAAAAA


@kernel
def solve(
    roots: NDArray[np.int64],
    table: NDArray[np.int64],
    room: int,
    stack: NDArray[np.int64],
    answers: NDArray[np.int64],
) -> int:
    """Returns what is left of `room`, the rows that it may fill, or -1 if that ran out.

    The roots themselves are not put in the table.
    """
    for row in range(len(roots)):
        gaps = roots[row]
        pending = gaps ^ ONLY_ONE
        ply = winners = struck = depths = 0
        while True:
            if pending:
                move = trailing_zeros(pending)
                left = close(gaps, move)
                slot = slot_of(table, left)
                if table[slot, 0]:
                    value = table[slot, 1]
                    skipped = int(is_struck(left))
                    winners |= (~value & 1) << move
                    struck |= skipped << move
                    depths |= (1 - skipped) << ((value >> 1) + 1)
                    pending &= pending - 1
                    continue
                stack[ply, 0], stack[ply, 1] = gaps, pending
                stack[ply, 2], stack[ply, 3], stack[ply, 4] = winners, struck, depths
                ply += 1
                gaps, pending = left, left ^ ONLY_ONE
                winners = struck = depths = 0
                continue
            # The winner takes the shortest line, which is odd, and the loser the longest.
            depth = 0
            if depths & _ODD_DEPTHS:
                depth = trailing_zeros(depths & _ODD_DEPTHS)
            else:
                while depths >> (depth + 1):
                    depth += 2
            if ply == 0:
                break
            if room == 0:
                return -1
            room -= 1
            slot = slot_of(table, gaps)
            table[slot, 0], table[slot, 1] = gaps, 2 * depth + (winners != 0)
            ply -= 1
            gaps, pending = stack[ply, 0], stack[ply, 1]
            winners, struck, depths = stack[ply, 2], stack[ply, 3], stack[ply, 4]
        answers[row, WINNERS], answers[row, STRUCK] = winners, struck
        answers[row, PROOF_DEPTH] = depth
    return room
