"""Domineering boards, split into their components. A board is a word of free cells for each row.

Of the reflections of a component, the one with the least hash stands for all. One that is taller
than it is wide is transposed, which exchanges the players, and so counts as a negative.
"""

from typing import Any

from numba import types

from cgtatlas.kernels.bits import leading_zeros, trailing_zeros
from cgtatlas.kernels.intrinsics import instruction
from cgtatlas.kernels.jit import helper, kernel
from cgtatlas.kernels.partizan.pointer import pointer
from cgtatlas.kernels.rulesets.lists import COUNT, Lists, append, insert_sorted, intern, opened

MAX_SIDE = 31

# Places in the scratch array. Each board in it has an empty row above and below.
_REST, _PART, _TRANSPOSED, _BEST, _TERMS, _OPTIONS = 1, 40, 80, 120, 160, 700
SCRATCH_WORDS = _OPTIONS + MAX_SIDE**2
_HASH_MASK = 2**40 - 1


@instruction(types.int64)
def _mirrored(builder: Any, row: Any, width: Any) -> Any:
    return builder.lshr(builder.bitreverse(row), builder.sub(width.type(64), width))


@helper
def _take_part(scratch: Any, top: int) -> int:
    """Move the part that holds a cell of that row from _REST to _PART. Returns its end row."""
    row, end, seed = top, top + 1, scratch[_REST + top] & -scratch[_REST + top]
    scratch[_PART + top - 1] = scratch[_PART + top] = scratch[_PART + end] = 0
    while row <= end:
        free = scratch[_REST + row]
        grown = (seed | scratch[_PART + row - 1] | scratch[_PART + row + 1] * (row < end)) & free
        seed = 0
        while grown != seed:
            seed, grown = grown, (grown | grown << 1 | grown >> 1) & free
        scratch[_REST + row] = free ^ grown
        scratch[_PART + row] |= grown
        if row == end and grown != 0:
            end += 1
            scratch[_PART + end] = 0
        row += -1 if grown & scratch[_REST + row - 1] else 1
        seed = 0
    return end


@helper
def _term(components: Lists, scratch: Any, top: int, end: int, cells: int) -> int:
    """Of the rows of _PART, whose union is `cells`. Below 0 if there is no room."""
    shift = trailing_zeros(cells)
    height, width = end - top, 64 - leading_zeros(cells) - shift
    if height >= width:
        for column in range(width):
            bits = 0
            for row in range(height):
                bits |= (scratch[_PART + top + row] >> shift + column & 1) << row
            scratch[_TRANSPOSED + column] = bits
    least, is_negative, source = _HASH_MASK + 1, 0, _PART + top
    for is_transposed in range(2):
        if height <= width:
            for first, step in ((source, 1), (source + height - 1, -1)):
                plain = mirrored = 0
                for row in range(height):
                    bits = scratch[first + step * row] >> shift
                    plain = (plain * 1_000_003 + bits) & _HASH_MASK
                    mirrored = (mirrored * 1_000_003 + _mirrored(bits, width)) & _HASH_MASK
                if min(plain, mirrored) < least:
                    least, is_negative = min(plain, mirrored), is_transposed
                    for row in range(height):
                        bits = scratch[first + step * row] >> shift
                        scratch[_BEST + row] = bits if least == plain else _mirrored(bits, width)
        height, width, source, shift = width, height, _TRANSPOSED, 0
    return 2 * intern(components, scratch, _BEST, _BEST + min(height, width)) + is_negative


@helper
def _split(components: Lists, sums: Lists, scratch: Any, height: int) -> int:
    """The sum that the board in _REST is, or -1 if there is no room. Lone cells are left out."""
    scratch[_REST + height] = top = 0
    stop = _TERMS
    while top < height:
        if scratch[_REST + top] == 0:
            top += 1
            continue
        end, cells = _take_part(scratch, top), 0
        for row in range(top, end):
            cells |= scratch[_PART + row]
        if end - top > 1 or cells & cells - 1:
            term = _term(components, scratch, top, end, cells)
            if term < 0:
                return -1
            insert_sorted(scratch, _TERMS, stop, term)
            stop += 1
    return intern(sums, scratch, _TERMS, stop)


@kernel
def explore(
    component_arrays: Lists,
    sum_arrays: Lists,
    move_arrays: Lists,
    boards: Any,
    found: Any,
    buffer: Any,
    fuel: int,
) -> int:
    """Put the sum of each board in `found`, and then list the moves of further components.

    It ends early when the fuel or the room is spent, and returns how many boards are done.
    """
    components, sums, moves = opened(component_arrays), opened(sum_arrays), opened(move_arrays)
    scratch, done = pointer(buffer), 0
    while done < len(boards):
        for row in range(boards.shape[1]):
            scratch[_REST + row] = boards[done, row]
        found[done] = _split(components, sums, scratch, boards.shape[1])
        if found[done] < 0:
            return done
        done += 1
    while fuel > 0 and moves.state[COUNT] < 2 * components.state[COUNT]:
        component, is_vertical = moves.state[COUNT] >> 1, 1 - (moves.state[COUNT] & 1)
        first, stop = components.starts[component], _OPTIONS
        height = components.starts[component + 1] - first
        for top in range(height - is_vertical):
            places = components.items[first + top + is_vertical] >> 1 - is_vertical
            places &= components.items[first + top]
            while places:
                for row in range(height):
                    scratch[_REST + row] = components.items[first + row]
                cell = places & -places
                places ^= cell
                scratch[_REST + top] ^= cell
                scratch[_REST + top + is_vertical] ^= cell << 1 - is_vertical
                scratch[stop] = _split(components, sums, scratch, height)
                if scratch[stop] < 0:
                    return done
                stop += 1
                fuel -= height
        if append(moves, scratch, _OPTIONS, stop) < 0:
            return done
        fuel -= 1
    return done
