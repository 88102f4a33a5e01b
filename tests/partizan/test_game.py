import copy
import pickle
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cgtatlas.base.errors import InputError
from cgtatlas.partizan.game import Game
from tests.partizan import naive
from tests.partizan.strategies import all_small_forms, forms


def of(form):
    return Game(naive.braces(form))


@settings(max_examples=150)
@given(forms)
def test_one_game_against_the_definitions(form):
    game, simplest = of(form), naive.canonical(form)
    assert naive.read(str(game)) == simplest
    assert naive.read(str(-game)) == naive.negative(simplest)
    assert (game.birthday, game.outcome) == (naive.birthday(simplest), naive.outcome(form))
    assert (game.left_stop, game.right_stop) == naive.walls(simplest, Fraction(0))[:2]
    assert (game.mean, game.temperature) == naive.walls(simplest, Fraction(4))[1:]
    assert game.is_number == (naive.as_number(simplest) is not None)
    assert game.richman == naive.richman(simplest)
    left, right = naive.best_shares(simplest)
    assert game.first_bid == Fraction(left - right, 2)
    assert Game.as_typed(naive.braces(form)).richman == naive.richman(form)


@settings(max_examples=100)
@given(forms, forms)
def test_two_games_against_the_definitions(first, second):
    g, h = of(first), of(second)
    total = naive.add(naive.canonical(first), naive.canonical(second))
    assert naive.read(str(g + h)) == naive.canonical(total)
    assert Game.as_typed(f"{g} + {h}").richman == naive.richman(total)
    below, above = naive.at_most(first, second), naive.at_most(second, first)
    assert (g <= h, g >= h, g == h) == (below, above, below and above)
    assert (g < h, g > h) == (below and not above, above and not below)
    assert g.is_confused_with(h) == (not below and not above)


@settings(max_examples=60)
@given(forms, forms, forms)
def test_games_are_an_ordered_group(first, second, third):
    g, h, k = of(first), of(second), of(third)
    assert (g + h) + k == g + (k + h)
    assert g + h - g == h
    assert (g + k <= h + k) == (g <= h)
    assert (g + h).mean == g.mean + h.mean
    assert (g + h).temperature <= max(g.temperature, h.temperature)


@settings(max_examples=100)
@given(all_small_forms, all_small_forms)
def test_atomic_weights_add_and_two_ahead_wins(first, second):
    g, h = of(first), of(second)
    assert (g + h).atomic_weight == g.atomic_weight + h.atomic_weight
    assert (-g).atomic_weight == -g.atomic_weight
    assert g > 0 or not g.atomic_weight >= 2


@pytest.mark.parametrize(
    ("text", "weight"),
    [
        ("^*", "1"),
        ("*7", "0"),
        ("^12000", "12000"),
        ("v5*3", "-5"),
        ("{^2|v2}", "*"),
        ("{^4|v4}", "{2|-2}"),
        ("{^2|^}", "2"),
    ],
)
def test_atomic_weights(text, weight):
    assert Game(text).atomic_weight == Game(weight)


@pytest.mark.parametrize(
    ("text", "weight"),
    [
        ("{0||0|-1}", "0"),
        ("^3* + miny(1/2)", "3"),
        ("{^2|v2} + tiny(2)", "*"),
        ("{1|*} - 1", None),
        ("1^", None),
    ],
)
def test_weights_of_games_that_are_not_all_small(text, weight):
    game = Game(text)
    assert not game.is_all_small
    assert game.atomic_weight == (weight and Game(weight))


@settings(max_examples=60)
@given(all_small_forms, st.sampled_from(["tiny(1)", "miny(1/2)", "tiny(2) + miny(1)"]))
def test_adding_a_tiny_keeps_the_weight(form, tiny):
    game = of(form)
    assert (game + Game(tiny)).atomic_weight == game.atomic_weight


_NEAR_THE_EDGE = st.builds(
    lambda whole, part: whole + Fraction(part, 2**40),
    st.sampled_from([0, 3, 16_383, 16_384, -16_384, -16_385, 20_000]),
    st.sampled_from([0, 1, 2**39, 2**40 - 1]),
)


