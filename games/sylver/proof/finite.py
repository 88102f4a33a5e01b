"""The part of a proof that lists lost positions with gcd 1, each with its replies."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from cgtatlas.kernels.sylver.solver.search import PAIRED
from cgtatlas.sylver.gap_bits import after, gap_bits, members
from cgtatlas.sylver.position import Position
from cgtatlas.sylver.solver.budget import Budget
from cgtatlas.sylver.solver.finite import FiniteSolver

Entry = dict[str, Any]

_BYTES_PER_REPLY = 200


def finite_proof(root: Position, budget: Budget) -> list[Entry]:
    proof = FiniteProof(FiniteSolver(root.generators[0], budget), has_far_moves=False)
    proof.claim(root)
    proof.finish()
    return proof.lost


class FiniteProof:
    def __init__(self, finite: FiniteSolver, *, has_far_moves: bool) -> None:
        """With `has_far_moves`, those are answered once for each even part, in `odd_moves`."""
        self._finite, self._has_far_moves = finite, has_far_moves
        self.lost: list[Entry] = []
        self.odd_moves: dict[tuple[int, ...], Entry] = {}
        self._even_parts: dict[str, tuple[int, ...]] = {}
        self._waiting: list[tuple[int, tuple[int, ...]]] = []
        self._seen: set[int] = set()
        self.nbytes = 0
        finite.budget.holders.add(self)

    def claim(self, position: Position) -> None:
        """That this position is lost."""
        self._claim(gap_bits(position), position.generators)

    def _claim(self, gaps: int, named: Iterable[int]) -> None:
        if gaps not in self._seen:
            self._seen.add(gaps)
            self._waiting.append((gaps, _minimal(gaps, named)))

    def finish(self) -> None:
        """List the claimed positions, and every lost position that their replies reach."""
        while self._waiting:
            gaps, generators = self._waiting.pop()
            far = self._answer_far_moves(gaps) if self._has_far_moves else 0
            moves = [move for move in members(gaps)[1:] if move > far or move % 2 == 0]
            replies = list(self._replies(generators, moves))
            for move, reply in replies:
                self._claim(after(after(gaps, move), reply), (*generators, move, reply))
            self.lost.append({"generators": list(generators), "replies": replies})

    def answer(self, position: Position, moves: Sequence[int]) -> list[list[int]]:
        """Replies to some rising moves that are prime to the gcd of a position."""
        replies = list(self._replies(position.generators, moves))
        for pair in replies:
            self.claim(Position.of([*position.generators, *pair]))
        return replies

    def answer_odd_moves(self, evens: tuple[int, ...], last: int) -> Entry:
        """The entry of a position with gcd 2, taken on to that move."""
        entry = self.odd_moves.setdefault(
            evens, {"generators": list(evens), "up_to": 1, "replies": []}
        )
        if last > entry["up_to"]:
            entry["replies"] += self.answer(Position(evens), range(entry["up_to"] + 2, last + 1, 2))
            entry["up_to"] = last
        return entry

    def _answer_far_moves(self, gaps: int) -> int:
        """Returns the last of them, or 0."""
        digits = f"{gaps:b}"[::-1] + "00"
        evens = digits[::2].rstrip("0")
        far = 2 * digits[1::2].index("0") + 1 - 2 * len(evens)
        if far <= 3 or not evens:
            return 0
        if evens not in self._even_parts:
            halved = Position.from_gaps(members(int(evens[::-1], 2))).generators
            self._even_parts[evens] = tuple(2 * number for number in halved)
        self.answer_odd_moves(self._even_parts[evens], far)
        return far

    def _replies(self, named: Sequence[int], moves: Sequence[int]) -> Iterator[list[int]]:
        """A pair for each move that is not struck."""
        budget, done = self._finite.budget, 0
        while done < len(moves):
            if moves[done] <= 3:
                answers = [_reply_to_small(named, moves[done])]
            else:
                answers = self._finite.replies(named, moves[done:])
            pairs = zip(moves[done:], answers, strict=False)
            yield from ([move, reply] for move, reply in pairs if reply != PAIRED)
            done += len(answers)
        self.nbytes += _BYTES_PER_REPLY * (len(moves) + 1)
        if budget.free_bytes() < 0:
            raise budget.out_of_memory()


def _reply_to_small(named: Sequence[int], move: int) -> int:
    """2 and 3 answer each other, unless the position is paired.

    Naming 2 always leaves a symmetric one. Naming 3 leaves {3, a, b}, which is paired if b is a
    sum of 3 and a, or is 2a − 3.
    """
    least = (min((n for n in named if n % 3 == r), default=math.inf) for r in (1, 2))
    low, high = sorted(least)
    return PAIRED if move == 2 or high >= 2 * low - 3 else 2


def _minimal(gaps: int, numbers: Iterable[int]) -> tuple[int, ...]:
    """Those of a generating set that are no generator plus a member."""
    kept: list[int] = []
    for number in sorted(numbers):
        if all(gaps >> (number - smaller) & 1 for smaller in kept):
            kept.append(number)
    return tuple(kept)
