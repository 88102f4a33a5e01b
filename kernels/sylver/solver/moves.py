"""The moves of a position, each tested against the positions that are known to be lost.

The position holds neither 2 nor 3. Naming either then loses to the other, so moves start at 4.

Inside the kernel a number is written as a *cell*: its quotient by the modulus, shifted left by
`residue_bits`, plus its residue. That keeps order, and parity if the modulus is even.

A *record* is a position, its hash, and the move that led to it. `doubled` is room for a Kunz vector
plus one and then the vector itself, from which any rotation is a single load. It has a block to
spare before it, and zeros after it.

An odd move is *far* if it lies below every odd member by more than the largest even gap. Those
members are then sums of it, so what the move leaves depends only on the position's even part. The
table `evens` keeps what is known of the odd moves of each even part.
"""

from cgtatlas.kernels.atomics import load_acquire
from cgtatlas.kernels.bits import leading_zeros, popcount, trailing_zeros
from cgtatlas.kernels.jit import inlined
from cgtatlas.kernels.sylver.solver.lanes import (
    LANES,
    Counts,
    Words,
    block_sum,
    greatest_lane,
    lanes_above,
    lanes_above_downward,
    least_lane,
    lower_block,
    unpack_block,
)
from cgtatlas.kernels.sylver.solver.table import ABSENT, WHOLE, find, hash_of, may_hold
from cgtatlas.kernels.unchecked import item_bytes

# The words of a record that follow its position.
HASH, MOVE = range(2)
TRAILER = 2
# The words that follow a key of `evens`: every odd move up to `REACH` loses, and `WINNER` wins.
REACH, WINNER = range(2)
FINDINGS = 2
# What `list_moves` gives in place of a winning move.
UNSETTLED, NO_ROOM = -1, -2
SPARE_LEVELS = 4
"""Moves are read four levels at a time, so a lane must hold that many more than its count."""

_EVEN_LANES, _ODD_LANES, _ALL_LANES = 0x5555, 0xAAAA, 0xFFFF
_ODD_CELLS = ~0x5555555555555555
_FIRST_MOVE = 4


@inlined
def words_in(doubled: Counts, lanes: int) -> int:
    return (lanes + LANES - 1) // LANES * (LANES * item_bytes(doubled) // 8)


@inlined
def even_mask(doubled: Counts) -> int:
    """The bits of a word that hold even classes."""
    if item_bytes(doubled) == 1:
        return 0x00FF00FF00FF00FF
    return 0x0000FFFF0000FFFF if item_bytes(doubled) == 2 else 0xFFFFFFFF


@inlined
def _lanes_in(doubled: Counts, size: int) -> int:
    return size * 8 // item_bytes(doubled)


@inlined
def residue_bits(doubled: Counts, size: int) -> int:
    return 64 - leading_zeros(_lanes_in(doubled, size) - 1)


@inlined
def number_in(cell: int, modulus: int, shift: int) -> int:
    return (cell >> shift) * modulus + (cell & ((1 << shift) - 1))


@inlined
def _member(numbered: int, lane: int, shift: int) -> int:
    """The least member of a class, from what `greatest_lane` or `least_lane` says of it."""
    return (numbered >> 4 << shift) + lane + (numbered & 15)


@inlined
def unpack(stack: Words, node: int, size: int, doubled: Counts, modulus: int) -> None:
    for half in range(2):
        for lane in range(0, _lanes_in(doubled, size), LANES):
            source = node + words_in(doubled, lane)
            unpack_block(doubled, half * modulus + lane, stack, source, 1 - half)


@inlined
def measure(size: int, doubled: Counts, modulus: int) -> tuple[int, int, int]:
    """Of the unpacked position: its genus, its Frobenius number, and its last far move or 0."""
    shift, genus, top_even, top_odd, least_odd = residue_bits(doubled, size), 0, 0, 0, 1 << 62
    for lane in range(0, _lanes_in(doubled, size), LANES):
        at, used = modulus + lane, _ODD_LANES & _ALL_LANES >> max(0, lane + LANES - modulus)
        genus += block_sum(doubled, at)
        top_even = max(top_even, _member(greatest_lane(doubled, at, _EVEN_LANES), lane, shift))
        top_odd = max(top_odd, _member(greatest_lane(doubled, at, _ODD_LANES), lane, shift))
        if used:
            least_odd = min(least_odd, _member(least_lane(doubled, at, used), lane, shift))
    # Take the largest even gap, and 2, from the least odd member. The residue may have to borrow.
    residues = (1 << shift) - 1
    residue = (least_odd & residues) - (top_even & residues) - 2
    far = ((least_odd >> shift) - (top_even >> shift) + 1 - (residue < 0) << shift) + residue
    far += modulus * (residue < 0)
    frobenius = max(top_even, top_odd) - (1 << shift)
    return genus, frobenius, far if modulus % 2 == 0 and far > 3 else 0


