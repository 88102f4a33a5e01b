import os
import subprocess
import sys
from itertools import product
from math import gcd
from unittest.mock import Mock

import numpy as np
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from cgtatlas.kernels.compile_watch import compile_watcher
from cgtatlas.sylver.position import Position
from cgtatlas.sylver.solver import searcher
from cgtatlas.sylver.solver.budget import Budget
from cgtatlas.sylver.solver.finite import FiniteSolver, apery_sets
from cgtatlas.sylver.solver.solve import solve_sylver, solve_within
from tests.sylver.solver import naive

# Outcomes as published in the GitHub repositories rudi-cilibrasi/sylver-coinage,
# Invisibility17/sylver-coinage and HooveSec/sylver-coinage. Winning moves by plain minimax.
PUBLISHED = {
    (6, 7, 22): [16, 17],
    (13, 14, 15, 16): [33, 35, 36, 37],
    (14, 15, 16): [6, 7, 25],
    (11, 15): [102],
    (11, 16): [57, 58],
    (4, 55, 137): [],
    (5, 36, 109): [],
    (13, 16, 140): [],
    (16, 23, 36): [],
    (12, 16, 20, 22, 26, 30, 183): [],
    (14, 22, 24, 32, 34, 40, 251): [25],
}


def test_every_position_to_genus_11():
    for gaps in naive.semigroups(11):
        solution = solve_sylver(gaps, gaps=True, all_moves=True)
        winners = naive.winning_moves(gaps)
        assert (list(solution.winning_moves), solution.has_all_moves) == (winners, True)
        assert solution.outcome == ("N" if winners else "P")


@pytest.mark.parametrize("named", PUBLISHED)
def test_published_positions(named):
    solution = solve_sylver(named, all_moves=True)
    assert list(solution.winning_moves) == PUBLISHED[named]
    assert solution.outcome == ("N" if PUBLISHED[named] else "P")


@settings(max_examples=60)
@given(
    st.lists(st.integers(4, 13), min_size=3, max_size=5, unique=True),
    st.integers(1, 12),
    st.sampled_from([np.uint8, np.uint16]),
)
def test_any_member_serves_as_modulus_in_any_lane(named, multiple, lane):
    assume(gcd(*named) == 1)
    modulus, gaps = multiple * named[0], naive.gaps_of(named)
    sets = apery_sets(named, [0], modulus)
    (move,) = searcher.Searcher(modulus, np.dtype(lane), Budget(8)).solve(sets, names_move=True)
    assert move in (naive.winning_moves(gaps) or [0])


@given(st.lists(st.integers(4, 40), min_size=1, max_size=4), st.integers(1, 3))
@example([16, 40, 94], 1)
def test_apery_sets_have_the_least_member_of_each_class(named, multiple):
    modulus = multiple * named[0]
    moves = [move for move in (19, 21, 41) if gcd(*named, move) == 1]
    for move, found in zip(moves, apery_sets(named, moves, modulus), strict=True):
        members = naive.sums([*named, move], 41 * modulus + 94)
        assert list(found) == [min(n for n in members if n % modulus == r) for r in range(modulus)]


def test_far_moves_change_no_outcome():
    """One table serves them all, so each even part's odd moves are known from other positions."""
    finite = FiniteSolver(8, Budget(8))
    for evens, odd in product([(8, 10, 22), (8, 10, 12), (8, 12, 14, 18), (8, 14)], (41, 33, 17)):
        for step in (2, 4, 6):
            position = Position.of([*evens, odd, odd + step])
            winners = naive.winning_moves(naive.gaps_of(position.generators))
            assert finite.winning_move(position) in (winners or [0])


@pytest.mark.parametrize("threads", [2, 5])
def test_threads_find_the_same_moves(threads, monkeypatch):
    monkeypatch.setattr(searcher, "SOLO_STEPS", 10)
    for named, moves in PUBLISHED.items():
        assert list(solve_sylver(named, all_moves=True, threads=threads).winning_moves) == moves


def test_what_threads_store_as_lost_is_lost(monkeypatch):
    monkeypatch.setattr(searcher, "SOLO_STEPS", 10)
    shared, alone = (FiniteSolver(16, Budget(100, threads=threads)) for threads in (4, 1))
    assert shared.winning_move(Position.of([13, 16, 140])) == 0
    (table,) = (held.lost for held in shared.searchers.values())
    counts = np.concatenate(list(table.pieces())).view(np.uint8).reshape(-1, 16)
    sets = 16 * counts.astype(np.int64) + np.arange(16)
    sets[:, 0] = 0
    assert len(sets) > 5000 and set(alone.solve(sets)) == {0}


def test_counts_and_moves_past_one_byte():
    """The pairs (4k + 1, 4k + 3) answer each other in {4, 6}, and so below any such pair."""
    for k in (63, 64, 253, 254, 255, 256):
        assert solve_sylver([4, 6, 4 * k + 1, 4 * k + 3]).outcome == "P"
        assert solve_sylver([4, 6, 4 * k + 1], all_moves=True).winning_moves == (4 * k + 3,)


def test_short_slices_and_a_small_stack_change_nothing(monkeypatch):
    whole = solve_sylver([11, 16], all_moves=True)
    monkeypatch.setattr(searcher, "SLICE_STEPS", 50)
    monkeypatch.setattr(searcher, "_FIRST_WORDS", 32)
    assert solve_sylver([11, 16], all_moves=True) == whole


def test_only_lost_positions_need_memory():
    solution = solve_sylver([16, 23, 36], memory_mb=8)
    assert solution.outcome == "P"
    assert solution.states * 16 > 2 * 8 * 2**20


@pytest.mark.parametrize(
    ("limit", "budget"),
    [
        ("time", {"memory_mb": 100, "seconds": 0.05}),
        ("memory", {"memory_mb": 8}),
        ("steps", {"memory_mb": 100, "max_steps": 10**5}),
    ],
)
def test_a_spent_budget_is_unknown(limit, budget):
    solution = solve_within(Position.of([16, 21, 156]), Budget(**budget), all_moves=False)
    assert (solution.outcome, solution.limit, solution.has_all_moves) == ("unknown", limit, False)
    assert "ran out" in solution.reason
    assert 3 <= solution.ruled_out.coprime_up_to < 300


def test_compiling_is_not_charged_to_the_time_budget(monkeypatch):
    now = [1.0]
    monkeypatch.setattr("cgtatlas.clock.time", Mock(monotonic=lambda: now[0]))
    budget = Budget(8, seconds=5)
    with budget.clock.watching(), compile_watcher.get().preparing():
        with compile_watcher.get().preparing():
            now[0] += 100
        now[0] += 100
    now[0] += 4
    assert budget.clock.seconds() == 4


def test_a_spent_budget_keeps_what_is_known():
    solution = solve_within(Position.of([16, 21]), Budget(8, max_steps=10**4), all_moves=True)
    assert (solution.outcome, solution.basis, solution.winning_moves) == ("N", "theorem", ())


def test_the_kernels_give_the_same_as_plain_python():
    script = (
        "from cgtatlas.sylver.solver.solve import solve_sylver as s; "
        "print(s([9, 10, 12], all_moves=True).winning_moves, s([8, 10, 22]).method)"
    )
    result = subprocess.run(
        [sys.executable, "-c", script],
        env={**os.environ, "NUMBA_DISABLE_JIT": "1"},
        capture_output=True,
        text=True,
    )
    assert result.stdout == "(11, 13, 14, 17) periodicity\n", result.stderr
