"""The semigroup tree, in 64-bit words that hold to genus 63.

The children of S are S without f, for each minimal generator f above the Frobenius number F.

- `gaps` has bit i set when i + 1 is a gap, so it stops at 64.
- `mirror` has bit i set when F - i is a positive element.
- In a mask of generators or of children, bit i stands for F + 1 + i.
- A key has bit 64 - n set when n is an element. Keys ascend in depth-first order.
"""

from cgtatlas.kernels.bits import trailing_zeros
from cgtatlas.kernels.jit import helper, inlined
from cgtatlas.kernels.sylver.census.words import choose, reverse_bits, shift_down

LAST_KEY = 2**63 - 1


@inlined
def child_of(
    gaps: int, mirror: int, generators: int, frobenius: int, multiplicity: int, bit: int
) -> tuple[int, int, int, int, int]:
    """The same five words for the child at `bit`."""
    removed = frobenius + 1 + bit
    if removed == multiplicity:
        return ~(-1 << removed), 0, ~(-2 << removed), removed, removed + 1
    gaps |= choose(removed <= 64, 1 << ((removed - 1) & 63), 0)
    mirror = (mirror << bit | ~(-1 << bit)) << 1
    # Only removed + multiplicity can become a generator. If it is a sum at all, it is one with
    # a term up to 64, for each smaller term that fails takes a gap of its own.
    is_sum = shift_down(~gaps, multiplicity - 1) & mirror
    generators = generators >> bit >> 1 | choose(is_sum, 0, 1 << (multiplicity - 1))
    return gaps, mirror, generators, removed, multiplicity


@inlined
def chains_of(chains: int, bit: int, child: tuple[int, int, int, int, int]) -> int:
    """The generators f for which f + m may be no sum of elements below F, given the parent's.

    Every descendant has those sums. So with no such f, the deepest descendant is the one that
    lacks all the generators above F. The mask may have too many bits, and never too few.
    """
    gaps, mirror, generators, frobenius, multiplicity = child
    if frobenius < multiplicity:
        return generators
    # Bit i is for m + 1 + i, if that is such a sum, or an element below F.
    sums = shift_down(
        ~gaps & ~choose(frobenius < 64, generators << (frobenius & 63), 0), multiplicity
    )
    # The parent has tried the elements below its own F. Three more find nearly all the rest.
    reached = sums >> 1 & -(mirror >> 1 & 1) | sums >> 2 & -(mirror >> 2 & 1)
    reached |= sums >> 3 & -(mirror >> 3 & 1)
    newest = choose(shift_down(sums, multiplicity - 1) & mirror, 0, 1 << (multiplicity - 1))
    mask: int = (chains >> bit >> 1 & ~reached | newest) & generators
    return mask


@inlined
def gap_line(gaps: int, mirror: int, frobenius: int) -> tuple[int, int]:
    """All the gaps: n at bit 64 - n of the first word, or else at bit 127 - n of the second."""
    rest = choose(frobenius > 64, ~mirror << ((127 - frobenius) & 63) & LAST_KEY, 0)
    return reverse_bits(gaps), rest


@helper
def children_between(
    key: int, frobenius: int, children: int, keys: tuple[int, int], with_descendants: bool
) -> int:
    """The children whose own key, or perhaps a descendant's, lies in the closed range."""
    inside = 0
    while children:
        bit = trailing_zeros(children)
        children &= children - 1
        least = greatest = key
        if frobenius + bit < 64:
            place = 63 - frobenius - bit
            least = greatest = key & ~(1 << place)
            if with_descendants:
                least &= -1 << place
        if greatest >= keys[0] and least <= keys[1]:
            inside |= 1 << bit
    return inside
