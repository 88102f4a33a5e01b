"""One position of a user's list, to one row."""

from cgtatlas.schemas.sylver.solver import SYLVER_SOLUTIONS
from cgtatlas.shard import ShardContext, ShardResult
from cgtatlas.sylver.position import Position, spaced
from cgtatlas.sylver.solver.budget import Budget
from cgtatlas.sylver.solver.solve import solve_within, too_large_to_search


def solve_position(
    context: ShardContext, generators: list[int], all_moves: bool, steps: int, memory_mb: int
) -> ShardResult:
    position = Position(tuple(generators))
    budget = Budget(memory_mb, max_steps=steps, pause=lambda _: context.pause())
    solution = too_large_to_search(position) or solve_within(position, budget, all_moves)
    fields = solution.as_json() | {"generators": spaced(generators)}
    if (solution.frobenius or 0) >= 2**63:
        fields |= {"genus": None, "frobenius": None}
    row = {column.name: fields[column.name] for column in SYLVER_SOLUTIONS.columns}
    # With gcd above 1 the list of moves may never be whole, so the outcome is enough.
    is_done = position.gcd != 1 and solution.outcome != "unknown"
    return ShardResult(
        {SYLVER_SOLUTIONS: SYLVER_SOLUTIONS.from_rows([row])},
        facts={"limit": None if is_done else solution.limit},
    )
