"""Lists of positions: all of one genus, or the irreducible ones alone."""

import numpy as np
from numpy.typing import NDArray

from cgtatlas.kernels.bits import leading_zeros, trailing_zeros
from cgtatlas.kernels.jit import kernel
from cgtatlas.kernels.sylver.search.position import sums_of_two


@kernel
def next_genus(parents: NDArray[np.int64], found: NDArray[np.int64]) -> int:
    """Remove each minimal generator above F. Counts all, and writes as many as fit."""
    count = 0
    for row in range(len(parents)):
        gaps = parents[row]
        generators = ~sums_of_two(gaps) & (-1 << (64 - leading_zeros(gaps)))
        while generators:
            if count < len(found):
                found[count] = gaps | (generators & -generators)
            count += 1
            generators &= generators - 1
    return count


@kernel
def irreducibles(frobenius: int, found: NDArray[np.int64]) -> int:
    """Every irreducible position with this largest gap. Returns -1 if they do not fit.

    They form a tree (Blanco and Rosales), whose root has the gaps 1 to F/2, and F. A child
    gives up a generator x above F/2 for F - x, which becomes its least positive member.
    """
    found[0] = ((2 << (frobenius // 2)) - 2) | (1 << frobenius)
    done, count = 0, 1
    while done < count:
        gaps = found[done]
        done += 1
        multiplicity = trailing_zeros(~gaps & ~1)
        generators = ~gaps & ~sums_of_two(gaps)
        for given in range(max(frobenius // 2, frobenius - multiplicity) + 1, frobenius):
            taken = frobenius - given
            stays_closed = (gaps >> (given - taken)) & 1 and given != 2 * taken
            if (generators >> given) & 1 and stays_closed and given != 3 * taken:
                if count == len(found):
                    return -1
                found[count] = gaps ^ (1 << given) ^ (1 << taken)
                count += 1
    return count
