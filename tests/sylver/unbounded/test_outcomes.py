from math import gcd

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from cgtatlas import check_proof, prove_sylver, solve_sylver
from cgtatlas.sylver.position import Position
from cgtatlas.sylver.solver.budget import Budget
from cgtatlas.sylver.solver.solve import solve_within
from cgtatlas.sylver.unbounded import ledger
from cgtatlas.sylver.unbounded.node import Node
from tests.sylver.solver import naive
from tests.sylver.unbounded.published import QUICK


def solved(named, million_steps=500, all_moves=False, **budget):
    budget = {"memory_mb": 500, "max_steps": million_steps * 10**6} | budget
    return solve_within(Position.of(named), Budget(**budget), all_moves)


@pytest.mark.parametrize("named", QUICK, ids=str)
def test_published_outcomes(named):
    solution, move = solved(named), QUICK[named]
    assert solution.outcome == ("N" if move else "P")
    if move and solution.winning_moves != (move,):
        assert solved([*named, move]).outcome == "P"


@pytest.mark.parametrize(
    ("named", "outcome", "moves", "method"),
    [
        ([], "N", (5,), "theorem"),
        ([2], "N", (3,), "rules"),
        ([3], "N", (2,), "rules"),
        ([1_000_003], "P", (), "theorem"),
        ([35], "N", (5, 7), "theorem"),
        ([4], "N", (6,), "quiet-end"),
        ([6, 9], "P", (), "quiet-end"),
        ([8, 12], "P", (), "pairing"),
        ([12], "N", (8,), "pairing"),
        ([8, 10, 22], "P", (), "periodicity"),
        ([8, 30, 34], "N", (49337,), "periodicity"),
        ([10, 16, 24, 28], "N", (5,), "search"),
        ([4, 2 * 10**9 + 2], "N", (6,), "quiet-end"),
        ([8, 12, 8 * 10**9 + 2, 8 * 10**9 + 6], "P", (), "pairing"),
    ],
)
def test_each_answer_names_its_method(named, outcome, moves, method):
    solution = solve_sylver(named)
    assert (solution.outcome, solution.winning_moves, solution.method) == (outcome, moves, method)
    assert solution.genus is solution.ruled_out is None


def test_the_pairing_theorem_agrees_with_periodicity(monkeypatch):
    family = [
        (8, 12, 8 * a + 2, 8 * b + 6) for a in range(1, 5) for b in range(max(1, a - 1), a + 2)
    ]
    cited = {named: ledger.is_lost_by_pairing(Position.of(named).generators) for named in family}
    monkeypatch.setattr(ledger, "is_lost_by_pairing", lambda generators: False)
    for named, is_lost in cited.items():
        assert is_lost == (named[3] == named[2] + 4) == (solved(named).outcome == "P")
    assert solved([8]).winning_moves == (14,)


@pytest.mark.parametrize(("divisor", "genus"), [(2, 7), (3, 4)])
def test_every_small_position_has_a_proof_that_the_checker_accepts(divisor, genus):
    decided = 0
    for gaps in naive.semigroups(genus):
        named = [divisor * number for number in naive.generators_of(gaps)]
        outcome = solved(named, 5).outcome
        assert outcome != "unknown" or divisor == 3
        if outcome != "unknown":
            assert check_proof(prove_sylver(named)) == outcome
            decided += 1
    assert decided > 3 * genus


def test_all_the_odd_winners_are_those_of_minimax():
    for gaps in naive.semigroups(4):
        named = [2 * number for number in naive.generators_of(gaps)]
        solution = solved(named, all_moves=True)
        assert solution.has_all_moves
        for move in range(3, 26, 2):
            assert (move in solution.winning_moves) == naive.is_lost(naive.gaps_of([*named, move]))


def test_all_moves_finds_a_winner_far_past_the_first():
    solution = solved([6, 44, 82], 3000, all_moves=True)
    assert (solution.winning_moves, solution.has_all_moves) == ((4, 5993171), True)


def test_a_list_of_moves_that_cannot_be_completed_ends_by_itself():
    solution = solved([6], 3000, all_moves=True)
    assert (solution.winning_moves, solution.has_all_moves, solution.limit) == ((4, 9), False, None)


def test_a_spent_budget_says_what_is_ruled_out():
    solution = solved([16, 20, 34, 58], 3)
    assert (solution.outcome, solution.limit, solution.method) == ("unknown", "steps", "none")
    assert 20 < solution.ruled_out.coprime_up_to < 291
    assert {2, 4, 6} <= set(solution.ruled_out.others)
    opening = solved([16], 3).ruled_out
    assert opening.coprime_up_to is None and not opening.is_whole
    assert {4, 8, 10, 12, 14} <= set(opening.others) and 40 in opening.open


@pytest.mark.parametrize("named", [[18], [2**39], [2 * 10**6, 2 * 10**6 + 2], [36, 10**9 + 2]])
def test_an_open_position_stays_unknown(named):
    assert solved(named, 2).outcome == "unknown"


def test_a_full_table_is_emptied_for_the_next_question(monkeypatch):
    monkeypatch.setattr(Budget, "memory_bytes", 2**19)
    assert solved([16, 20, 22, 24, 26, 28, 30]).outcome == solved([12, 22, 30]).outcome == "P"
    too_large = solved([16, 20, 34, 58], 50)
    assert (too_large.outcome, too_large.limit) == ("unknown", "memory")


def test_threads_give_the_same_outcome():
    assert solved([16, 20, 34, 58], threads=3).winning_moves == (291,)


@settings(max_examples=60)
@given(
    st.lists(st.integers(2, 14), min_size=1, max_size=4), st.sampled_from([2, 3, 4, 6]), st.data()
)
def test_a_child_is_what_the_rules_say(halves, factor, data):
    named = [factor * number for number in halves]
    node = Node.of(Position.of(named))
    legal = set(range(2, 60)) - naive.sums(named, 60)
    assert {move for move in range(2, 60) if node.is_move(move)} == legal
    moves = sorted(move for move in legal if gcd(move, node.gcd) > 1)
    assume(moves)
    move = data.draw(st.sampled_from(moves))
    child = node.after(move)
    scaled = [number // child.gcd for number in [*named, move]]
    gaps = naive.gaps_of(scaled)
    assert [number // child.gcd for number in child.generators] == naive.generators_of(gaps)
    assert child.frobenius == max(gaps, default=-1)
    assert child.is_symmetric == all(child.frobenius - gap not in gaps for gap in gaps)


@pytest.mark.parametrize("named", [(4, 6), (6, 9), (8, 14), (12, 15), (8, 10, 12), (12, 16)])
def test_the_moves_that_quiet_end_leaves_out_are_paired(named):
    node = Node.of(Position.of(named))
    left_out = {move for move in range(4, 40) if gcd(move, node.gcd) == 1}
    left_out -= set(node.coprime_moves(None))
    assert len(left_out) > 5
    for move in left_out:
        gaps = naive.gaps_of([*named, move])
        assert 2 * len(gaps) == max(gaps) + 1
