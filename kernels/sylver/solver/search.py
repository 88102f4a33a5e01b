"""Depth-first search on an explicit stack, so that it can stop and go on.

Lost positions are all kept, and won ones are only cached: one look at its moves settles a won
position again. Threads search the same roots on the same tables, and each puts off a move that
another is busy with.

The stack starts with the root's record. A frame is a header and then a record for each move.
"""

from cgtatlas.kernels.atomics import count_down, load_acquire, store_release
from cgtatlas.kernels.jit import helper, inlined, kernel
from cgtatlas.kernels.sylver.solver.lanes import Counts, Words
from cgtatlas.kernels.sylver.solver.moves import (
    FINDINGS,
    HASH,
    MOVE,
    NO_ROOM,
    REACH,
    TRAILER,
    UNSETTLED,
    WINNER,
    even_mask,
    far_findings,
    is_lost,
    list_moves,
    measure,
    number_in,
    residue_bits,
    unpack,
    words_in,
)
from cgtatlas.kernels.sylver.solver.table import WHOLE, add_to_filter, enter, hash_of
from cgtatlas.kernels.sylver.solver.won import SOME_MOVE, expect, recall, remember
from cgtatlas.kernels.unchecked import unchecked

SOLVED, PAUSED, TABLE_FULL, STACK_FULL = range(4)
# An answer is a winning move, or one of these. A paired position is won, by Hutchings's theorem.
LOST, PAIRED = 0, SOME_MOVE

# What the threads share: how many more keys each table takes, a call to stop, and three settings.
LOST_ROOM, EVEN_ROOM, STOP, HAS_THREADS, ENDS_AT_LOSS, NAMES_MOVE = range(6)
_BUSY, _BUSY_SLOTS = 16, 2**12
"""Hashes of the positions that some thread is searching."""
SHARED = _BUSY + _BUSY_SLOTS

# What each thread has to itself. `ROOT` counts the roots solved, and `FUEL` the steps left.
FRAME, ROOT, FUEL, STATES = range(4)
_REFUTED, _REFUTED_SLOTS = 4, 2**10
"""Moves that need no search, each tagged with its frame's `_SERIAL`."""
REGISTERS = _REFUTED + _REFUTED_SLOTS
_TAGGED_BITS = 20

# A frame's header. `_PUT_OFF` says that a move was passed over, and then that its turn has come.
_PARENT, _NODE, _CURSOR, _END, _FAR, _SERIAL, _PUT_OFF, HEADER = range(8)
_NONE, _SOME, _RETURNED = range(3)
_STEPS_PER_POSITION = 4
_STEPS_BETWEEN_LOOKS = 2**13


@inlined
def _refutation(stack: Words, frame: int, move: int) -> tuple[int, int]:
    """The register and its value, for a move of this frame that is refuted."""
    serial = stack[frame + _SERIAL]
    return _REFUTED + ((serial * 101 + move) & (_REFUTED_SLOTS - 1)), serial << _TAGGED_BITS | move


@inlined
def _busy_slot(code: int) -> int:
    return _BUSY + ((code >> 16) & (_BUSY_SLOTS - 1))


@inlined
def _next_move(stack: Words, frame: int, size: int, registers: Words, shared: Words) -> int:
    """The record of the next move to search, or 0 if every move is refuted."""
    child, end = stack[frame + _CURSOR], stack[frame + _END]
    while True:
        if child == end:
            if stack[frame + _PUT_OFF] != _SOME:
                return 0
            child, stack[frame + _PUT_OFF] = frame + HEADER, _RETURNED
        move, code = stack[child + size + MOVE], stack[child + size + HASH]
        register, tag = _refutation(stack, frame, move)
        if move and (move >> _TAGGED_BITS or registers[register] != tag):
            is_taken = shared[HAS_THREADS] and shared[_busy_slot(code)] == code
            if not is_taken or stack[frame + _PUT_OFF] == _RETURNED:
                stack[frame + _CURSOR] = child
                return int(child)
            stack[frame + _PUT_OFF] = _SOME
        child += size + TRAILER


@inlined
def _leave(stack: Words, frame: int, size: int, shared: Words) -> int:
    """Returns the frame's parent."""
    if shared[HAS_THREADS]:
        shared[_busy_slot(stack[stack[frame + _NODE] + size + HASH])] = 0
    return int(stack[frame + _PARENT])


@helper
def _catch_up(lost: Words, bloom: Words, stack: Words, frame: int, size: int, shared: Words) -> int:
    """Go back to the outermost frame that another thread has found a winning move for."""
    outermost, winner, at = frame, 0, frame
    while at:
        for child in range(at + HEADER, stack[at + _END], size + TRAILER):
            if is_lost(lost, bloom, stack, child, size, stack[child + size + HASH]):
                outermost, winner = at, child
        at = stack[at + _PARENT]
    while frame != outermost:
        frame = _leave(stack, frame, size, shared)
    if winner:
        stack[frame + _CURSOR], stack[frame + _PUT_OFF] = winner, _RETURNED
    return frame


@helper
def _note_far(
    evens: Words, stack: Words, node: int, size: int, mask: int, finding: int, move: int
) -> bool:
    """Returns whether the even part is new."""
    code = hash_of(stack, node, size, mask)
    slot, is_new = enter(evens, size + FINDINGS, code, stack, node, size, mask)
    if finding == WINNER or move > load_acquire(evens, slot + size + REACH):
        store_release(evens, slot + size + finding, move)
    return is_new