@settings(max_examples=40)
@given(_NEAR_THE_EDGE, _NEAR_THE_EDGE)
def test_large_numbers_add_and_compare_exactly(first, second):
    # A sum with a switch goes through the kernel, and not through Python's own arithmetic.
    total = Game(first) + (Game(second) + Game("+-1"))
    assert (total.left_stop, total.right_stop) == (first + second + 1, first + second - 1)
    assert (Game(first) < Game(second)) == (first < second)


def test_fine_numbers_stay_exact_up_to_the_edge():
    fine = Fraction(1, 2**48)
    total = Game("+-1") + (16_383 - fine)
    assert (total.left_stop, (-total).right_stop) == (16_384 - fine, fine - 16_384)


def test_a_large_switch():
    game = Game("{50000|0}")
    assert (game.temperature, game.mean, game.birthday) == (25_000, 25_000, 50_001)
    assert game.richman == Fraction(3, 4) - Fraction(1, 2**50_002)


def test_equal_games_differ_as_typed():
    texts = ["0", "{*|}", "{-1|}"]
    assert {Game(text) for text in texts} == {Game()}
    assert [str(Game.as_typed(text).richman) for text in texts] == ["1/2", "3/4", "5/8"]


def test_numbers_mix_with_games():
    assert Game(3) == 3 == Game("3") == Game(np.int16(3)) == Game(3.0)
    assert {Game("3/8"): "found"}[Fraction(3, 8)] == "found"
    assert 1 - Game("^") == Game("1v") == Game("v") + 1
    assert sum([Game("{2|0}")] * 2) == 2
    assert 0 < Game("^") < 2**-20
    assert Game("*") not in (0, Fraction(1, 3), "*", None)
    assert Game("*") and not Game("* + *")


@pytest.mark.parametrize("bad", [Fraction(1, 3), 0.1, float("nan"), float("inf"), 10**30])
def test_numbers_that_are_no_short_game(bad):
    with pytest.raises(InputError):
        Game(bad)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: Game(None),
        lambda: Game(1) + "1",
        lambda: Game(1) < "1",
        lambda: Game.from_options("12", []),
    ],
)
def test_other_types_are_refused(misuse):
    with pytest.raises(TypeError):
        misuse()


def test_options_come_as_they_print():
    game = Game.from_options(["*2", "*", 0, -1], [Game(-1)])
    assert repr(game) == "Game('{0, *, *2|-1}')"
    assert (game.left_options, game.right_options) == ((0, Game("*"), Game("*2")), (-1,))


def test_depth_needs_no_recursion():
    deep = Game("{^3000|-3000}")
    assert (deep.birthday, deep.temperature, deep.mean) == (3002, 1500, -1500)
    assert deep + Game("*") == Game("{^3000*|-3000*}")
    assert Game("^3000") > Game("^2998*")
    assert pickle.loads(pickle.dumps(deep)) == deep == copy.deepcopy(deep)
    assert Game(10_000).richman == 1 - Fraction(1, 2**10_001)


def test_a_game_too_long_to_print_still_computes():
    total = sum(Game(f"±{n}") for n in range(1, 21))
    assert "too long to print" in repr(total)
    assert (total.mean, total.temperature, total.left_stop, -total) == (0, 20, 10, total)


def test_a_refusal_leaves_the_engine_sound(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Game, "step_limit", 1_000_000)
        with pytest.raises(InputError, match="too many steps"):
            Game("{^150|v150}") + Game("{^160|*}")
    assert Game("{^150|v150}") + Game("{^160|*}") - Game("{^160|*}") == Game("{^150|v150}")


def test_threads_share_the_engine():
    def doubled(n):
        return str(Game(f"{{{n}|{{1|*}}}}") + Game(f"{{{n}|v}}"))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(doubled, range(40, 120))) == [doubled(n) for n in range(40, 120)]


def test_steps_show_each_average():
    steps = Game("{1, *|0, *}").auction.steps()
    assert [step.position for step in steps] == ["0", "*", "1", "{1|0, *}"]
    last = steps[-1]
    assert (last.left_move, last.right_move, steps[0].left_move) == ("1", "0", None)
    assert (last.left_richman, last.right_richman, last.richman) == (0.75, 0.5, 0.625)
