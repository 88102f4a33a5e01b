"""The outcome and the winning moves of one position."""

from collections.abc import Callable
from dataclasses import replace

from cgtatlas.sylver.notation import Typed, read_position
from cgtatlas.sylver.position import Position
from cgtatlas.sylver.solver.budget import (
    BRIEF_SECONDS,
    MEMORY_MB,
    SECONDS,
    Budget,
    OutOfBudgetError,
)
from cgtatlas.sylver.solver.solution import RuledOut, Solution
from cgtatlas.sylver.solver.theorems import settle

# Above this genus, a position that a theorem settles is searched only on request.
COURTESY_GENUS = 1_000


def solve_sylver(
    position: Typed,
    *,
    all_moves: bool = False,
    gaps: bool = False,
    seconds: float | None = None,
    memory_mb: int = MEMORY_MB,
    threads: int = 1,
    progress: Callable[[Budget], None] | None = None,
) -> Solution:
    """Solve a position such as `[5, 7]` or `"{5, 7}"`. With `gaps`, the numbers are its gaps.

    The outcome is `unknown` if the budget runs out first. `seconds` defaults to 120, or to 10
    for a single number, or if the search only has to name a move of a position known to be won.
    """
    start = read_position(position, as_gaps=gaps)
    is_courtesy = start.is_paired and not all_moves
    default_seconds = BRIEF_SECONDS if is_courtesy or len(start.generators) == 1 else SECONDS
    allowed = default_seconds if seconds is None else seconds
    budget = Budget(memory_mb, allowed, pause=progress, threads=threads)
    if is_courtesy and seconds is None and (known := too_large_to_search(start)):
        return known
    return solve_within(start, budget.within_job(), all_moves)


def too_large_to_search(position: Position) -> Solution | None:
    """The theorem's answer for a large paired position."""
    is_large = position.is_paired and position.scaled_genus > COURTESY_GENUS
    return settle(position) if is_large else None


def solve_within(position: Position, budget: Budget, all_moves: bool) -> Solution:
    known = settle(position)
    if known and (known.has_all_moves or known.winning_moves):
        return known
    with budget.clock.watching():
        if position.gcd == 1:
            solution = _search_finite(position, budget, all_moves)
        else:
            from cgtatlas.sylver.unbounded.decide import decide

            solution = decide(position, budget, all_moves)
    if known and solution.outcome == "unknown":
        reason = f"{known.reason}; no move is named, as {solution.reason}"
        solution = replace(known, reason=reason, limit=solution.limit)
    return replace(solution, states=budget.states)


def _search_finite(position: Position, budget: Budget, all_moves: bool) -> Solution:
    from cgtatlas.sylver.solver.finite import FiniteSolver

    found: list[int] = []
    reach, limit, remark = 3, None, ""
    try:
        for reach, wins in FiniteSolver(position.generators[0], budget).moves(position):
            found += [reach] * wins
            if found and not all_moves:
                break
    except OutOfBudgetError as error:
        limit, remark = error.limit, str(error)
    if found:
        reason = f"search shows that {position.after(found[0])} is lost for the player to move"
        reason += f"; {remark}" if limit else ""
        has_all_moves = all_moves and not limit
        return Solution(
            position, "N", "search", reason, tuple(found), has_all_moves, limit, method="search"
        )
    if limit:
        return Solution(position, "unknown", "none", remark, limit=limit, ruled_out=RuledOut(reach))
    reason = "search refutes every move"
    return Solution(position, "P", "search", reason, has_all_moves=True, method="search")
