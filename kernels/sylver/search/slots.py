"""An open-addressed table of positions: a power of two of rows, each (gaps, value)."""

import numpy as np
from numpy.typing import NDArray

from cgtatlas.kernels.jit import inlined, kernel

_MIXER = 0x5851F42D4C957F2D


@inlined
def slot_of(table: NDArray[np.int64], gaps: int) -> int:
    """The row that holds the position, or else the empty row where it belongs."""
    last = len(table) - 1
    slot = (((gaps ^ (gaps >> 29)) * _MIXER) >> 34) & last
    while (table[slot, 0] != gaps) & (table[slot, 0] != 0):
        slot = (slot + 1) & last
    return int(slot)


@kernel
def copy_rows(source: NDArray[np.int64], target: NDArray[np.int64]) -> None:
    for row in range(len(source)):
        if source[row, 0]:
            slot = slot_of(target, source[row, 0])
            target[slot, 0], target[slot, 1] = source[row, 0], source[row, 1]