@inlined
def far_findings(evens: Words, stack: Words, node: int, size: int, mask: int) -> tuple[int, int]:
    """`REACH` and `WINNER` for the position's even part."""
    code = hash_of(stack, node, size, mask)
    slot = find(evens, size + FINDINGS, code, stack, node, size, mask)
    if slot == ABSENT:
        return 0, 0
    return load_acquire(evens, slot + size + REACH), load_acquire(evens, slot + size + WINNER)


@inlined
def is_lost(lost: Words, bloom: Words, stack: Words, node: int, size: int, code: int) -> bool:
    return may_hold(bloom, code) and find(lost, size, code, stack, node, size, WHOLE) != ABSENT


@inlined
def _lower(
    doubled: Counts, lane: int, stack: Words, source: int, child: int, size: int, level: int
) -> None:
    word = 0
    while True:
        lower_block(doubled, lane, stack, source + word, child + word, level)
        lane += LANES
        word += LANES * item_bytes(doubled) // 8
        if word == size:
            return


@inlined
def _add_multiples(
    doubled: Counts, modulus: int, stack: Words, child: int, size: int, level: int, residue: int
) -> None:
    """Finish the move level · modulus + residue, whose first multiple the child has.

    The new position is the union of the old one's shifts by the multiples of the move, and a
    multiple that is a member already adds nothing, nor does any after it.
    """
    high, low = level, residue
    while True:
        carry = low + residue >= modulus
        high += level + carry
        low += residue - carry * modulus
        if high >= doubled[modulus + low]:
            return
        _lower(doubled, modulus - low, stack, child, child, size, high)


@inlined
def _below(count: int) -> int:
    """So many low bits, for any count."""
    return -1 if count > 62 else (1 << max(0, int(count))) - 1


@inlined
def _gaps(doubled: Counts, modulus: int, shift: int, cell: int, last: int) -> int:
    """A bit for each gap among 64 cells, less any that lies a member below the cell `last`."""
    gaps, residues = 0, (1 << shift) - 1
    for part in range(0, 64, LANES):
        lane, level = (cell + part) & residues, (cell + part) >> shift
        gaps |= lanes_above(doubled, modulus + lane, level) << part
    if cell < last:
        for part in range(0, 64, LANES):
            lane, level = (cell + part) & residues, (cell + part) >> shift
            mirror = max(0, modulus + (last & residues) - lane)
            kept = lanes_above_downward(doubled, mirror, max(0, (last >> shift) - level))
            gaps &= ~((kept ^ _ALL_LANES) << part)
    return gaps


@inlined
def list_moves(
    lost: Words,
    bloom: Words,
    stack: Words,
    node: int,
    start: int,
    size: int,
    doubled: Counts,
    modulus: int,
    extent: tuple[int, int],
    known_odd: int,
    is_in_order: bool,
) -> tuple[int, int, int]:
    """Write a record for each move of the unpacked position, upward, unless one is known to win.

    `extent` is its genus and Frobenius number. The odd moves up to `known_odd` are left out.
    `is_in_order` says that the parent's moves below this position's own are refuted. A move that
    has that one as a sum leaves what it left in the parent, and so is left out too.

    Returns the winning move, `UNSETTLED` or `NO_ROOM`; where the records end; and the moves tried.
    """
    shift, stride = residue_bits(doubled, size), size + TRAILER
    middle = start + extent[0] * stride
    if middle + extent[0] * stride > len(stack):
        return NO_ROOM, 0, 0
    own, last_doubling_level = stack[node + size + MOVE], extent[1] >> shift >> 1
    # The moves above the position's own go first: they win more often, and then refute a sibling.
    cell, stop, last = max(_FIRST_MOVE, own), extent[1] + 1, 0
    end, upper_end, tried = middle, 0, 0
    while True:
        while cell < stop:
            base = cell & -LANES
            gaps = _gaps(doubled, modulus, shift, base, last)
            gaps &= ~_below(cell - base) & _below(stop - base)
            gaps &= ~(_ODD_CELLS & _below(known_odd + 1 - base))
            tried += popcount(gaps)
            while gaps:
                move = base + trailing_zeros(gaps)
                gaps &= gaps - 1
                level, residue = move >> shift, move & ((1 << shift) - 1)
                _lower(doubled, modulus - residue, stack, node, end, size, level)
                if level <= last_doubling_level:
                    _add_multiples(doubled, modulus, stack, end, size, level, residue)
                code = hash_of(stack, end, size, WHOLE)
                if is_lost(lost, bloom, stack, end, size, code):
                    return move, end, tried - popcount(gaps)
                stack[end + size + HASH], stack[end + size + MOVE] = code, move
                end += stride
            cell = base + 64
        if upper_end:
            break
        cell, stop, last = _FIRST_MOVE, own, own if is_in_order else 0
        end, upper_end = start, end
    for word in range(upper_end - middle):
        stack[end + word] = stack[middle + word]
    return UNSETTLED, end + upper_end - middle, tried
