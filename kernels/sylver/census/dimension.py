"""How many minimal generators a stored position has, without listing them.

The generators are among the m numbers that are m or the least positive element of another residue
class modulo m. Each of those above 2m is m more than a gap, and is a generator unless it is a sum
of two elements above m.
"""

from cgtatlas.kernels.bits import leading_zeros, popcount
from cgtatlas.kernels.jit import helper, inlined, kernel
from cgtatlas.kernels.sylver.census.tree import LAST_KEY
from cgtatlas.kernels.sylver.census.trie import Words
from cgtatlas.kernels.sylver.census.words import at, reverse_bits, shift_down

_FIRST_TERMS = 4
"""So many elements nearly always show every sum, and take no branch."""


@inlined
def _narrow(gaps: int, multiplicity: int) -> int:
    """The count, where bit j of `gaps` is for m + j. Bit j of the other words is for 2m + j."""
    elements = ~gaps
    least = gaps & ~shift_down(gaps, multiplicity)
    unmet, terms = least, elements
    while True:
        for _ in range(_FIRST_TERMS):
            terms &= terms - 1
            term = terms & -terms
            unmet &= ~(elements * term)
        # A sum that is left has two larger terms, so it lies above twice this one.
        if not unmet & -(term * term):
            return multiplicity - popcount(least ^ unmet)


@helper
def _wide(low: int, high: int, multiplicity: int) -> int:
    """The same for two words of gaps."""
    low_least = low & ~(shift_down(low, multiplicity) | high << (-multiplicity & 63))
    high_least = high & ~shift_down(high, multiplicity)
    low_sums = high_sums = 0
    for term in range(1, 64):
        if not low >> term & 1:
            low_sums |= ~low << term
            high_sums |= ~high << term | shift_down(~low, 64 - term)
    return multiplicity - popcount(low_least & low_sums) - popcount(high_least & high_sums)


@kernel
def count_generators(low: Words, high: Words, counts: Words, tally: Words) -> None:
    """Fill `counts` for the positions with these two stored words, and add each to `tally`."""
    for row in range(len(low)):
        first, second = low[row], high[row] << 1
        multiplicity = min(leading_zeros(~first & LAST_KEY) + 1, 64)
        places = (multiplicity - 1) & 63
        near = reverse_bits(first << places | shift_down(shift_down(second, 1), 63 - places))
        far = second << places
        count = _wide(near, reverse_bits(far), multiplicity) if far else _narrow(near, multiplicity)
        counts[row] = count
        # Words that are no position's must not write outside the tally.
        tally[at(max(count, 0))] += 1
