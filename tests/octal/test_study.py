from collections import Counter

import numpy as np
import pandas as pd
import pytest

from cgtatlas.base.errors import InputError
from cgtatlas.octal.game import octal_game
from tests.octal import naive
from tests.octal.published import PERIODS
from tests.stores import contents

CODES = ["0.0", "0.0004", "0.02", "0.05", "0.104", "0.37", "0.4", "0.45", "0.61", "0.77", "4.0"]


@pytest.fixture(scope="module")
def small(build):
    return build("octal", codes=CODES, heaps=1000)


def rows(frame):
    return frame.astype(object).where(pd.notna(frame), None).itertuples()


def test_the_default_run(stored):
    games = stored.table("octal_survey").set_index("code")
    assert Counter(games.status) == {"proved": 49, "open": 15}
    assert set(games.heaps[games.status == "open"]) == {65_536}
    for code in games.index.intersection(list(PERIODS)):
        assert tuple(games.loc[code, ["preperiod", "period", "heaps_for_proof"]]) == PERIODS[code]
    counts = stored.table("octal_unsettled").set_index("heap_limit")
    assert counts.loc[1000].tolist() == [45, 2, 17, 0]
    assert counts.loc[653_570].tolist() == [49, 0, 0, 15]


def test_each_row_against_the_definitions(small):
    histograms = small.table("octal_histograms")
    games = small.table("octal_survey")
    assert games.code.tolist() == CODES
    for game in rows(games):
        values = naive.grundy(game.code, 1000)
        assert (game.status, game.preperiod, game.period) == naive.status(game.code, values)
        assert game.heaps == (game.heaps_for_proof if game.status == "proved" else 1000)
        values = values[: game.heaps]
        assert (game.max_value, game.value_sum) == (max(values), sum(values))
        assert game.max_value_heap == values.index(max(values))
        assert list(game.first_values) == values[:100]
        zeros = [heap for heap, value in enumerate(values) if not value]
        assert list(game.zero_heaps) == zeros
        assert (game.zero_count, game.last_zero_heap) == (len(zeros), zeros[-1])
        rare = naive.rare_heaps(game.code, values, game.sparse_mask, game.has_parity_mask)
        assert (game.rare_count, game.last_rare_heap) == (len(rare), max(rare, default=None))
        assert all(len(naive.rare_heaps(game.code, values, m, 0)) >= len(rare) for m in range(128))
        counts = histograms[histograms.code == game.code]
        assert dict(zip(counts.grundy, counts.occurrences, strict=True)) == Counter(values)


def test_lower_limits_against_the_definitions(small):
    sequences = {code: naive.grundy(code, 1000) for code in CODES}
    for row in rows(small.table("octal_checkpoints")):
        values = sequences[row.code][: row.heap_limit]
        assert (row.status, row.preperiod, row.period) == naive.status(row.code, values)
    for row in small.table("octal_unsettled").itertuples():
        found = Counter(naive.status(c, v[: row.heap_limit])[0] for c, v in sequences.items())
        assert Counter(proved=row.proved, apparent=row.apparent, open=row.open) == found


def test_equivalent_codes_share_one_sequence(small):
    games = small.table("octal_survey").set_index("code")
    assert games.loc["0.61", ["standard_code", "shift"]].tolist() == ["0.37", 1]
    assert len(small.table("octal_sequences")) == len(CODES) - 1


def test_an_explicit_limit_holds_for_every_code(build):
    games = build("octal", codes="0.16,0.56", heaps=1000).table("octal_survey")
    assert games.heaps.tolist() == [1000, 1000]


def test_going_further_reuses_segments_and_asking_less_loses_nothing(build):
    store = build("octal", codes="0.14,0.77", heaps=70_000).store
    further = build("octal", store, codes="0.14,0.77", heaps=80_000)
    # One tail segment, the descriptions and the survey.
    assert (further.computed, further.reused) == (3, 3)
    assert contents(store) == contents(build("octal", codes="0.14,0.77", heaps=80_000).store)
    runs = further.table("octal_sequences").query("standard_code == '0.14'")
    assert runs.first_heap.tolist() == list(range(0, 80_000, 4096))
    assert np.array_equal(
        np.concatenate(list(runs.grundy_values)), octal_game("0.14", 80_000).values()
    )

    assert build("octal", store, codes="0.14", heaps=10).computed == 0
    assert build("octal", store, codes="0.77", heaps=10**9).computed == 0
    other = build("octal", store, codes="0.6", heaps=100)
    assert other.computed == 3
    assert other.table("octal_survey").heaps.tolist() == [80_000, 100, 168]


def test_a_single_heap(build):
    (game,) = rows(build("octal", codes="0.004", heaps=1).table("octal_survey"))
    assert (game.heaps, game.status, list(game.first_values)) == (1, "open", [0])


def test_a_hopeless_limit_is_refused(build):
    with pytest.raises(InputError, match="octal needs about"):
        build("octal", codes="0.06", heaps=10**9)
