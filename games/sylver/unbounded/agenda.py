"""Which position's coprime moves to search next: the cheapest open question first.

Nobody knows how far off a winning move lies, so effort deepens by levels, each twice the last. A
child that is unlikely to matter stays some levels behind its parent.
"""

from collections import defaultdict
from collections.abc import Generator, Iterator

from cgtatlas.sylver.unbounded.ledger import Ledger
from cgtatlas.sylver.unbounded.node import Node

FIRST_LEVEL, LAST_LEVEL = 14, 60
_FIRST_CHILDREN, _CHILDREN_PER_LEVEL = 24, 6
_SHORT_LAG, _LONG_LAG = 2, 6
_REPLIES_AT_FULL_EFFORT = 8
_FEW_CHILDREN = 8

Question = tuple[Node, int]
"""Search this position's coprime moves until they have had 2^level steps.

Each position that is reached gets one question, even if a theorem has dealt with those moves.
"""


class Agenda:
    def __init__(self, ledger: Ledger, memory_mb: int, first_level: int = FIRST_LEVEL) -> None:
        self._ledger, self._memory_mb, self._first_level = ledger, memory_mb, first_level
        self._levels: dict[tuple[Node, bool], int] = {}

    def questions(self, root: Node, *, all_moves: bool = False) -> Iterator[Question]:
        """Until the root is settled, or with `all_moves` until each of its moves is.

        A caller that answers each question before it takes the next gets them all. One that
        answers none gets those of the lowest level, which it may then answer in any order.
        """
        yield from self._deepen(root, LAST_LEVEL, all_moves)

    def _deepen(self, node: Node, target: int, all_moves: bool) -> Generator[Question, None, bool]:
        """Returns whether a question is left unanswered."""
        first = self._levels.get((node, all_moves), self._first_level - 1) + 1
        for level in range(first, target + 1):
            if self._is_done(node, level, all_moves):
                break
            has_moves = not node.is_closed and node.outgrown_mb < self._memory_mb
            if node.level < level and (has_moves or node.level < self._first_level):
                yield node, level
                if node.level < level:
                    return True
                if self._is_done(node, level, all_moves):
                    break
            is_waiting = False
            for child, lag in self._open_children(node, all_moves):
                if level - lag >= self._first_level:
                    is_waiting |= yield from self._deepen(child, level - lag, False)
                    if child.outcome == "P" and not all_moves:
                        break
            self._ledger.settle(node)
            if is_waiting:
                return True
            self._levels[node, all_moves] = level
        return False

    def _is_done(self, node: Node, level: int, all_moves: bool) -> bool:
        if node.outcome != "unknown" and not all_moves:
            return True
        self._ledger.expand(node, children_wanted(node, level))
        return self._ledger.settle(node) and (not all_moves or has_all_moves(node))

    @staticmethod
    def _open_children(node: Node, all_moves: bool) -> list[tuple[Node, int]]:
        """Each with its lag."""
        unsettled = [child for _, child in node.children if child.outcome == "unknown"]
        if _could_be_lost(node):
            # All of them must be won, so they share its effort.
            return [(child, (len(unsettled) - 1).bit_length()) for child in unsettled]
        if all_moves:
            return _ranked(unsettled, 0, _REPLIES_AT_FULL_EFFORT)
        # Only a child that is lost would help. A long one rarely is, and a proof needs gcd 2.
        lags = defaultdict(list)
        for child in unsettled:
            if _is_nearly_lost(child):
                lags[0].append(child)
            elif child.is_short or child.gcd == 2:
                lag = _SHORT_LAG if child.is_short else _LONG_LAG
                lags[lag - _SHORT_LAG * node.is_closed].append(child)
        return [pair for lag in sorted(lags) for pair in _ranked(lags[lag], lag)]


def _ranked(children: list[Node], lag: int, at_full_effort: int = 1) -> list[tuple[Node, int]]:
    """A larger move leaves a harder position, so each doubling of the rank lags a level more."""
    return [
        (child, lag + (rank // at_full_effort).bit_length()) for rank, child in enumerate(children)
    ]


def children_at(level: int) -> int:
    """How many of a position's children are looked at, since it may have infinitely many."""
    return _FIRST_CHILDREN + _CHILDREN_PER_LEVEL * max(0, level - FIRST_LEVEL)


def children_wanted(node: Node, level: int) -> int:
    return node.frobenius if _could_be_lost(node) else children_at(level)


def _could_be_lost(node: Node) -> bool:
    """Whether only finitely many children stand between it and a proof that it is lost."""
    return node.is_closed and node.has_prime_gcd and not node.winners


def _is_nearly_lost(node: Node) -> bool:
    still_open = (child.outcome == "unknown" for _, child in node.children)
    return _could_be_lost(node) and node.has_all_children and sum(still_open) <= _FEW_CHILDREN


def has_all_moves(node: Node) -> bool:
    children = (child.outcome != "unknown" for _, child in node.children)
    return node.is_closed and node.has_all_children and all(children)
