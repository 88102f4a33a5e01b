"""What can be said of a move from the position that it leaves, with no search."""

import numpy as np
from numpy.typing import NDArray

from cgtatlas.kernels.bits import leading_zeros, popcount, trailing_zeros
from cgtatlas.kernels.jit import inlined, kernel
from cgtatlas.kernels.sylver.search import quantity_codes as codes
from cgtatlas.kernels.sylver.search.position import ONLY_ONE, close, is_struck, sums_of_two


@inlined
def scan_quantity(code: int, gaps: int, move: int) -> int:
    """Each quantity is a whole number from 0 to 2**27."""
    if code == codes.MOVE:
        return move
    if code == codes.BELOW_FOUR:
        return int(move < 4)
    left = close(gaps, move)
    if code == codes.PARITY_LEFT:
        return popcount(left) & 1
    if code == codes.GAPS_CLOSED:
        return popcount(gaps ^ left)
    if code == codes.FROBENIUS_LEFT:
        return 63 - leading_zeros(left)
    if code == codes.MULTIPLICITY_LEFT:
        return trailing_zeros(~left & ~1)
    if code == codes.GENERATORS_LEFT:
        return popcount(~left & ~1 & ~sums_of_two(left))
    if code == codes.UNPAIRED_LEFT:
        return 2 * popcount(left) - 64 + leading_zeros(left)
    ends = survivors = 0
    replies = left ^ ONLY_ONE
    while replies:
        after = close(left, trailing_zeros(replies))
        ends += popcount(left ^ after) == 1
        survivors += not is_struck(after)
        replies &= replies - 1
    return ends if code == codes.ENDS_LEFT else survivors


@kernel
def scan(
    code: int, positions: NDArray[np.int64], moves: NDArray[np.int64], values: NDArray[np.int64]
) -> None:
    """One quantity, for the move in each row."""
    for row in range(len(moves)):
        values[row] = scan_quantity(code, positions[row], moves[row])
