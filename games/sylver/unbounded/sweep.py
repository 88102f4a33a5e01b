"""The periodicity theorem: all the odd moves of a position with gcd 2, in finite time.

Search gives the first rows of outcomes, and each later row follows from those before it. A *half*
is the even part of a position, divided by 2. Once an odd move x wins in the half H, it is a far
move in every row past x + 2·F(H). The half is then *dead*: all its shapes are won.
"""

import math

import numpy as np
from numpy.typing import NDArray

from cgtatlas.kernels.sylver.periodic import rows
from cgtatlas.kernels.sylver.periodic.shapes import DEAD, close_shapes, reverse_edges
from cgtatlas.kernels.sylver.solver.lanes import LANES
from cgtatlas.kernels.sylver.solver.search import LOST
from cgtatlas.sylver.solver.finite import FiniteSolver, apery_sets
from cgtatlas.sylver.solver.searcher import SLICE_STEPS
from cgtatlas.sylver.unbounded.node import Node

MAX_FROBENIUS, MAX_HALVES = 2_000, 2**16
"""A half's index and its members must fit in 16 bits."""
_SEARCHED_SPANS = 10
"""Most winners lie below this many times F, where search finds them sooner."""
_STEPS_PER_EDGE = 5
_SHAPES_IN_A_BATCH = 2**12


def first_row(node: Node) -> int:
    """The least odd member in it. Any above F would do, and most halves are dead by this one."""
    return 3 * node.frobenius + 3 | 1


def can_sweep(node: Node) -> bool:
    is_long = node.gcd == 2 and not node.is_symmetric and node.frobenius <= MAX_FROBENIUS
    return is_long and node.reach > _SEARCHED_SPANS * node.frobenius


