"""The outcome and the winning moves of one position."""

from collections.abc import Callable
from dataclasses import replace

from cgtatlas.base.errors import InputError
from cgtatlas.sylver.notation import Typed, read_position
from cgtatlas.sylver.position import Position
from cgtatlas.sylver.solver.budget import (
    BRIEF_SECONDS,
    MEMORY_MB,
    SECONDS,
    Budget,
    OutOfBudgetError,
)
from cgtatlas.sylver.solver.solution import Solution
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
    progress: Callable[[Budget], None] | None = None,
) -> Solution:
    """Solve a position such as `[5, 7]` or `"{5, 7}"`. With `gaps`, the numbers are its gaps.

    The outcome is `unknown` if the budget runs out first. `seconds` defaults to 120, or to 10
    where the gcd is above 1 or the search only has to name a move of a position known to be won.
    """
    start = read_position(position, as_gaps=gaps)
    is_courtesy = start.is_paired and not all_moves
    default_seconds = BRIEF_SECONDS if is_courtesy or start.gcd != 1 else SECONDS
    budget = Budget(memory_mb, default_seconds if seconds is None else seconds, pause=progress)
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
    found: list[int] = []
    search = _search_finite if position.gcd == 1 else _search_unbounded
    limit = None
    try:
        is_complete, remark = search(position, budget, all_moves, found)
    except OutOfBudgetError as error:
        is_complete, remark, limit = False, str(error), error.limit
    if found:
        reason = f"search shows that {position.after(found[0])} is lost for the player to move"
        reason += f"; {remark}" if limit else ""
        solution = Solution(position, "N", "search", reason, tuple(found), is_complete)
    elif is_complete:
        solution = Solution(position, "P", "search", remark, has_all_moves=True)
    elif known:
        solution = replace(known, reason=f"{known.reason}; no move is named, as {remark}")
    else:
        solution = Solution(position, "unknown", "none", remark)
    return replace(solution, limit=limit, states=budget.states)


def _search_finite(
    position: Position, budget: Budget, all_moves: bool, found: list[int]
) -> tuple[bool, str]:
    """Add winning moves to `found`. Returns whether every move was decided, and a remark."""
    from cgtatlas.sylver.solver.finite import FiniteSolver

    for move in FiniteSolver(position, budget).winning_moves(position):
        found.append(move)
        if not all_moves:
            return False, ""
    return True, "search refutes every move"


def _search_unbounded(
    position: Position, budget: Budget, all_moves: bool, found: list[int]
) -> tuple[bool, str]:
    from cgtatlas.sylver.solver.finite import FiniteSolver
    from cgtatlas.sylver.solver.unbounded import UnboundedSolver, is_short, last_move_tried

    is_complete, last = is_short(position), last_move_tried(position)
    try:
        for move, wins in UnboundedSolver(FiniteSolver(position, budget)).moves(position):
            if wins:
                found.append(move)
            if found and (not all_moves or move > last):
                return False, ""
            is_complete &= wins is not None
    except InputError:
        return False, "a move leads to a position that is too large to search"
    if is_complete:
        return True, "the Quiet End Theorem leaves finitely many moves, and search refutes each"
    return False, "there are infinitely many moves, and no theorem or move found settles it"
