"""Writes a proof over survivors, in the form that `checker.py` reads."""

from collections.abc import Callable, Iterator
from typing import Any

from cgtatlas.base.errors import AtlasError, InputError
from cgtatlas.sylver.gap_bits import after, gap_bits, members
from cgtatlas.sylver.notation import Typed
from cgtatlas.sylver.position import Position
from cgtatlas.sylver.solver.budget import MEMORY_MB, SECONDS, Budget, OutOfBudgetError
from cgtatlas.sylver.solver.solution import Solution
from cgtatlas.sylver.solver.solve import solve_sylver

FORMAT, VERSION = "cgtatlas-sylver-proof", 1
MAX_FROBENIUS = 50_000_000
_BYTES_PER_REPLY = 200
_ONLY_ONE = 0b10


def prove_sylver(
    position: Typed,
    *,
    gaps: bool = False,
    seconds: float | None = None,
    memory_mb: int = MEMORY_MB,
    progress: Callable[[Budget], None] | None = None,
) -> dict[str, Any]:
    """A proof of the outcome, as JSON data. Raises `AtlasError` if none is found.

    The budget holds once for solving the position, and once more for writing the proof.
    """
    solution = solve_sylver(
        position, gaps=gaps, seconds=seconds, memory_mb=memory_mb, progress=progress
    )
    return proof_of(solution, Budget(memory_mb, seconds or SECONDS, pause=progress).within_job())


def proof_of(solution: Solution, budget: Budget) -> dict[str, Any]:
    start = solution.position
    if start.is_over:
        raise InputError("the game is over, so there is nothing to prove")
    if solution.outcome == "unknown":
        raise AtlasError(f"no proof for {start}: {solution.reason}")
    move = solution.winning_moves[0] if solution.winning_moves else None
    root = start if move is None else start.after(move)
    if root.frobenius is None:
        raise AtlasError(
            f"{start} is {solution.outcome}, but a proof over survivors cannot list the "
            f"infinitely many moves of {root}"
        )
    if root.frobenius > MAX_FROBENIUS:
        raise InputError(f"a proof takes a Frobenius number of at most {MAX_FROBENIUS:,}")
    lost: list[dict[str, Any]] = []
    if solution.outcome == "P" or move:
        try:
            lost = list(_lost_positions(root, budget))
        except OutOfBudgetError as error:
            raise AtlasError(f"{start} is {solution.outcome}, but for its proof {error}") from None
    return {
        "format": FORMAT,
        "version": VERSION,
        "generators": list(start.generators),
        "outcome": solution.outcome,
        "move": move,
        "lost": lost,
    }


def _lost_positions(root: Position, budget: Budget) -> Iterator[dict[str, Any]]:
    """The lost `root`, and every lost position that the replies to its survivors reach."""
    winning_move = _oracle(root, budget)
    first = gap_bits(root)
    waiting, seen, written = [(first, root.generators)], {first}, 0
    while waiting:
        budget.check()
        gaps, generators = waiting.pop()
        replies = []
        for move in members(gaps & ~_ONLY_ONE):
            child = after(gaps, move)
            if child != _ONLY_ONE and 2 * child.bit_count() <= child.bit_length() + 1:
                continue
            reply = winning_move(child)
            replies.append([move, reply])
            if (reached := after(child, reply)) not in seen:
                seen.add(reached)
                waiting.append((reached, _minimal(reached, {*generators, move, reply})))
        written += len(replies)
        if written * _BYTES_PER_REPLY > budget.memory_bytes:
            raise budget.out_of_memory()
        yield {"generators": list(generators), "replies": replies}


def _oracle(root: Position, budget: Budget) -> Callable[[int], int]:
    from cgtatlas.sylver.solver.finite import FiniteSolver

    if root.generators == (2, 3):
        return lambda gaps: 0
    modulus = root.generators[0]
    searcher = FiniteSolver(root, budget).searcher_for(root)
    multiples = sum(1 << number for number in range(0, root.scaled_frobenius + 1, modulus))
    classes = [multiples << residue for residue in range(modulus)]

    def winning_move(gaps: int) -> int:
        if gaps & 0b1100 != 0b1100:
            return 2 if gaps & 0b100 else 3
        return searcher.winning_move([(gaps & bits).bit_count() for bits in classes])

    return winning_move


def _minimal(gaps: int, numbers: set[int]) -> tuple[int, ...]:
    """Those of a generating set that are no generator plus a member."""
    kept: list[int] = []
    for number in sorted(numbers):
        if all(gaps >> (number - smaller) & 1 for smaller in kept):
            kept.append(number)
    return tuple(kept)
