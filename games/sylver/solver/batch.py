"""The outcomes of many finite positions, each within a budget of its own."""

from collections.abc import Callable, Iterable, Iterator

from cgtatlas.sylver.position import Position
from cgtatlas.sylver.solver.budget import MEMORY_MB, Budget, OutOfBudgetError
from cgtatlas.sylver.solver.finite import FiniteSolver


def winning_moves(
    positions: Iterable[Position], steps: int, pause: Callable[[], None]
) -> Iterator[tuple[Position, int | None]]:
    """Each with a winning move, 0 if it is lost, or None if its budget ran out.

    Positions of one multiplicity share many descendants, and so are solved on one table.
    """
    solver, multiplicity = None, 0
    for position in sorted(positions, key=lambda position: position.generators):
        if position.generators[0] != multiplicity:
            solver, multiplicity = None, position.generators[0]
        while True:
            is_shared = solver is not None
            if solver is None:
                budget = Budget(MEMORY_MB, pause=lambda budget: pause()).within_job()
                solver = FiniteSolver(multiplicity, budget)
            solver.budget.max_steps = solver.budget.steps + steps
            try:
                yield position, solver.winning_move(position)
            except OutOfBudgetError as error:
                solver = None
                # Earlier positions may have filled the table.
                if is_shared and error.limit == "memory":
                    continue
                yield position, None
            break
