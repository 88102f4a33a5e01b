"""The proof for a position with a gcd above 1, from the ledger that decides it."""

import math
from typing import Any

import numpy as np

from cgtatlas.sylver.position import Position
from cgtatlas.sylver.proof.finite import Entry, FiniteProof
from cgtatlas.sylver.solver.budget import Budget
from cgtatlas.sylver.unbounded.decide import Decision
from cgtatlas.sylver.unbounded.node import Node
from cgtatlas.sylver.unbounded.sweep import Sweep, first_row

_MOST_SHAPES = 2**30


class UnboundedProof:
    def __init__(self, start: Position, budget: Budget) -> None:
        self._decision, self._budget = Decision(start, budget), budget
        # The even part of a position must hold the member that the table is built on.
        has_far_moves = start.generators[0] % 2 == 0
        self._finite = FiniteProof(self._decision.search.finite, has_far_moves=has_far_moves)
        self._lost: dict[Node, Entry] = {}
        self._sweeps: dict[Node, Entry] = {}

    def sections(self, move: int | None) -> dict[str, list[Entry]]:
        """That the move wins, or with None that the position is lost."""
        decision, root = self._decision, self._decision.root
        if move is None:
            decision.find_outcome(root)
            self._claim(root)
        elif math.gcd(move, root.gcd) > 1:
            child = decision.ledger.child(root, move)
            decision.find_outcome(child)
            self._claim(child)
        else:
            decision.find_winner(root)
            self._claim_after(root, move)
        self._finite.finish()
        return {
            "lost": [*self._lost.values(), *self._finite.lost],
            "odd_moves": list(self._finite.odd_moves.values()),
            "sweeps": list(self._sweeps.values()),
        }

    def _claim_after(self, node: Node, move: int) -> None:
        if math.gcd(move, node.gcd) > 1:
            self._claim(self._decision.ledger.child(node, move))
        elif node.is_swept and move >= first_row(node) + 4 * node.frobenius:
            self._sweep(node)
        else:
            self._finite.claim(node.position.after(move))

    def _claim(self, node: Node) -> None:
        if node in self._lost:
            return
        entry = self._lost[node] = {"generators": list(node.generators), "method": node.method}
        if node.method == "pairing":
            return
        replies = []
        for move, child in node.children:
            assert child.move
            replies.append([move, child.move])
            self._claim_after(child, child.move)
        if node.method == "periodicity":
            self._sweep(node)
        else:
            gaps = filter(node.is_scaled_gap, range(2, node.frobenius + 1))
            replies += self._finite.answer(node.position, [gap for gap in gaps if gap % node.gcd])
        entry["replies"] = sorted(replies)

    def _sweep(self, root: Node) -> None:
        if root in self._sweeps:
            return
        sweep = self._decision.search.new_sweep(root, _MOST_SHAPES, math.inf)
        if sweep is None:
            raise self._budget.out_of_memory()
        sweep.record = np.zeros((len(sweep.halves), 1), np.uint8)
        sweep.run()
        self._sweeps[root] = {
            "generators": list(root.generators),
            "first": sweep.first,
            "rows": sweep.row,
            "period": None if root.winners else sweep.period,
            "shapes": self._shapes(sweep),
        }
        live = set(sweep.nodes)
        for node in dict.fromkeys([*sweep.nodes, *(c for n in sweep.nodes for _, c in n.children)]):
            last = sweep.first + 2 * root.frobenius if node in live else 1
            winner = node.winners[0] if node.winners else math.inf
            entry = self._finite.answer_odd_moves(node.generators, int(min(last, winner - 2)))
            if winner < sweep.first + 2 * sweep.row:
                entry["winner"] = winner
            if winner < sweep.first:
                self._finite.claim(node.position.after(int(winner)))

    def _shapes(self, sweep: Sweep) -> list[dict[str, Any]]:
        """Those that are ever lost. The checker wants the first rows' positions listed too."""
        shapes = []
        for shape in np.flatnonzero(sweep.record.any(axis=1)):
            node, rows = sweep.nodes[sweep.halves[shape]], sweep.record[shape].tobytes()
            lost, least = int.from_bytes(rows, "little"), sweep.odd_sets[shape].tolist()
            offsets = sorted(2 * member for member in least if node.is_scaled_gap(member))
            shapes.append(
                {"generators": list(node.generators), "offsets": offsets, "lost": f"{lost:x}"}
            )
            for row in range(2 * sweep.nodes[0].frobenius):
                if lost >> row & 1:
                    odd = [sweep.first + 2 * row + offset for offset in (0, *offsets)]
                    self._finite.claim(Position.of([*node.generators, *odd]))
        return shapes