@kernel
def search(
    lost: Words,
    bloom: Words,
    evens: Words,
    shared: Words,
    roots: Words,
    answers: Words,
    won: Words,
    stack: Words,
    registers: Words,
    doubled: Counts,
    modulus: int,
    word_pairs: tuple[int, ...],
) -> int:
    """Go on from the registers, and write each root's answer. A thread that ends stops the rest.

    Unless `word_pairs` is empty, its length makes the size of a position a constant of the code.
    """
    lost, bloom, evens = unchecked(lost), unchecked(bloom), unchecked(evens)
    shared, won, stack = unchecked(shared), unchecked(won), unchecked(stack)
    registers, doubled = unchecked(registers), unchecked(doubled)
    size = 2 * len(word_pairs) or words_in(doubled, modulus)
    frame, fuel, mask = registers[FRAME], registers[FUEL], even_mask(doubled)
    status, next_look, shift = PAUSED, fuel, residue_bits(doubled, size)
    while fuel > 0 and status == PAUSED:
        if fuel <= next_look and shared[HAS_THREADS]:
            if load_acquire(shared, STOP):
                break
            frame = _catch_up(lost, bloom, stack, frame, size, shared)
            next_look = fuel - _STEPS_BETWEEN_LOOKS

        if frame:
            node, top = _next_move(stack, frame, size, registers, shared), stack[frame + _END]
        else:
            node, top = 0, size + TRAILER
            for word in range(size):
                stack[word] = roots[registers[ROOT] * size + word]
            stack[size + HASH], stack[size + MOVE] = hash_of(stack, 0, size, WHOLE), 0

        answer, far, code = LOST, 0, stack[node + size + HASH]
        if node:
            answer = recall(won, code, stack, node, size, doubled, shift)
        is_recalled = answer != LOST
        if is_recalled:
            fuel -= 1
        elif frame and not node:
            # Every move of the frame's position is refuted.
            node, far = stack[frame + _NODE], stack[frame + _FAR]
            code, frame = stack[node + size + HASH], _leave(stack, frame, size, shared)
            if enter(lost, size, code, stack, node, size, WHOLE)[1]:
                add_to_filter(bloom, code)
                if count_down(shared, LOST_ROOM) <= 0:
                    status = TABLE_FULL
        elif not is_lost(lost, bloom, stack, node, size, code):
            unpack(stack, node, size, doubled, modulus)
            genus, frobenius, far = measure(size, doubled, modulus)
            reach, winner = far_findings(evens, stack, node, size, mask) if far else (0, 0)
            first, end = top + HEADER, top + HEADER
            is_paired = 2 * genus <= number_in(frobenius, modulus, shift) + 2
            if is_paired and (frame or not shared[NAMES_MOVE]):
                answer, far = PAIRED, 0
            elif 0 < winner <= far:
                answer, far = winner, 0
            else:
                is_in_order = frame > 0 and stack[frame + _PUT_OFF] == _NONE
                extent, known = (genus, frobenius), min(reach, far)
                answer, end, tried = list_moves(
                    lost,
                    bloom,
                    stack,
                    node,
                    first,
                    size,
                    doubled,
                    modulus,
                    extent,
                    known,
                    is_in_order,
                )
                fuel -= tried * size // 2
            if answer == NO_ROOM:
                status = STACK_FULL
                break
            fuel -= _STEPS_PER_POSITION * size // 2
            registers[STATES] += 1
            if answer == UNSETTLED:
                stack[top + _PARENT], stack[top + _NODE], stack[top + _FAR] = frame, node, far
                stack[top + _CURSOR], stack[top + _END] = first, end
                stack[top + _SERIAL], stack[top + _PUT_OFF] = registers[STATES], _NONE
                if shared[HAS_THREADS]:
                    shared[_busy_slot(code)] = code
                for child in range(first, end, size + TRAILER):
                    expect(won, stack[child + size + HASH], size)
                frame = top
                continue

        # Hand the answer up. A lost position settles its parent too.
        while True:
            if far and (answer == LOST or (answer & 1 and answer <= far)):
                finding = REACH if answer == LOST else WINNER
                is_new = _note_far(evens, stack, node, size, mask, finding, answer or far)
                if is_new and count_down(shared, EVEN_ROOM) <= 0:
                    status = TABLE_FULL
            if answer != LOST or not frame:
                break
            answer, node, far = stack[node + size + MOVE], stack[frame + _NODE], stack[frame + _FAR]
            frame = _leave(stack, frame, size, shared)
        if answer != LOST and not is_recalled:
            code = stack[node + size + HASH]
            remember(won, code, stack, node, size, doubled, shift, answer)
        if frame:
            # A larger reply leaves this move legal, which then refutes it in turn.
            if stack[node + size + MOVE] < answer < 1 << _TAGGED_BITS:
                register, tag = _refutation(stack, frame, answer)
                registers[register] = tag
            stack[node + size + MOVE] = 0
            stack[frame + _CURSOR] = node + size + TRAILER
        else:
            answers[registers[ROOT]] = number_in(answer, modulus, shift)
            registers[ROOT] += 1
            if registers[ROOT] == len(answers) or (answer == LOST and shared[ENDS_AT_LOSS]):
                status = SOLVED
    registers[FRAME], registers[FUEL] = frame, fuel
    store_release(shared, STOP, 1)
    return status
