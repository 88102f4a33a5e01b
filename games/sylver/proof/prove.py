"""A proof of one position's outcome."""

from collections.abc import Callable
from typing import Any

from cgtatlas.base.errors import AtlasError, InputError
from cgtatlas.sylver.notation import Typed
from cgtatlas.sylver.position import Position
from cgtatlas.sylver.solver.budget import MEMORY_MB, SECONDS, Budget, OutOfBudgetError
from cgtatlas.sylver.solver.solution import Solution
from cgtatlas.sylver.solver.solve import solve_sylver

FORMAT = "cgtatlas-sylver-proof"
SECTIONS = ("lost", "odd_moves", "sweeps")
MAX_FROBENIUS = 50_000_000


def prove_sylver(
    position: Typed,
    *,
    gaps: bool = False,
    seconds: float | None = None,
    memory_mb: int = MEMORY_MB,
    threads: int = 1,
    progress: Callable[[Budget], None] | None = None,
) -> dict[str, Any]:
    """A proof of the outcome, as JSON data. Raises `AtlasError` if none is found.

    The budget holds once for solving the position, and once more for writing the proof.
    """
    solution = solve_sylver(
        position,
        gaps=gaps,
        seconds=seconds,
        memory_mb=memory_mb,
        threads=threads,
        progress=progress,
    )
    budget = Budget(memory_mb, seconds or SECONDS, pause=progress, threads=threads)
    return proof_of(solution, budget.within_job())


def proof_of(solution: Solution, budget: Budget) -> dict[str, Any]:
    """Version 1 for a position with gcd 1, and version 2 for any other."""
    start = solution.position
    if start.is_over:
        raise InputError("the game is over, so there is nothing to prove")
    if solution.outcome == "unknown":
        raise AtlasError(f"no proof for {start}: {solution.reason}")
    move = solution.winning_moves[0] if solution.winning_moves else None
    root = start if move is None else start.after(move)
    if (root.frobenius or 0) > MAX_FROBENIUS:
        raise InputError(f"a proof takes a Frobenius number of at most {MAX_FROBENIUS:,}")
    try:
        with budget.clock.watching():
            sections = _sections(solution, move, root, budget)
    except OutOfBudgetError as error:
        raise AtlasError(f"{start} is {solution.outcome}, but for its proof {error}") from None
    return {
        "format": FORMAT,
        "version": 1 if start.gcd == 1 else 2,
        "generators": list(start.generators),
        "outcome": solution.outcome,
        "move": move,
        **sections,
    }


def _sections(
    solution: Solution, move: int | None, root: Position, budget: Budget
) -> dict[str, Any]:
    """The claims that show `root` to be lost."""
    if solution.gcd == 1 and solution.outcome == "N" and not move:
        return {"lost": []}
    if solution.gcd == 1:
        from cgtatlas.sylver.proof.finite import finite_proof

        return {"lost": finite_proof(root, budget)}
    if solution.method == "theorem":
        return {"lost": [{"generators": list(root.generators), "method": "prime"}]}
    from cgtatlas.sylver.proof.unbounded import UnboundedProof

    return UnboundedProof(solution.position, budget).sections(move)
