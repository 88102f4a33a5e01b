"""The gcd and the scaled genus after every move of a position."""

import numpy as np
from numpy.typing import NDArray

from cgtatlas.kernels.jit import kernel

GCD, SCALED_GENUS = range(2)


@kernel
def measure_moves(
    named: NDArray[np.int64], is_sum: NDArray[np.bool_], measures: NDArray[np.int64]
) -> None:
    """Fill row x of `measures` for the position after x, and row 0 for the position itself.

    `named` ascends. A number that is no legal move leaves its row as it was. `is_sum` is room
    for a sieve, longer than the square of every number and move.
    """
    for move in range(len(measures)):
        divisor = move
        for number in named:
            rest = number
            while rest:
                divisor, rest = rest, divisor % rest
        if move == 1 or divisor == 0:
            continue
        run_needed = (named[0] if len(named) else move) // divisor
        step = move // divisor
        is_sum[0] = True
        value, run, gaps, is_legal = 0, 1, 0, True
        # After a run of sums as long as a generator, every number is a sum.
        while run < run_needed:
            value += 1
            found = False
            for number in named:
                if number <= value * divisor and is_sum[value - number // divisor]:
                    found = True
            if value == step:
                is_legal = not found
            found = found or (0 < step <= value and is_sum[value - step])
            is_sum[value] = found
            run = run + 1 if found else 0
            gaps += not found
        if move == 0 or len(named) == 0 or (is_legal and step <= value):
            measures[move, GCD], measures[move, SCALED_GENUS] = divisor, gaps
