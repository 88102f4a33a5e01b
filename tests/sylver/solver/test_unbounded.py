"""Positions with gcd above 1."""

from itertools import combinations
from math import gcd

import pytest

from cgtatlas.sylver.position import Position
from cgtatlas.sylver.solver.budget import Budget
from cgtatlas.sylver.solver.solve import solve_sylver, solve_within
from cgtatlas.sylver.solver.unbounded import is_short, last_move_tried
from tests.sylver.solver import naive


@pytest.mark.parametrize(
    ("named", "outcome", "moves"),
    [
        ([], "N", (5,)),
        ([2], "N", (3,)),
        ([3], "N", (2,)),
        ([5], "P", ()),
        ([1_000_003], "P", ()),
        ([25], "N", (5,)),
        ([35], "N", (5, 7)),
        ([14, 21], "N", (7,)),
        ([4, 6], "P", ()),
        ([6, 9], "P", ()),
        ([4], "N", (6,)),
        ([9], "N", (6,)),
        ([6, 8], "N", (4,)),
        ([16], "unknown", ()),
        ([18], "unknown", ()),
        ([2**39], "unknown", ()),
    ],
)
def test_outcomes(named, outcome, moves):
    solution = solve_sylver(named)
    assert (solution.outcome, solution.winning_moves) == (outcome, moves)
    assert solution.genus is None


def test_a_lost_position_that_no_theorem_here_covers_stays_unknown():
    solution = solve_within(Position.of([8, 10, 22]), Budget(50, max_steps=10**6), False)
    assert (solution.outcome, solution.limit) == ("unknown", "steps")


def test_a_found_move_wins():
    checked = 0
    for halves in combinations(range(4, 9), 3):
        position = Position.of([2 * half for half in halves])
        solution = solve_within(position, Budget(50, max_steps=3 * 10**6), False)
        for move in solution.winning_moves:
            if gcd(position.gcd, move) == 1:
                assert naive.is_lost(naive.gaps_of([*position.generators, move]))
                checked += 1
    assert checked >= 3


@pytest.mark.parametrize("named", [(4, 6), (6, 9), (8, 14), (12, 15), (8, 10, 12)])
def test_the_moves_left_out_of_a_short_position_are_paired(named):
    position = Position.of(named)
    assert is_short(position)
    last = last_move_tried(position)
    later = [move for move in range(last + 1, last + 40) if move not in position]
    assert later
    assert all(position.after(move).is_paired for move in later)
