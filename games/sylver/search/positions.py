"""Positions as arrays of gap masks: listing them, solving them and naming them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cgtatlas.kernels.sylver.search import generate
from cgtatlas.kernels.sylver.search.position import ONLY_ONE
from cgtatlas.kernels.sylver.search.slots import copy_rows
from cgtatlas.kernels.sylver.search.solve import PROOF_DEPTH, STACK_SHAPE, STRUCK, WINNERS, solve

Masks = NDArray[np.int64]
Pause = Callable[[], None]

_CALLS_TO_SOLVE = 64
"""The roots are solved in this many calls, so that a run can be cancelled between them."""


def all_positions(genus: int) -> Masks:
    level = np.array([ONLY_ONE], np.int64)
    for _ in range(genus - 1):
        children = np.empty(generate.next_genus(level, level[:0]), np.int64)
        generate.next_genus(level, children)
        level = children
    return level


def irreducible_positions(genus: int) -> Masks:
    """The symmetric and pseudo-symmetric positions, without listing any others."""
    kinds = []
    for frobenius in range(max(1, 2 * genus - 2), 2 * genus):
        found = np.empty(256, np.int64)
        while (count := generate.irreducibles(frobenius, found)) < 0:
            found = np.empty(4 * len(found), np.int64)
        kinds.append(found[:count])
    return np.sort(np.concatenate(kinds))


@dataclass(frozen=True)
class Solved:
    """For each position its gaps, winning moves and struck moves as masks, and its proof depth."""

    gaps: Masks
    winners: Masks
    struck: Masks
    proof_depth: NDArray[np.int64]
    table: NDArray[np.int64]
    """Every position that play can reach from these."""

    @property
    def moves(self) -> Masks:
        return self.gaps ^ ONLY_ONE

    @property
    def survivors(self) -> Masks:
        return self.moves ^ self.struck


def solved(positions: Masks, pause: Pause) -> Solved:
    answers = np.empty((len(positions), 3), np.int64)
    stack = np.empty(STACK_SHAPE, np.int64)
    table = np.zeros((1 << 10, 2), np.int64)
    room = len(table) // 2
    step = max(1, len(positions) // _CALLS_TO_SOLVE)
    for start in range(0, len(positions), step):
        rows = slice(start, start + step)
        pause()
        while (room := solve(positions[rows], table, room, stack, answers[rows])) < 0:
            pause()
            room = len(table) // 2
            smaller, table = table, np.zeros((2 * len(table), 2), np.int64)
            copy_rows(smaller, table)
    return Solved(
        positions, answers[:, WINNERS], answers[:, STRUCK], answers[:, PROOF_DEPTH], table
    )


def bits_of(masks: Masks) -> NDArray[np.bool_]:
    """One row for each mask, and one column for each number below 64."""
    return (masks[:, None] >> np.arange(64) & 1).astype(np.bool_)


def numbers_in(mask: int) -> list[int]:
    return [number for number in range(mask.bit_length()) if mask >> number & 1]


def counts(masks: Masks) -> NDArray[np.int64]:
    return np.bitwise_count(masks).astype(np.int64)


def position_name(gaps: int) -> str:
    """The minimal generators. None is above 2F + 1, since the least is at most F + 1."""
    members = ~gaps & ((1 << 2 * gaps.bit_length()) - 1)
    generators = []
    unreached = members - 1
    while unreached:
        generators.append((unreached & -unreached).bit_length() - 1)
        unreached &= ~(members << generators[-1])
    return " ".join(map(str, generators))
