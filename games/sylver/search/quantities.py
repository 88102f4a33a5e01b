"""Scan quantities of many moves at once."""

import numpy as np
from numpy.typing import NDArray

from cgtatlas.kernels.sylver.search.scan import scan
from cgtatlas.sylver.search.positions import Masks


def measure(code: int, positions: Masks, chosen: NDArray[np.bool_]) -> NDArray[np.int64]:
    """The quantity at [position, move] for the chosen moves, and 0 elsewhere."""
    rows, moves = np.nonzero(chosen)
    values = np.empty(len(rows), np.int64)
    scan(code, positions[rows], moves.astype(np.int64), values)
    grid = np.zeros(chosen.shape, np.int64)
    grid[rows, moves] = values
    return grid
