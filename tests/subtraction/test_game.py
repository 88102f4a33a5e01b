import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cgtatlas.base.errors import InputError
from cgtatlas.subtraction.game import SubtractionGame
from cgtatlas.subtraction.solving import solve_all
from tests.subtraction import naive

sets = st.sets(st.integers(1, 11), min_size=1).map(lambda moves: tuple(sorted(moves)))
quick = settings(derandomize=True, deadline=None, max_examples=60, database=None)


@quick
@given(sets)
def test_a_game_matches_the_definition(moves):
    game = SubtractionGame(moves)
    assert game.values(600) == naive.values(moves, 600)
    assert (game.preperiod, game.period) == naive.period(moves)
    assert game.description == naive.description(moves)


@quick
@given(sets)
def test_the_proof_needs_exactly_the_heaps_it_reports(moves):
    game = SubtractionGame(moves)
    assert SubtractionGame(moves, heaps=game.heaps).period == game.period
    short = SubtractionGame(moves, heaps=game.heaps - 1)
    assert (short.status, short.period, short.description) == ("open", None, None)


@quick
@given(sets, st.lists(st.integers(0, 14), min_size=1, max_size=3))
def test_winning_moves_are_those_that_leave_a_lost_position(moves, heaps):
    expected = {
        (heap, heap - move)
        for index, heap in enumerate(heaps)
        for move in moves
        if move <= heap and naive.is_lost(moves, (*heaps[:index], heap - move, *heaps[index + 1 :]))
    }
    assert sorted(SubtractionGame(moves).winning_moves(*heaps)) == sorted(expected)


def test_values_may_pass_a_word_and_a_byte():
    game = SubtractionGame("1..511")
    assert (game.period, game.description, game.grundy(10**30 - 1)) == (512, "literal_mask", 511)


def test_a_long_run_of_zeros_is_no_period():
    game = SubtractionGame([10**6])
    assert (game.preperiod, game.period) == (0, 2 * 10**6)


def test_an_unproved_value_is_refused():
    with pytest.raises(InputError, match="value of heap '50' is unknown"):
        SubtractionGame([1, 4, 10], heaps=30).grundy(50)


def test_quick_slow_and_open_games_keep_their_places_in_a_batch():
    games = [(1, 2), (3, 3000), (2, 5), (7, 90_000), (1, 2500), (1, 4)]
    solved = solve_all(np.array(games, np.int32), 20_000, lambda: None)
    alone = [SubtractionGame(moves, heaps=20_000) for moves in games]
    assert solved.periods.tolist() == [game.period or 0 for game in alone]
    assert [game.status for game in alone].count("open") == 1
    assert solved.max_values.tolist() == [game.max_value for game in alone]
    assert solved.values.tolist() == [
        value
        for game in alone
        if game.period
        for value in naive.values(game.moves, game.preperiod + game.period)
    ]
