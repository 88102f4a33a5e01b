from itertools import combinations
from pathlib import Path
from types import SimpleNamespace

import pytest

from cgtatlas.base.errors import InputError
from cgtatlas.flows.studies.welter import STUDY
from cgtatlas.schemas.welter import CENSUS, POSITIONS, SCORES
from cgtatlas.welter.position import WelterPosition
from cgtatlas.welter.shards import band
from tests.welter import naive

CONTEXT = SimpleNamespace(pause=lambda: None)
RULES = {
    "low_bits": naive.greedy_matching,
    "fewest_low_bits": lambda p: naive.greedy_matching(
        p, lambda a, b: -naive.shared_low_bits(a, b)
    ),
    "high_bits": lambda p: naive.greedy_matching(p, lambda a, b: -(a ^ b)),
    "nearest": lambda p: naive.greedy_matching(p, lambda a, b: a - b),
    "neighbours_from_bottom": lambda p: list(zip(p[::2], p[1::2], strict=False)),
    "neighbours_from_top": lambda p: list(zip(p[::-2], p[-2::-2], strict=False)),
    "nested": lambda p: [(p[i], p[-1 - i]) for i in range(len(p) // 2)],
    "halves": lambda p: [(p[i], p[i - len(p) // 2]) for i in range(len(p) // 2)],
}


@pytest.mark.parametrize(("coins", "top"), [(1, 5), (2, 69), (3, 11), (4, 10), (5, 9), (6, 8)])
def test_a_band_matches_the_definition(coins, top):
    tables = band(CONTEXT, coin_count=coins, first_top=top, squares=top + 1).tables
    rows = tables[POSITIONS].to_pylist()
    positions = [(*lower, top) for lower in combinations(range(top), coins - 1)]
    assert sorted(tuple(row["squares"]) for row in rows) == positions
    value = {position: naive.grundy(frozenset(position)) for position in positions}
    for row in rows:
        position = tuple(row["squares"])
        assert row["grundy"] == row["closed_form_value"] == row["matching_value"] == value[position]
        worths = [naive.worth(position, pairs) for pairs in naive.matchings(position)]
        assert row["reading_matchings"] == worths.count(value[position])
        pairs = [(a, b) for a, b in zip(position, row["partners"], strict=True) if a < b]
        assert pairs == sorted(naive.greedy_matching(position))

    scores = {row["reading"]: row["read_correctly"] for row in tables[SCORES].to_pylist()}
    for name, rule in RULES.items():
        assert scores[name] == sum(naive.worth(p, rule(p)) == value[p] for p in positions), name

    (census,) = tables[CENSUS].to_pylist()
    lost = [position for position in positions if value[position] == 0]
    assert (census["positions"], census["lost"]) == (len(positions), len(lost))
    assert census["moves_from_lost"] == sum(len(naive.moves(position)) for position in lost)
    assert census["answered_in_pair"] == sum(map(naive.answered_in_pair, lost))


@pytest.mark.parametrize(("coins", "squares"), [(2, 256), (13, 16), (255, 256)])
def test_the_longest_and_fullest_strips_agree_with_the_query(coins, squares):
    tables = band(CONTEXT, coin_count=coins, first_top=squares - 1, squares=squares).tables
    for row in tables[POSITIONS].to_pylist()[::9]:
        value = WelterPosition(row["squares"]).grundy
        assert row["grundy"] == row["closed_form_value"] == row["matching_value"] == value
        assert (row["reading_matchings"] is None) == (coins > 12)


def test_the_default_run_has_the_published_figures(stored):
    # Source: the essay "The pairs are read from the bottom bits".
    scores = stored.table("welter_readings").groupby("reading").read_correctly.sum()
    assert scores["low_bits"] == scores["closed_form"] == scores["any_matching"] == 3696
    assert max(scores[name] for name in RULES if name != "low_bits") < 3696 / 2
    census = stored.table("welter_census").sum()
    assert (census.answered_in_pair, census.paired_moves_from_lost) == (1492, 4323)


def test_a_longer_strip_reuses_the_shorter_one(build):
    short = build("welter", strips="3:12")
    longer = build("welter", short.store, strips="3:13,1:4")
    assert (longer.reused, longer.computed) == (short.computed, 2)
    assert len(longer.table("welter_positions")) == 286 + 4


@pytest.mark.parametrize(("typed", "cause"), [("5:4", "COINS must"), ("20:64", "too many")])
def test_a_bad_strip_is_refused(typed, cause):
    with pytest.raises(InputError, match=cause):
        STUDY.options[0].parse(typed, Path())
