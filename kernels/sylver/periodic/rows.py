"""The outcomes of all shapes, one row for each least odd member, until the rows repeat.

The `ring` has a byte for each shape in the coming rows, which is set once the shape is known to
be won there. Children come before their parents, so a shape that is unmarked in its turn is lost.
The ring is all that later rows depend on, so once it repeats exactly, they all do.
"""

import numpy as np
from numpy.typing import NDArray

from cgtatlas.kernels.bits import trailing_zeros
from cgtatlas.kernels.jit import inlined, kernel
from cgtatlas.kernels.sylver.solver.lanes import LANES, Words, lanes_above
from cgtatlas.kernels.unchecked import unchecked

Bytes = NDArray[np.uint8]

PAUSED, HAS_LOSS, REPEATS = range(3)
# `SAVED` is the row that `saved` is a copy of, and `NEXT_SAVE` the one that replaces it.
ROW, STOP, FUEL, SAVED, NEXT_SAVE = range(5)
REGISTERS = 5
NEVER = -1
_MARKS_PER_STEP = 16


@inlined
def _equals_saved(ring: Bytes, base: int, saved: Bytes) -> bool:
    at = base
    for place in range(len(saved)):
        if ring[at] != saved[place]:
            return False
        at = 0 if at + 1 == len(ring) else at + 1
    return True


@kernel
def sweep_rows(
    ring: Bytes,
    dead: Bytes,
    ends: Words,
    marks: Words,
    watched: Words,
    saved: Bytes,
    record: Bytes,
    registers: Words,
) -> int:
    """Go on to the row `STOP`, or to the end of one in which a watched shape is lost.

    That shape's entry in `watched`, which is 0 for the others, becomes the next row's number.
    Unless `record` is empty, it gets a bit for each shape and row that is lost.
    """
    ring, dead, saved = unchecked(ring), unchecked(dead), unchecked(saved)
    ends, marks, watched = unchecked(ends), unchecked(marks), unchecked(watched)
    width, row, status = len(dead), registers[ROW], PAUSED
    while row < registers[STOP] and registers[FUEL] > 0 and status == PAUSED:
        base, work = row * width % len(ring), width
        if registers[SAVED] != NEVER and _equals_saved(ring, base, saved):
            status = REPEATS
            break
        if row == registers[NEXT_SAVE]:
            # Brent's method: compare with one earlier ring, and keep each for longer.
            for place in range(len(ring)):
                saved[place] = ring[base + place - len(ring) * (base + place >= len(ring))]
            span = 2 if registers[SAVED] == NEVER else 2 * (row - registers[SAVED])
            registers[SAVED], registers[NEXT_SAVE] = row, row + span
        for block in range(0, width, LANES):
            unmarked = lanes_above(ring, base + block, 0) ^ 0xFFFF
            while unmarked:
                shape = block + trailing_zeros(unmarked)
                unmarked &= unmarked - 1
                if ring[base + shape]:
                    continue
                for edge in range(ends[shape], ends[shape + 1]):
                    at = base + marks[edge]
                    ring[at - len(ring) * (at >= len(ring))] = 1
                work += _MARKS_PER_STEP + ends[shape + 1] - ends[shape]
                if watched[shape]:
                    watched[shape], status = row + 1, HAS_LOSS
                if len(record):
                    record[shape, row >> 3] |= 1 << (row & 7)
        for shape in range(width):
            ring[base + shape] = dead[shape]
        registers[FUEL] -= work // _MARKS_PER_STEP + 1
        row += 1
    registers[ROW] = row
    return status
