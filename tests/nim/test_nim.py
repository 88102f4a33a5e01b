from itertools import product

import numpy as np
import pytest

from cgtatlas.base.errors import InputError
from cgtatlas.nim.closure import boutons_set, closure_failures
from cgtatlas.nim.position import NimPosition
from tests.nim import naive
from tests.svg import drawn_texts


@pytest.mark.parametrize("misere", [False, True])
def test_positions_and_boutons_set_match_plain_search(misere):
    members = boutons_set(4, 5, misere)
    for heaps in product(range(6), repeat=4):
        position = NimPosition(heaps, misere=misere)
        assert (position.outcome == "P") == members[heaps] == naive.is_lost(heaps, misere)
        winning = {move for move, option in naive.options(heaps) if naive.is_lost(option, misere)}
        assert sorted(position.winning_moves) == sorted(winning)


def test_a_wrong_set_fails_both_properties_as_often_as_plain_search_says():
    members = np.random.default_rng(1).random((5, 5, 5)) < 0.2
    inside = stranded = 0
    for heaps in np.ndindex(members.shape):
        can_move_in = any(members[option] for _, option in naive.options(heaps))
        inside += members[heaps] and can_move_in
        stranded += any(heaps) and not members[heaps] and not can_move_in
    assert min(inside, stranded) > 0
    assert closure_failures(members, lambda: None) == (inside, stranded)


def test_the_study_finds_both_sets_closed(stored):
    for row in stored.table("nim_closure").itertuples():
        assert (row.with_move_inside, row.without_move_in) == (0, 0)
        assert row.has_empty_position != row.is_misere
        # When the sizes fill their bits, all heaps but one are free.
        assert row.in_set == (row.max_heap + 1) ** (row.heap_count - 1)
        assert row.unlike_nim_sum == row.is_misere * 2**row.heap_count


def test_the_listed_triples_are_lost(stored):
    triples = stored.table("nim_lost_triples")
    assert len(triples) == 2 * 16**2
    for is_misere, *heaps in triples.itertuples(index=False):
        assert naive.is_lost(tuple(heaps), is_misere)


def test_the_command_answers_in_both_conventions(cli):
    assert cli("nim", "3", "5", "--json").json["winning_moves"] == [[5, 3]]
    assert cli("nim", "1,1", "--json").json["outcome"] == "P"
    assert cli("nim", "1,1", "--misere", "--json").json["winning_moves"] == [[1, 0]]
    assert "moved last" in cli("nim", "0", "--misere").out
    assert cli("nim", "10^999", "7", "--json").json["winning_moves"] == [[10**999, 7]]


@pytest.mark.parametrize("typed", ["-3", "2.5", "three", "10^5000"])
def test_the_command_refuses_what_is_no_heap(cli, typed):
    result = cli("nim", "1", typed)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert "a heap" in result.err


@pytest.mark.parametrize("heaps", [[-1], [2.0], 7, [10**5000]], ids=range(4))
def test_the_api_refuses_what_is_no_list_of_heaps(heaps):
    with pytest.raises(InputError):
        NimPosition(heaps)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("3 5 7", "7 → 6"),
        ("0", "Nim: the player to move loses"),
        (
            "10^999 1..50",
            "Arrows are winning moves. The first 16 of 51 heaps. The lowest 20 of 3,319 bits.",
        ),
    ],
)
def test_figure(cli, tmp_path, typed, text):
    assert text in drawn_texts(cli, tmp_path, "nim", typed)
