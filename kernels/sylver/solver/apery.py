"""Apéry sets: the least member in each residue class of a modulus, which is a member too."""

import numpy as np
from numpy.typing import NDArray

from cgtatlas.kernels.jit import helper, kernel
from cgtatlas.kernels.sylver.solver.lanes import Words

_UNREACHED = 2**61


@helper
def _name(sets: NDArray[np.int64], row: int, move: int) -> None:
    # Adding x, 2x, 4x, … in turn adds every multiple, until one is a member already.
    modulus, member = sets.shape[1], move
    while sets[row, member % modulus] > member:
        member *= 2
    step = move
    while step < member:
        target = step % modulus
        for source in range(modulus):
            sets[row, target] = min(sets[row, target], sets[row, source] + step)
            target = 0 if target + 1 == modulus else target + 1
        step *= 2


@kernel
def fill_apery_sets(sets: NDArray[np.int64], named: Words, moves: Words) -> None:
    """A row for each move, with the named numbers and that move. The move 0 adds nothing."""
    for residue in range(sets.shape[1]):
        sets[0, residue] = _UNREACHED if residue else 0
    for number in named:
        _name(sets, 0, number)
    for row in range(len(moves) - 1, -1, -1):
        for residue in range(sets.shape[1]):
            sets[row, residue] = sets[0, residue]
        _name(sets, row, moves[row])
