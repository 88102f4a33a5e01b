"""The facts about positions with a gcd above 1, by minimal generators, and what they imply."""

from collections.abc import Callable
from itertools import islice

from cgtatlas.base.errors import InputError
from cgtatlas.sylver.position import Position
from cgtatlas.sylver.unbounded.node import Generators, Node


def is_lost_by_pairing(generators: Generators) -> bool:
    """{8, 12}, alone or with 8n + 2 and 8n + 6.

    Pair 2 with 3, 4 with 6, 4j + 1 with 4j + 3, and 8n + 2 with 8n + 6. In {8, 12} with any whole
    pairs, each move has its partner as a legal reply, and that leaves whole pairs again.
    """
    others = [number for number in generators if number not in (8, 12)]
    is_pair = len(others) == 2 and others[0] % 8 == 2 and others[1] == others[0] + 4
    return len(others) == len(generators) - 2 and (is_pair or not others)


class Ledger:
    def __init__(self, restore: Callable[[Node], None] = lambda node: None) -> None:
        """`restore` tells each new node what an earlier search has found."""
        self.nodes: dict[Generators, Node] = {}
        self._restore = restore

    def node(self, position: Position) -> Node:
        return self.nodes.get(position.generators) or self._entered(Node.of(position))

    def child(self, node: Node, move: int) -> Node:
        child = node.after(move)
        return self.nodes.get(child.generators) or self._entered(child)

    def _entered(self, node: Node) -> Node:
        self.nodes[node.generators] = node
        if node.generators[0] <= 3:
            # Whoever completes {2, 3} wins.
            node.outcome, node.method, node.move = "N", "rules", 5 - node.generators[0]
            node.winners, node.is_closed = [node.move], True
        elif is_lost_by_pairing(node.generators):
            node.outcome, node.method, node.is_closed = "P", "pairing", True
        elif node.is_symmetric and node.frobenius <= node.reach:
            node.is_closed = True
        self._restore(node)
        return node

    def expand(self, node: Node, count: int) -> None:
        """Look at so many of its children, if it has them."""
        if node.has_all_children or len(node.children) >= count:
            return
        try:
            for move in islice(node.later_moves(), count - len(node.children)):
                node.children.append((move, self.child(node, move)))
        except InputError:
            # Later children are too large as well, so the position is never proved lost.
            return
        node.has_all_children = next(node.later_moves(), None) is None

    def settle(self, node: Node) -> bool:
        """Draw the outcome from what is known of its moves. Returns whether it has one."""
        if node.outcome != "unknown":
            return True
        are_all_won = node.has_all_children
        for move, child in node.children:
            if child.outcome == "P":
                node.outcome, node.method, node.move = "N", child.method, move
                return True
            are_all_won = are_all_won and child.outcome == "N"
        if node.winners:
            node.outcome, node.move = "N", node.winners[0]
            node.method = "periodicity" if node.is_swept else "search"
        elif are_all_won and node.is_closed:
            node.outcome, node.method = "P", "quiet-end" if node.is_short else "periodicity"
        return node.outcome != "unknown"
