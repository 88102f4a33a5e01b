"""A Sylver Coinage position, as rows of numbered squares."""

import textwrap

from cgtatlas.figures import style
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.subjects.sylver.squares import COLUMNS, GAP, NAMED, SUM, WINNER, paint_squares
from cgtatlas.figures.words import counted, listing
from cgtatlas.sylver.number_line import last_shown
from cgtatlas.sylver.solver.solution import Solution

POSITION = Solution
_VERDICT = {"P": "the player to move loses", "N": "the player to move wins"}


def _kind(solution: Solution, number: int) -> str:
    if number in solution.position:
        return NAMED if number in solution.generators else SUM
    return WINNER if number in solution.winning_moves else GAP


def drawing(solution: Solution) -> Drawing:
    position = solution.position
    numbers = range(1, last_shown(position, solution.winning_moves) + 1)
    kinds = [_kind(solution, number) for number in numbers]
    figure = paint_squares(kinds, {position.frobenius or 0: "F"}, headroom=0.35)
    name = textwrap.shorten(str(position), 36, placeholder=" …}")
    verdict = _VERDICT.get(solution.outcome, "the outcome is unknown")
    verdict = "the game is over" if position.is_over else verdict
    is_cut = position.frobenius is None or position.frobenius > numbers[-1]
    figure.suptitle(
        f"{name}: {verdict}" + f" (shown to {numbers[-1]})" * is_cut, size=style.pt(10.5)
    )

    gaps = "infinitely many gaps" if position.genus is None else counted(position.genus, "gap")
    largest = f", the largest (F) being {position.frobenius:,}" if position.genus else ""
    caption = f"{name} has {gaps}{largest}, and {verdict}."
    if solution.winning_moves:
        caption += f" Naming {listing(solution.winning_moves).replace(' and ', ' or ')} wins."
    alt = f"The numbers 1 to {numbers[-1]} as squares, shaded as named, sums or gaps. {caption}"
    return Drawing(figure, caption, alt, {"number": numbers, "kind": kinds}, COLUMNS)
