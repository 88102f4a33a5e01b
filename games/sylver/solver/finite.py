"""Positions with gcd 1, whose games are finite."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cgtatlas.kernels.sylver.solver.apery import fill_apery_sets
from cgtatlas.kernels.sylver.solver.lanes import LANES
from cgtatlas.sylver.position import MAX_MULTIPLICITY, Position
from cgtatlas.sylver.solver.budget import Budget, OutOfBudgetError
from cgtatlas.sylver.solver.searcher import Searcher, lane_type

_SHARED_MODULUS = 32
_LANES_IN_A_BATCH = 2**16
_MOST_GAPS_IN_A_CLASS = 2**31


def apery_sets(named: Sequence[int], moves: Sequence[int], modulus: int) -> NDArray[np.int64]:
    """Of the position after each move, where 0 stands for no move."""
    sets = np.empty((len(moves), modulus), np.int64)
    fill_apery_sets(sets, np.array(named, np.int64), np.array(moves, np.int64))
    return sets


class FiniteSolver:
    """Solves positions that hold `member`, on one table for as long as that suits them."""

    def __init__(self, member: int, budget: Budget) -> None:
        self.budget, self._member = budget, member
        self.searchers: dict[tuple[int, np.dtype[Any]], Searcher] = {}

    def moves(self, position: Position) -> Iterator[tuple[int, bool]]:
        """Each move from 4 upward, and whether it wins."""
        refuted = set()
        for move in position.gaps():
            if move < 4:
                continue
            reply = 1
            if move not in refuted:
                child = position.after(move)
                self.budget.charge(child.generators)
                reply = child.is_paired or self.winning_move(child)
            # A larger reply leaves this move legal, which then refutes it in turn.
            refuted.add(reply)
            yield move, not reply

    def winning_move(self, position: Position) -> int:
        """Any one, or 0 if there is none."""
        if position.generators[0] <= 3:
            return next((move for move in (2, 3) if move not in position), 0)
        positions = apery_sets(position.generators, [0], self.modulus_for(position.generators[0]))
        return self.solve(positions, names_move=True)[0]

    def replies(
        self, named: Sequence[int], moves: Sequence[int], until: float = math.inf, **settings: bool
    ) -> list[int]:
        """What `solve` answers to the first few of these rising moves, which are 4 or more."""
        modulus = self.modulus_for(min(named[0], moves[0]))
        is_member = modulus % self._member == 0 or modulus % named[0] == 0
        batch = moves[: max(1, _LANES_IN_A_BATCH // modulus) if is_member else 1]
        return self.solve(apery_sets(named, batch, modulus), until, **settings)

    def solve(
        self, positions: NDArray[np.int64], until: float = math.inf, **settings: bool
    ) -> list[int]:
        """As `Searcher.solve`, for the first few Apéry sets: those that take the same lanes."""
        modulus, most = positions.shape[1], int(positions[0].max()) // positions.shape[1]
        # The first frame alone takes a byte for each residue class and move.
        if most >= _MOST_GAPS_IN_A_CLASS or modulus * most > self.budget.memory_bytes:
            raise self.budget.out_of_memory()
        searcher = self.searcher(modulus, lane_type(most))
        while True:
            try:
                answers = searcher.solve(searcher.fitting(positions), until=until, **settings)
                return list(answers.tolist())
            except OutOfBudgetError as error:
                if error.limit != "memory" or len(self.searchers) == 1:
                    raise
                self.searchers = {(modulus, searcher.lane): searcher}

    def modulus_for(self, smallest: int) -> int:
        """Any member serves. A far smaller one is worth a table of its own."""
        is_shared = self._member <= max(_SHARED_MODULUS, 2 * smallest)
        member = self._member if is_shared else smallest
        if member > MAX_MULTIPLICITY:
            raise self.budget.out_of_memory()
        # A multiple that fills the lanes has lower counts.
        return member * max(1, LANES // member)

    def searcher(self, modulus: int, lane: np.dtype[Any]) -> Searcher:
        if (modulus, lane) not in self.searchers:
            self.searchers[modulus, lane] = Searcher(modulus, lane, self.budget)
        return self.searchers[modulus, lane]
