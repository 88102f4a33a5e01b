"""How many minimal generators a stored position has, without listing them.

The generators are among m numbers: the least positive element of each residue class modulo m.
Each of those above 2m is m more than a gap, and is a generator unless it is a sum of two elements
above m. From its highest bit down, a word of gaps or elements starts at m, and one of sums at 2m.
"""

from cgtatlas.kernels.bits import leading_zeros, popcount
from cgtatlas.kernels.jit import helper, inlined, kernel
from cgtatlas.kernels.sylver.census.tree import LAST_KEY
from cgtatlas.kernels.sylver.census.trie import Words
from cgtatlas.kernels.sylver.census.words import at, shift_down

_WIDE = -1
"""Marks the rare position whose gaps reach past m + 63."""


@inlined
def _from_multiplicity(low: int, high: int) -> tuple[int, int, int]:
    """m, and the two words of gaps from there on."""
    places = leading_zeros(~low & LAST_KEY | 1)
    return places + 1, low << places | shift_down(high, 63 - places), high << 1 << places


@helper
def _wide(multiplicity: int, near: int, far: int) -> int:
    """The count for any position."""
    near_sums = far_sums = 0
    terms = ~near & LAST_KEY
    while terms:
        term = leading_zeros(terms)
        terms ^= 1 << (63 - term)
        near_sums |= shift_down(~near, term)
        far_sums |= shift_down(~far, term) | ~near << (64 - term)
    near_sums &= near & ~(near << multiplicity | shift_down(far, 64 - multiplicity))
    far_sums &= far & ~(far << multiplicity)
    return multiplicity - popcount(near_sums) - popcount(far_sums)


@kernel
def count_generators(low: Words, high: Words, counts: Words, tally: Words) -> None:
    """Fill `counts` for the positions with these two stored words, and add each to `tally`."""
    # With no branch and a fixed inner length, LLVM makes this loop one of vector operations.
    for row in range(len(low)):
        multiplicity, near, far = _from_multiplicity(low[row], high[row])
        sums = 0
        for term in range(1, 32):
            sums |= shift_down(~near, term) & (~near << term >> 63)
        count = multiplicity - popcount(sums & near & ~(near << 1 << (multiplicity - 1)))
        counts[row] = _WIDE if far else count
    for row in range(len(low)):
        if counts[row] == _WIDE:
            multiplicity, near, far = _from_multiplicity(low[row], high[row])
            counts[row] = _wide(multiplicity, near, far)
        # Words that are no position's must not write outside the tally.
        tally[at(max(counts[row], 0))] += 1
