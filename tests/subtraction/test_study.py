from pathlib import Path
from types import SimpleNamespace

import pytest

from cgtatlas.base.errors import InputError
from cgtatlas.flows.studies.subtraction import STUDY
from cgtatlas.subtraction import shards
from tests.stores import contents
from tests.subtraction import naive

OPTIONS = {option.name: option for option in STUDY.options}


def moves_of(name):
    return tuple(map(int, name.strip("{}").split(",")))


def test_the_default_family_has_the_published_counts(stored):
    games = stored.table("subtraction_games")
    # Source: the essay "A set with a short description".
    assert games.description.value_counts().to_dict() == {
        "periodic": 56 - 19,
        "low_bits": 19 - 7,
        "literal_mask": 7,
    }
    assert " ".join(games.game[games.literal_mask.notna()]) == (
        "{1} {1,3} {1,5} {1,2,3} {1,3,5} {1,2,3,5} {1,2,3,6}"
    )


def test_each_row_matches_the_definition(stored):
    for row in stored.table("subtraction_games").itertuples():
        moves = moves_of(row.game)
        preperiod, period = naive.period(moves)
        assert (row.preperiod, row.period, row.status) == (preperiod, period, "proved")
        assert list(row.grundy_values) == naive.values(moves, preperiod + period)
        assert row.description == naive.description(moves)
        assert row.max_value == max(row.grundy_values)
        assert row.description == "periodic" or 2**row.low_bits == period


def test_the_criterions_errors_match_plain_search(stored):
    rows = stored.table("subtraction_criterion")
    assert len(rows) == 56 * 4
    for row in rows[::5].itertuples():
        assert (row.positions, row.false_losses, row.false_wins) == naive.criterion_errors(
            moves_of(row.game), row.heap_count, row.max_heap, row.is_misere
        )


def test_a_wider_family_reuses_the_narrower_one(build):
    first = build("subtraction", family="3:3", sets="{2,3} {30,31}", criterion_heap=5)
    second = build("subtraction", first.store, family="1:5", sets="1,9000", criterion_heap=5)
    assert (second.reused, second.computed) == (first.computed, 3)
    games = second.table("subtraction_games").set_index("game")
    assert len(games) == 7 + 2 + 2
    assert games.period["{1,9000}"] == 9001
    errors = second.table("subtraction_criterion")
    for row in errors.itertuples():
        assert (row.positions, row.false_losses, row.false_wins) == naive.criterion_errors(
            moves_of(row.game), row.heap_count, 5, row.is_misere
        )


def test_a_higher_limit_searches_only_the_open_games(build):
    options = {"family": "3:7", "sets": "{2,5,700}", "criterion_heap": 5}
    first = build("subtraction", heaps=20, **options)
    games = first.table("subtraction_games")
    unproved = games[games.status == "open"]
    assert 0 < len(unproved) < len(games)
    second = build("subtraction", first.store, heaps=10_000)
    assert second.computed == unproved.groupby(["move_count", "max_move"]).ngroups
    assert contents(first.store) == contents(build("subtraction", heaps=10_000, **options).store)
    assert build("subtraction", first.store, heaps=2**26).computed == 0
    build("subtraction", first.store, criterion_heap=6)
    expected = build("subtraction", heaps=10_000, **options | {"criterion_heap": 6})
    assert contents(first.store) == contents(expected.store)


def test_a_resumed_shard_solves_no_proved_game(monkeypatch):
    def family(context, heaps, **resumes):
        part = {"move_count": 3, "max_move": 7, "first": 0, "stop": 15, "criterion_heap": 5}
        return shards.family_part(context, heaps=heaps, **part, **resumes).tables

    earlier = family(SimpleNamespace(pause=lambda: None), 20)
    solved, solve_all = [], shards.solve_all
    monkeypatch.setattr(
        shards, "solve_all", lambda g, *a: solved.append(len(g)) or solve_all(g, *a)
    )
    family(SimpleNamespace(pause=lambda: None, read=lambda _, t: earlier[t]), 999, resumes=True)
    assert solved == [earlier[shards.GAMES]["period"].null_count] != [15]


@pytest.mark.parametrize("typed", ["4:6,2:9", " 2 : 9, 4:6 4:5", ["4:6", "2:9"], [[4, 6], [2, 9]]])
def test_spellings_of_a_family(typed):
    assert OPTIONS["family"].parse(typed, Path()) == [[2, 9], [4, 6]]


@pytest.mark.parametrize("typed", ["S(1,3), S(2,5)", "1 3; 5 2", [[1, 3], "{2, 5}"]])
def test_spellings_of_sets(typed):
    assert OPTIONS["sets"].parse(typed, Path()) == [[1, 3], [2, 5]]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [(20, "SIZE:LARGEST"), ("", "at least one"), ("0:5", "1 or more"), ("40:40", "at most 67")],
)
def test_a_bad_family_is_refused(typed, cause):
    with pytest.raises(InputError, match=cause):
        OPTIONS["family"].parse(typed, Path())


def test_the_wider_family_matches_the_definition(stored):
    games = stored.table("subtraction_wider")
    assert games.game.nunique() == len(games) == 2**10 - 1
    for row in games[games.max_move <= 8].itertuples():
        moves = moves_of(row.game)
        assert (row.preperiod, row.period) == naive.period(moves)
        assert row.description == naive.description(moves)
