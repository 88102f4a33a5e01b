from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cgtatlas.welter.position import WelterPosition
from tests.svg import drawn_texts
from tests.welter import naive


@pytest.mark.parametrize("coins", range(8))
def test_small_positions_match_the_definition(coins):
    for squares in combinations(range(11), coins):
        position = WelterPosition(squares)
        assert position.grundy == naive.grundy(frozenset(squares))
        assert position.matching == naive.greedy_matching(squares)
        assert position.winning_moves == [
            move for move in naive.moves(squares) if naive.grundy(naive.after(squares, move)) == 0
        ]


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(st.sets(st.integers(0, 2**200) | st.integers(0, 40).map(lambda n: n << 150), max_size=9))
def test_large_positions_are_won_by_a_move_to_zero(squares):
    position = WelterPosition(squares)
    assert position.matching == naive.greedy_matching(squares)
    assert bool(position.winning_moves) == (position.grundy != 0)
    for move in position.winning_moves:
        reached = naive.after(squares, move)
        assert len(reached) == len(squares)
        assert naive.worth(reached, naive.greedy_matching(reached)) == 0


def test_published_examples(cli):
    answer = cli("welter", "{1,2,4,7,9,11}", "--json").json
    assert (answer["grundy"], answer["matching"]) == (9, [[1, 9], [7, 11], [2, 4]])
    # Conway's example, in On Numbers and Games.
    assert cli("welter", "2 3 5 7 11 13 17 19 23", "--json").json["grundy"] == 28
    assert "1 alone" in cli("welter", "1", "2", "4").out


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("1 2 2", "share square '2'"), ("-1 2", "0 or more"), ("0..1000", "at most 1,000 coins")],
)
def test_refusals(cli, typed, cause):
    result = cli("welter", *typed.split())
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert cause in result.err


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("0", "Welter's game: 1 coin with a value of 0"),
        ("1 2 4", "Welter's game: 3 coins with a value of 4"),
        ("10^900 10^901 3", "3 alone"),
    ],
)
def test_figure(cli, tmp_path, typed, text):
    assert text in drawn_texts(cli, tmp_path, "welter", typed)
