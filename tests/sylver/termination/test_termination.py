from itertools import combinations
from math import gcd

import pytest

from cgtatlas.base.errors import InputError
from cgtatlas.sylver.position import Position
from tests.sylver.termination import naive


def numbers(text):
    return [int(word) for word in text.split()]


@pytest.mark.parametrize(
    ("named", "height"),
    [([], "ω²"), ([16], "ω·4"), ([2], "ω"), ([3, 5], "3"), ([2, 3], "0"), ([24, 60], "ω·3 + 2")],
)
def test_heights(named, height):
    assert str(Position.of(named).height) == height


def test_a_finite_height_is_the_rank_of_the_game_tree():
    for named in combinations(range(2, 10), 3):
        if gcd(*named) == 1:
            assert Position.of(named).height == (0, 0, naive.rank(naive.scaled_gaps(named)))


def test_the_table_holds_exactly_the_moves_of_its_domain(build):
    moves = build("termination", max_number=10, max_move=24).table("termination_moves")
    expected = {
        (named, move): (gcd(*named, move), len(naive.scaled_gaps([*named, move])))
        for count in range(4)
        for named in combinations(range(2, 11), count)
        if not any(n in naive.sums(named[:i], 11) for i, n in enumerate(named))
        for move in set(range(2, 25)) - naive.sums(named, 25)
    }
    assert expected == {
        (tuple(numbers(row.generators)), row.move): (row.gcd_after, row.scaled_genus_after)
        for row in moves.itertuples()
    }
    for row in moves.drop_duplicates("generators").itertuples():
        assert row.height == str(Position.of(numbers(row.generators)).height)


def test_the_height_always_falls_and_the_distinct_measure_does_not(stored):
    moves = stored.table("termination_moves")
    assert moves.has_height_fallen.all()
    first = moves[~moves.has_distinct_measure_fallen].iloc[0]
    assert (first.generators, first.move) == ("4", 2)
    rising = moves[(moves.generators == "4") & (moves.move == 6)].iloc[0]
    assert (rising.height, rising.height_after) == ("ω·2", "ω + 1")
    assert not rising.has_distinct_measure_fallen


def test_the_longest_plays_are_legal_and_use_every_gap(stored):
    plays = stored.table("termination_plays")
    assert len(plays) == 10
    for row in plays.itertuples():
        named = numbers(row.generators)
        assert row.longest_length == len(row.longest_play) == len(naive.scaled_gaps(named))
        for move in row.longest_play:
            assert move not in naive.sums(named, move + 1)
            named.append(move)


def test_going_further_reuses_the_smaller_positions(build):
    first = build("termination", max_number=17, max_move=10)
    assert build("termination", first.store, max_number=18, max_move=10).computed == 1


@pytest.mark.parametrize("opening", ["4 6", "16 17", "1"])
def test_an_opening_that_cannot_be_searched_is_refused(build, opening):
    with pytest.raises(InputError):
        build("termination", openings=[opening])
