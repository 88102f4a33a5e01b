"""Answers a question of the agenda: by search over coprime moves on one table, or by a sweep."""

from collections.abc import Iterator
from itertools import islice

from cgtatlas.kernels.sylver.solver.search import LOST
from cgtatlas.sylver.solver.budget import Budget, OutOfBudgetError
from cgtatlas.sylver.solver.finite import FiniteSolver
from cgtatlas.sylver.unbounded.ledger import Ledger
from cgtatlas.sylver.unbounded.node import Node
from cgtatlas.sylver.unbounded.sweep import Sweep, can_sweep, first_row

_MOVES_IN_A_BATCH = 16
_STEPS_PER_BATCH = 2_000
"""About what Python spends on one."""
_STEPS_PER_CELL = 30
"""For one shape in one of a sweep's first rows."""


class CoprimeSearch:
    def __init__(self, ledger: Ledger, member: int, budget: Budget) -> None:
        """For positions that hold `member`."""
        self._ledger, self._budget = ledger, budget
        self.finite = FiniteSolver(member, budget)
        self._sweeps: dict[Node, Sweep] = {}
        self._last: Node | None = None
        self._is_table_shared = False

    def answer(self, node: Node, level: int, *, all_moves: bool = False) -> None:
        """It ends at the first winner, unless `all_moves`."""
        until = self._budget.steps + 2**level - 2**node.level
        while True:
            self._is_table_shared |= self._last not in (None, node)
            self._last = node
            try:
                self._work(node, until, all_moves)
                break
            except OutOfBudgetError as error:
                if error.limit != "memory":
                    raise
            is_at_fault = not self._is_table_shared
            self.finite.searchers.clear()
            self._sweeps.clear()
            self._last, self._is_table_shared = None, False
            if is_at_fault:
                node.outgrown_mb = self._budget.memory_mb
                break
        node.level = level

    def _work(self, node: Node, until: int, all_moves: bool) -> None:
        budget = self._budget
        if node not in self._sweeps and can_sweep(node) and not node.winners:
            # Shapes grow exponentially, so a sweep must cost less than search has had.
            spare = until - budget.steps
            most_shapes = spare // (_STEPS_PER_CELL * node.frobenius)
            if sweep := self.new_sweep(node, most_shapes, budget.steps + spare // 2):
                self._sweeps[node] = sweep
        if node in self._sweeps:
            if self._sweeps[node].run(until):
                del self._sweeps[node]
            return
        self.search(node, until, None, all_moves)

    def search(self, node: Node, until: float, last: int | None, all_moves: bool = False) -> bool:
        """Decide its moves up to `last`. Returns False if the steps reach `until` first."""
        while not node.is_closed and (all_moves or not node.winners):
            if node.winners:
                # The first winner refutes every move that is a sum once it is named.
                last = node.position.after(node.winners[0]).scaled_frobenius
            moves = list(islice(node.coprime_moves(last), _MOVES_IN_A_BATCH))
            if not moves:
                is_whole = last is None or (node.is_symmetric and last >= node.frobenius)
                node.is_closed = is_whole or bool(node.winners)
                break
            if self._budget.steps >= until:
                return False
            self._budget.steps += _STEPS_PER_BATCH
            self._budget.check()
            replies = self.finite.replies(node.generators, moves, until, ends_at_loss=True)
            for move, reply in zip(moves, replies, strict=False):
                node.reach = move
                if reply == LOST:
                    node.winners.append(move)
        return True

    def new_sweep(self, node: Node, most_shapes: int, until: float) -> Sweep | None:
        """None if it would have more shapes, or take more steps to lay out."""
        halves: list[Node] = []
        for half in self._live_halves(node, until):
            if half is None or len(halves) >= most_shapes:
                return None
            halves.append(half)
        return Sweep.over(halves, self.finite, most_shapes)

    def _live_halves(self, root: Node, until: float) -> Iterator[Node | None]:
        """The root and its descendants, but for those that a far move wins in every row."""
        first, waiting, seen = first_row(root), [root], {root}
        while waiting:
            node = waiting.pop()
            if not self.search(node, until, first - 2):
                yield None
            if node is root or not node.winners or node.winners[0] + 2 * node.frobenius + 2 > first:
                self._ledger.expand(node, node.frobenius + 1)
                yield node
                waiting += [child for _, child in node.children if child not in seen]
                seen.update(waiting)
