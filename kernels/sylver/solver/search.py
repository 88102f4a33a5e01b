"""Depth-first search for a winning move, on an explicit stack, so that it can stop and go on.

The position holds neither 2 nor 3. Naming either then loses to the other, so moves start at 4.

The stack holds frames. A frame is a header and then a record for each move: the position that
it leads to, that position's hash, and the move. The root's record comes before the first frame.
"""

from cgtatlas.kernels.bits import trailing_zeros
from cgtatlas.kernels.jit import inlined, kernel
from cgtatlas.kernels.sylver.solver.lanes import (
    LANES,
    Counts,
    Words,
    borrowed,
    lanes_above,
    lower_block,
    prefetch,
    unpack_block,
)
from cgtatlas.kernels.sylver.solver.table import (
    EMPTY,
    LOST,
    VERDICT,
    WON,
    enter,
    find,
    hash_of,
    may_be_lost,
    scaled,
)

SOLVED, PAUSED, TABLE_FULL, STACK_FULL = range(4)

# The registers. `ROOM` is how many more positions the table takes, and `FUEL` how many steps.
FRAME, ROOM, FUEL, ANSWER = range(4)
REGISTERS = 4

# A frame's header. `REFUTED` starts a set of the moves below 256, at 32 bits a word.
PARENT, NODE, CURSOR, END, REFUTED = range(5)
HEADER = REFUTED + 8
# The words of a record that follow its position.
HASH, MOVE = range(2)
TRAILER = 2

_ONE_TO_THREE = 0b1110
_NO_ROOM = -1


@inlined
def _words_in(doubled: Counts, lanes: int) -> int:
    return (lanes + LANES - 1) // LANES * (LANES * doubled.itemsize // 8)


@inlined
def _play(
    doubled: Counts, modulus: int, stack: Words, node: int, child: int, level: int, residue: int
) -> int:
    """Write the position after naming level · modulus + residue. Returns the steps taken.

    The new position is the union of the old one's shifts by the multiples of the move, and a
    multiple that is a member already adds nothing, nor does any after it.
    """
    high, low, source, steps = level, residue, node, 0
    while True:
        lane, word = 0, 0
        while True:
            lower_block(doubled, modulus - low + lane, stack, source + word, child + word, high)
            lane += LANES
            word += LANES * doubled.itemsize // 8
            steps += 1
            if lane >= modulus:
                break
        source = child
        carry = low + residue >= modulus
        high += level + carry
        low += residue - carry * modulus
        if high >= doubled[modulus + low]:
            return steps


@inlined
def _list_moves(
    slots: Words, lost: Words, stack: Words, frame: int, doubled: Counts, modulus: int
) -> tuple[int, int]:
    """Fill a frame, unless a move leads to a position known to be lost.

    Returns that move, or 0, or `_NO_ROOM`; and the steps taken.
    """
    size = _words_in(doubled, modulus)
    capacity, node, end = len(slots) // size, stack[frame + NODE], frame + HEADER
    for half in range(2):
        for lane in range(0, modulus, LANES):
            source = node + _words_in(doubled, lane)
            unpack_block(doubled, half * modulus + lane, stack, source, 1 - half)
    level, lane, steps, seen = 0, 0, 0, _ONE_TO_THREE
    gaps = lanes_above(doubled, modulus, 0) & ~_ONE_TO_THREE
    while True:
        if gaps == 0:
            lane += LANES
            if lane >= modulus:
                if seen == 0:
                    break
                level, lane, seen = level + 1, 0, 0
            gaps = lanes_above(doubled, modulus + lane, level)
            seen |= gaps
            continue
        if end + size + TRAILER + HEADER > len(stack):
            return _NO_ROOM, steps
        residue = lane + trailing_zeros(gaps)
        gaps &= gaps - 1
        steps += _play(doubled, modulus, stack, node, end, level, residue)
        code, move = hash_of(stack, end, size), level * modulus + residue
        if may_be_lost(lost, code):
            slot = find(slots, scaled(code, capacity), stack, end, size)
            if slots[slot] & VERDICT == LOST:
                return move, steps
        stack[end + size + HASH], stack[end + size + MOVE] = code, move
        end += size + TRAILER
    stack[frame + CURSOR], stack[frame + END] = frame + HEADER, end
    for word in range(REFUTED, HEADER):
        stack[frame + word] = 0
    for child in range(frame + HEADER, end, size + TRAILER):
        prefetch(slots, scaled(stack[child + size + HASH], capacity) * size)
    return 0, steps


@inlined
def _pass_solved(slots: Words, stack: Words, frame: int, size: int) -> int:
    """Advance the cursor to an unsolved position. Returns a winning move on the way, or 0."""
    capacity, child, end = len(slots) // size, stack[frame + CURSOR], stack[frame + END]
    while child < end:
        move = stack[child + size + MOVE]
        if move > VERDICT or not (stack[frame + REFUTED + (move >> 5)] >> (move & 31)) & 1:
            home = scaled(stack[child + size + HASH], capacity)
            reply = slots[find(slots, home, stack, child, size)] & VERDICT
            if reply == EMPTY:
                break
            if reply == LOST:
                return int(move)
            # Moves go upward, so a reply that is still to be tried is larger than this move.
            # This move is then legal after it, and refutes it in turn.
            stack[frame + REFUTED + (reply >> 5)] |= 1 << (reply & 31)
        child += size + TRAILER
    stack[frame + CURSOR] = child
    return 0


@kernel
def search(
    slots: Words, lost: Words, stack: Words, registers: Words, doubled: Counts, modulus: int
) -> int:
    """Go on from the registers. When it is solved, `ANSWER` is a winning move, or 0.

    `doubled` is room for a Kunz vector plus one and then the vector itself, from which any
    rotation is a single load.
    """
    slots, lost = borrowed(slots), borrowed(lost)
    stack, doubled = borrowed(stack), borrowed(doubled)
    size, frame = _words_in(doubled, modulus), registers[FRAME]
    while registers[FUEL] > 0 and registers[ROOM] > 0:
        winner = 0
        if stack[frame + CURSOR] == 0:
            winner, steps = _list_moves(slots, lost, stack, frame, doubled, modulus)
            registers[FUEL] -= steps
            if winner == _NO_ROOM:
                return STACK_FULL
        if winner == 0:
            winner = _pass_solved(slots, stack, frame, size)
        node, child, end = stack[frame + NODE], stack[frame + CURSOR], stack[frame + END]
        if winner == 0 and child < end:
            stack[end + PARENT], stack[end + NODE], stack[end + CURSOR] = frame, child, 0
            registers[FRAME] = frame = end
            continue
        verdict = LOST if winner == 0 else WON if winner > VERDICT else winner
        registers[ROOM] -= enter(slots, lost, stack, node, size, verdict)
        if node == 0:
            registers[ANSWER] = winner
            return SOLVED
        registers[FRAME] = frame = stack[frame + PARENT]
    return PAUSED if registers[ROOM] > 0 else TABLE_FULL
