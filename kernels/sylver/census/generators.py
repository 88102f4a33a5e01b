"""Minimal generators from gaps."""

from cgtatlas.kernels.bits import popcount, trailing_zeros
from cgtatlas.kernels.jit import kernel
from cgtatlas.kernels.sylver.census.trie import Words
from cgtatlas.kernels.sylver.census.words import at, reverse_bits, shift_down


@kernel
def list_generators(lines: Words, generators: Words, ends: Words) -> int:
    """List the minimal generators of each column of `lines`, which is a `gap_line`.

    `generators` has room for 64 each, and `ends[i + 1]` is where those of column i stop. Returns
    the first column that is no numerical semigroup of genus up to 63, or else -1.
    """
    size = ends[0] = 0
    for column in range(lines.shape[1]):
        # Bit i of these two words is for the number i + 1. No generator is above 2 * 63 + 1.
        low, high = ~(reverse_bits(lines[0, column]) | 1), ~reverse_bits(lines[1, column] << 1)
        if popcount(~low) + popcount(~high) > 63:
            return column
        low_left, high_left = low, high
        while low_left | high_left:
            if low_left:
                bit = trailing_zeros(low_left)
                low_left ^= 1 << bit
                low_sums, high_sums = low << bit << 1, high << bit << 1 | shift_down(low, 63 - bit)
            else:
                bit = trailing_zeros(high_left)
                high_left ^= 1 << bit
                low_sums, high_sums = 0, low << bit << 1
                bit += 64
            if low_sums & ~low | high_sums & ~high:
                return column
            low_left &= ~low_sums
            high_left &= ~high_sums
            generators[at(size)] = bit + 1
            size += 1
        ends[column + 1] = size
    return -1
