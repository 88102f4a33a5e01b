"""Positions with gcd 1, whose games are finite."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from cgtatlas.kernels.sylver.solver.table import refill
from cgtatlas.sylver.position import MAX_MULTIPLICITY, Position, apery_set
from cgtatlas.sylver.solver.budget import MIN_MEMORY_MB, Budget
from cgtatlas.sylver.solver.searcher import Searcher, lane_type

_SHARED_MODULUS = 32


@cache
def warm_up() -> None:
    """Compile the kernels, or load them."""
    nothing = np.zeros(0, np.int64)
    refill(nothing, nothing, nothing, 2)
    Searcher(4, lane_type(1), Budget(MIN_MEMORY_MB)).winning_move([0, 1, 1, 1])


class FiniteSolver:
    """Solves descendants of `root`, on one table for as long as that suits them."""

    def __init__(self, root: Position, budget: Budget) -> None:
        warm_up()
        self.budget = budget
        self._modulus = root.generators[0]
        self._searcher: Searcher | None = None

    def winning_moves(self, position: Position) -> Iterator[int]:
        """All of them, upward."""
        refuted = {1, 2, 3}
        for move in position.gaps():
            if move in refuted:
                continue
            child = position.after(move)
            self.budget.charge(child.generators)
            if child.is_paired:
                continue
            if reply := self.winning_move(child):
                # A larger reply leaves this move legal, which then refutes it in turn.
                refuted.add(reply)
            else:
                yield move

    def winning_move(self, position: Position) -> int:
        """Any one, or 0 if there is none."""
        if position.generators[0] <= 3:
            return next((move for move in (2, 3) if move not in position), 0)
        searcher = self.searcher_for(position)
        return searcher.winning_move(_kunz(position, searcher.modulus))

    def searcher_for(self, position: Position) -> Searcher:
        """Any member serves as the modulus. A far smaller one is worth a table of its own."""
        smallest = position.generators[0]
        is_shared = self._modulus <= max(_SHARED_MODULUS, 2 * smallest)
        modulus = self._modulus if is_shared else smallest
        # The first frame alone takes a byte for each residue class and move.
        if modulus > MAX_MULTIPLICITY or modulus * position.scaled_genus > self.budget.memory_bytes:
            raise self.budget.out_of_memory()
        lane = lane_type(position.scaled_frobenius // modulus + 1)
        held = self._searcher
        if held is None or held.modulus != modulus or held.lane.itemsize < lane.itemsize:
            held = self._searcher = Searcher(modulus, lane, self.budget)
        return held


def _kunz(position: Position, modulus: int) -> NDArray[np.int64]:
    return apery_set(position.generators, modulus)[0] // modulus
