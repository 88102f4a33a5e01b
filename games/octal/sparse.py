"""Finding the mask that leaves the fewest rare heaps."""

import numpy as np

from cgtatlas.kernels.octal.scans import tally
from cgtatlas.kernels.octal.state import Integers, Values
from cgtatlas.octal.code import Code
from cgtatlas.octal.mask import Mask


def count_values(values: Values, first_heap: int) -> Integers:
    """How many heaps there are at each 2 * value + heap % 2.

    It goes up to a power of two above every value, and so above every nim sum of them.
    """
    bound = max(64, 1 << int(values.max(initial=0)).bit_length())
    counts = np.zeros(2 * bound, np.int64)
    tally(values, first_heap, counts)
    return counts


def added_counts(one: Integers, other: Integers) -> Integers:
    shorter, longer = sorted((one, other), key=len)
    total = longer.copy()
    total[: len(shorter)] += shorter
    return total


def sparsest_mask(code: Code, counts: Integers) -> Mask:
    """The least of the masks with the fewest rare heaps, from counts at 2 * value + heap % 2.

    The Walsh transform of the counts is rare less common heaps, for every mask at once.
    """
    excess = counts[np.arange(len(counts)) ^ code.split_parity]
    for level in range(len(counts).bit_length() - 1):
        low, high = excess.reshape(-1, 2, 1 << level).swapaxes(0, 1)
        low[:], high[:] = low + high, low - high
    if len({taken % 2 for taken in code.takes(2)}) == 1:
        bits, has_parity = divmod(int(excess.argmin()), 2)
        return Mask(bits, bool(has_parity))
    return Mask(int(excess[::2].argmin()), False)
