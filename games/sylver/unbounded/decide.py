"""The outcome and the winning moves of one position whose gcd is above 1."""

from cgtatlas.sylver.position import Position
from cgtatlas.sylver.solver.budget import STEPS_FOR_MORE_MOVES, Budget, OutOfBudgetError
from cgtatlas.sylver.solver.solution import Basis, RuledOut, Solution
from cgtatlas.sylver.unbounded.agenda import FIRST_LEVEL, Agenda, has_all_moves
from cgtatlas.sylver.unbounded.coprime import CoprimeSearch
from cgtatlas.sylver.unbounded.ledger import Ledger
from cgtatlas.sylver.unbounded.node import Node

_STEPS_FOR_EASY_MOVES = 10**6

_WHY_LOST = {
    "quiet-end": "the Quiet End Theorem leaves finitely many moves, and each is refuted",
    "periodicity": "the periodicity theorem refutes every odd move, and each even one is refuted",
    "pairing": "the pairing strategy of {8, 12} answers every move",
}
_SHOWN_BY = {
    "search": "search",
    "quiet-end": "the Quiet End Theorem, with search,",
    "periodicity": "the periodicity theorem",
    "pairing": "the pairing strategy of {8, 12}",
}


class Decision:
    """Only for a gcd with no prime factor above 3, since naming such a factor wins."""

    def __init__(self, position: Position, budget: Budget) -> None:
        self.ledger, self._budget = Ledger(), budget
        self.root = self.ledger.node(position)
        self.search = CoprimeSearch(self.ledger, position.generators[0], budget)
        self._agenda = Agenda(self.ledger, budget.memory_mb)

    def find_outcome(self, root: Node) -> None:
        for node, level in self._agenda.questions(root):
            self._budget.check()
            self.search.answer(node, level)
        if root.outcome == "unknown":
            self._blame_memory()

    def rule_out_easy_moves(self) -> None:
        """The agenda passes over moves that it could never prove to win, but users ask of them."""
        for question in self._agenda.questions(self.root, all_moves=True):
            if self._budget.steps >= _STEPS_FOR_EASY_MOVES or self.root.outcome != "unknown":
                return
            self._budget.check()
            self.search.answer(*question)

    def find_winner(self, node: Node) -> None:
        """Its first coprime one, which it must have."""
        while not node.winners:
            self.search.answer(node, max(FIRST_LEVEL, node.level + 1))
            self._blame_memory()

    def find_all_moves(self) -> None:
        root, budget = self.root, self._budget
        last_step = budget.steps + STEPS_FOR_MORE_MOVES
        root.level = 0
        for node, level in self._agenda.questions(root, all_moves=True):
            can_end = root.gcd == 2 or (root.gcd == 3 and (root.is_short or bool(root.winners)))
            if not can_end and budget.steps >= last_step:
                return
            budget.check()
            self.search.answer(node, level, all_moves=node is root)
        if not has_all_moves(root):
            self._blame_memory()

    def _blame_memory(self) -> None:
        if any(node.outgrown_mb for node in self.ledger.nodes.values()):
            raise self._budget.out_of_memory()


def decide(position: Position, budget: Budget, all_moves: bool) -> Solution:
    decision, limit, remark = Decision(position, budget), None, ""
    root = decision.root
    try:
        if not root.has_prime_gcd:
            decision.rule_out_easy_moves()
        decision.find_outcome(root)
        if all_moves and root.outcome == "N":
            decision.find_all_moves()
    except OutOfBudgetError as error:
        limit, remark = error.limit, str(error)
    if not decision.ledger.settle(root):
        if root.outgrown_mb and limit != "memory":
            limit, remark = (
                "memory",
                f"{remark}, and its own search outgrew {budget.memory_mb:,} MB",
            )
        reason = remark or "there are infinitely many moves, and no method here settles it"
        return Solution(
            position, "unknown", "none", reason, limit=limit, ruled_out=_ruled_out(root)
        )
    basis: Basis = "theorem" if root.method == "pairing" else "search"
    if root.move is None:
        reason = _WHY_LOST[root.method]
        return Solution(position, "P", basis, reason, has_all_moves=True, method=root.method)
    lost = position.after(root.move)
    reason = f"{_SHOWN_BY[root.method]} shows that {lost} is lost for the player to move"
    moves = {root.move}
    if all_moves:
        moves |= {*root.winners, *(move for move, child in root.children if child.outcome == "P")}
        reason += f"; {remark}" if limit else ""
    is_whole, limit = all_moves and has_all_moves(root), limit if all_moves else None
    found = tuple(sorted(moves))
    return Solution(position, "N", basis, reason, found, is_whole, limit, method=root.method)


def _ruled_out(root: Node) -> RuledOut:
    def moves_to(outcome: str) -> tuple[int, ...]:
        return tuple(move for move, child in root.children if child.outcome == outcome)

    reach = None if root.is_closed else root.reach
    return RuledOut(reach, moves_to("N"), moves_to("unknown"), root.has_all_children)