def _halved(node: Node, modulus: int) -> NDArray[np.int64]:
    return apery_sets([number // 2 for number in node.generators], [0], modulus).ravel()


class Sweep:
    @classmethod
    def over(cls, nodes: list[Node], finite: FiniteSolver, most_shapes: int) -> "Sweep | None":
        """The live halves, expanded, the root first. None if there are more shapes."""
        budget = finite.budget
        root, index = nodes[0], {node: place for place, node in enumerate(nodes)}
        n = finite.modulus_for(root.generators[0]) // 2
        size, most_edges = 2 * (n // 8 + 1), 3 * root.frobenius
        # A shape takes its lanes, two slots, its edges both ways, and two rings.
        shape_bytes = 24 * size + 16 + 20 * most_edges + 2 * root.frobenius
        most_shapes = min(most_shapes, budget.free_bytes() // 2 // shape_bytes)
        if len(nodes) >= min(most_shapes, MAX_HALVES):
            return None
        sets = np.array([_halved(node, n) for node in nodes], np.uint16)
        onward = np.full((len(nodes), root.frobenius + 1), DEAD, np.int32)
        for place, node in enumerate(nodes):
            for move, child in node.children:
                onward[place, move // 2] = index.get(child, DEAD)
        words = np.zeros((most_shapes + 1) * size, np.int64)
        lanes = words.view(np.uint16)
        shapes = lanes.reshape(-1, 4 * size)
        shapes[: len(nodes), :n], shapes[: len(nodes), n] = sets, np.arange(len(nodes))
        frobenii = np.array([node.frobenius for node in nodes], np.int32)
        slots = np.zeros(2 * most_shapes * (size + 1), np.int64)
        edges = np.empty((most_shapes * most_edges, 3), np.int32)
        count, edge_count = close_shapes(
            words, lanes, size, sets.ravel(), n, onward, frobenii, slots, edges
        )
        budget.steps += _STEPS_PER_EDGE * (edge_count or most_shapes * root.frobenius)
        if not count:
            return None
        return cls(nodes, sets, shapes[:count, : n + 1], edges[:edge_count], finite)

    def __init__(
        self,
        nodes: list[Node],
        sets: NDArray[np.uint16],
        shapes: NDArray[np.uint16],
        edges: NDArray[np.int32],
        finite: FiniteSolver,
    ) -> None:
        self.nodes, self.sets, self._finite = nodes, sets.astype(np.int64), finite
        self.first = first_row(nodes[0])
        # A move within a row adds members, so it lowers the sum of the two Apéry sets.
        sums = shapes[:, :-1].sum(axis=1, dtype=np.int64) + self.sets.sum(axis=1)[shapes[:, -1]]
        order = np.argsort(sums, kind="stable")
        ranks = np.argsort(order).astype(np.int32)
        self.odd_sets, self.halves = shapes[order, :-1], shapes[order, -1]
        self._plain = ranks[: len(nodes)]
        """The shape (H, H) of each half, which is the half with one odd number named."""

        width = -(-len(shapes) // LANES) * LANES
        self._ends, self._marks = np.zeros(width + 2, np.int64), np.zeros(len(edges), np.int64)
        self._ends[2:] = np.cumsum(np.bincount(ranks[edges[:, 1]], minlength=width))
        reverse_edges(edges, ranks, width, self._ends, self._marks)
        self._dead = (np.arange(width) >= len(shapes)).astype(np.uint8)
        self._ring = np.tile(self._dead, (nodes[0].frobenius + 1, 1))
        self._saved = np.zeros(self._ring.size, np.uint8)
        self._searched = 0
        """How many shapes of the first rows have been solved by search."""
        self._watched = np.zeros(width, np.int64)
        self._registers = np.zeros(rows.REGISTERS, np.int64)
        self.record = np.zeros((0, 0), np.uint8)
        """Give it a row for each shape, and it gets a bit for each row where that is lost."""

        self._deaths: dict[int, int] = {}
        for half, node in enumerate(nodes):
            if node.winners and node.winners[0] < self.first:
                self._deaths[half] = self._row_of(node.winners[0]) + node.frobenius + 1
            else:
                self._watched[self._plain[half]] = rows.NEVER
        self._restart_watch()
        finite.budget.holders.add(self)

    @property
    def nbytes(self) -> int:
        arrays = self.odd_sets, self._marks, self._ends, self._ring, self._saved, self.record
        return sum(array.nbytes for array in arrays)

    @property
    def row(self) -> int:
        """How many rows are done."""
        return int(self._registers[rows.ROW])

    @property
    def period(self) -> int:
        """In rows, once they repeat."""
        return self.row - int(self._registers[rows.SAVED])

    def _row_of(self, odd: int) -> int:
        return (odd - self.first) // 2

    def run(self, until: float = math.inf) -> bool:
        """Returns whether all the root's odd moves are decided. The halves learn what is found."""
        if not self._search_first_rows(until):
            return False
        budget, registers, status = self._finite.budget, self._registers, rows.PAUSED
        root = self.nodes[0]
        while status != rows.REPEATS and self._deaths.get(0, math.inf) > self.row:
            if budget.steps >= until:
                return False
            budget.check()
            self._bury()
            registers[rows.STOP] = min(self._deaths.values(), default=2**62)
            if len(self.record):
                self._extend_record()
            fuel = int(min(SLICE_STEPS, min(until, budget.max_steps) - budget.steps))
            registers[rows.FUEL] = fuel
            graph = self._ring.ravel(), self._dead, self._ends, self._marks
            status = rows.sweep_rows(*graph, self._watched, self._saved, self.record, registers)
            budget.steps += fuel - int(registers[rows.FUEL])
            if status == rows.HAS_LOSS:
                self._note_winners()
            root.reach = max(root.reach, self.first + 2 * (self.row - 1))
        if status == rows.REPEATS:
            self._close_live_halves()
        root.is_closed = True
        return True

    def _search_first_rows(self, until: float) -> bool:
        count, n = self.odd_sets.shape
        while self._searched < count * (len(self._ring) - 1):
            if self._finite.budget.steps >= until:
                return False
            row, start = divmod(self._searched, count)
            batch, least_odd = slice(start, start + _SHAPES_IN_A_BATCH), self.first + 2 * row
            odd = np.roll(self.odd_sets[batch].astype(np.int64), least_odd // 2, axis=1)
            positions = np.empty((len(odd), 2 * n), np.int64)
            positions[:, ::2], positions[:, 1::2] = 2 * self.sets[self.halves[batch]], 2 * odd
            positions[:, 1::2] += least_odd
            answers = np.array(self._finite.solve(positions, until))
            self._ring[row, start : start + len(answers)] = answers != LOST
            self._searched += len(answers)
        return True

    def _restart_watch(self) -> None:
        """A repeat counts only past the rows that search gave, and while no death is pending."""
        start = max(self.row, len(self._ring))
        self._registers[rows.SAVED] = rows.NEVER
        self._registers[rows.NEXT_SAVE] = rows.NEVER if self._deaths else start

    def _bury(self) -> None:
        if dying := [half for half, row in self._deaths.items() if row <= self.row]:
            shapes = np.flatnonzero(np.isin(self.halves, dying))
            self._dead[shapes] = self._ring[:, shapes] = 1
            for half in dying:
                del self._deaths[half]
            self._restart_watch()

    def _note_winners(self) -> None:
        move = self.first + 2 * (self.row - 1)
        for half in np.flatnonzero(self._watched[self._plain] == self.row).tolist():
            node = self.nodes[half]
            self._deaths.setdefault(half, self.row + node.frobenius)
            # Only the root is watched on, for its further winners.
            self._watched[self._plain[half]] = 0 if half else rows.NEVER
            if move > node.reach:
                node.is_swept |= not node.winners
                node.reach = move
                node.winners.append(move)
        self._restart_watch()

    def _close_live_halves(self) -> None:
        for half in np.flatnonzero(self._watched[self._plain]).tolist():
            if not self.nodes[half].is_closed:
                self.nodes[half].is_closed = self.nodes[half].is_swept = True

    def _extend_record(self) -> None:
        if self.row >= 8 * self.record.shape[1]:
            if 2 * self.record.nbytes > self._finite.budget.free_bytes():
                raise self._finite.budget.out_of_memory()
            self.record = np.hstack([self.record, np.zeros_like(self.record)])
        self._registers[rows.STOP] = min(self._registers[rows.STOP], 8 * self.record.shape[1])
