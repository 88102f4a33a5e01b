import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cgtatlas.wythoff.position import WythoffPosition
from tests.svg import drawn_texts
from tests.wythoff import naive


def test_small_positions_match_the_definition():
    table = naive.table(45, 45)
    for a, row in enumerate(table):
        for b, value in enumerate(row):
            position = WythoffPosition(a, b)
            assert (position.cold, position.grundy) == (value == 0, value)
            cold = [(x, y) for x, y in naive.options(a, b) if table[x][y] == 0]
            assert position.winning_moves == sorted(cold)


@settings(derandomize=True, deadline=None, max_examples=30, database=None)
@given(st.integers(10**999, 10**1000), st.integers(1, 10**1000))
def test_a_thousand_digit_cold_pair_is_found_from_each_direction(n, extra):
    a, b = naive.cold_pair(n)
    cold = WythoffPosition(b, a)
    assert (cold.pair, cold.winning_moves) == (n, [])
    smaller, larger = cold.numerals[::-1]
    assert larger == smaller + "0"
    assert "11" not in larger
    for position in ((a + extra, b), (a, b + extra), (a + extra, b + extra)):
        moves = WythoffPosition(*position).winning_moves
        assert (a, b) in moves
        assert all(naive.cold_pair(abs(x - y)) == (min(x, y), max(x, y)) for x, y in moves)


@pytest.mark.parametrize("typed", [["4", "9"], ["4,9"], ["(4, 9)"]])
def test_spellings(cli, typed):
    answer = cli("wythoff", *typed, "--json").json
    assert (answer["cold"], answer["grundy"], answer["winning_moves"]) == (False, 8, [[4, 7]])


def test_large_positions_are_exact(cli):
    answer = cli("wythoff", "1618033988749894", "2618033988749894", "--json").json
    assert (answer["cold"], answer["pair"]) == (True, 10**15)
    answer = cli("wythoff", "1,000,000", "16e5", "--json").json
    assert (answer["cold"], answer["grundy"]) == (False, None)
    assert "too large" in cli("wythoff", "10^1000", "10^1000").out


@pytest.mark.parametrize(
    ("typed", "cause"), [("4", "two heaps"), ("1 2 3", "two heaps"), ("-4 9", "0 or more")]
)
def test_refusals(cli, typed, cause):
    result = cli("wythoff", *typed.split())
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert cause in result.err


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("0 0", "(0, 0) is cold"),
        ("4 9", "(4, 9) has 1 winning move"),
        ("10^1000 7", "(10000…00000, 7) has 1 winning move"),
    ],
)
def test_figure(cli, tmp_path, typed, text):
    assert text in drawn_texts(cli, tmp_path, "wythoff", typed)
