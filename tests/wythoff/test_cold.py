from fractions import Fraction
from itertools import count
from math import floor, sqrt
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cgtatlas.base.errors import InputError
from cgtatlas.kernels.wythoff.cold import first_wrong_floor
from cgtatlas.schemas.wythoff import COLD
from cgtatlas.wythoff.cold_shards import cold_pairs
from cgtatlas.wythoff.constants import Constant
from cgtatlas.wythoff.zeckendorf import numeral
from tests.wythoff import naive


def test_all_four_ways_give_the_cold_pairs(stored):
    cold = stored.table("wythoff_cold")
    expected = np.array([naive.cold_pair(n) for n in range(len(cold))])
    for way in ("", "greedy_", "zeckendorf_", "table_"):
        found = cold[[f"{way}smaller", f"{way}larger"]].dropna()
        known = expected[expected[:, 1] < 2048] if way == "table_" else expected
        assert np.array_equal(found, known)
    assert cold.is_agreed.all()
    assert cold.numeral[:6].tolist() == ["0", "1", "100", "101", "1001", "10000"]
    assert cold.numeral[::50].tolist() == [numeral(heap) for heap in cold.smaller[::50]]


@pytest.mark.parametrize(
    "zeros", [[(0, 0), (1, 2)], [(0, 0), (1, 2), (3, 4)], [(0, 0), (1, 2), (3, 5), (5, 5)]]
)
def test_a_missing_wrong_or_extra_zero_is_noticed(zeros):
    context = SimpleNamespace(arrays=lambda role, name: [np.array(zeros)])
    rows = cold_pairs(context, first=0, stop=6, side=6).tables[COLD]
    assert rows["is_agreed"].to_pylist().count(False) == 1


def test_the_partition_is_whole_to_the_right_bound_only(stored):
    rows = stored.table("wythoff_partition").set_index("pairs")
    assert not rows[["repeated", "missing_to_smaller"]].to_numpy().any()
    # Ten pairs leave out 17, 19, 21, 22, 24 and 25.
    ten = rows.loc[10]
    assert (ten.smaller, ten.larger, ten.missing_to_larger, ten.first_missing) == (16, 26, 6, 17)


@settings(derandomize=True, deadline=None, database=None)
@given(st.integers(1, 3000), st.integers(-3, 3))
def test_a_constant_first_fails_where_trying_every_pair_says(denominator, nudge):
    rival = Fraction(max(0, naive.cold_pair(denominator)[0] + nudge), denominator)
    first = next(n for n in count(1) if floor(n * rival) != naive.cold_pair(n)[0])
    assert Constant.parse(str(rival)).first_wrong_pair() == first
    assert first_wrong_floor(float(rival) + 1e-12, 0, 1, 10**6) == first


def test_roots_are_exact_and_other_text_is_refused():
    assert Constant.parse("√3") == Constant.parse("sqrt(3)")
    assert Constant.parse("√3").floor_multiple(10**20) == 173205080756887729352
    for typed in ("pi", "1/0", "-1.6", "1." + "6" * 31):
        with pytest.raises(InputError, match="a constant is"):
            Constant.parse(typed)


def test_doubles_fail_at_a_fibonacci_number(stored):
    smaller, larger = stored.table("wythoff_doubles").itertuples()
    phi = (1 + sqrt(5)) / 2
    assert smaller.first_wrong_pair == 102_334_155
    for heap, (row, constant) in enumerate([(smaller, phi), (larger, phi * phi)]):
        assert row.right_heap == naive.cold_pair(row.first_wrong_pair)[heap]
        assert row.wrong_heap == floor(row.first_wrong_pair * constant) != row.right_heap
