from math import gcd

import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from cgtatlas import InputError
from cgtatlas.sylver.census.generators import generators_of, with_generators
from tests.sylver.census import naive


@given(st.lists(st.integers(2, 70), min_size=2, max_size=12))
def test_generators_come_back_from_the_gaps(named):
    assume(gcd(*named) == 1)
    gaps = 2**5000 - 2
    for number in named:
        gaps = naive.after(gaps, number)
    assume(gaps.bit_count() <= 63)
    assert list(generators_of(*naive.stored_words(gaps))) == naive.generators(gaps)


def test_the_widest_positions():
    assert generators_of(*naive.stored_words(2**64 - 2)) == tuple(range(64, 128))
    odd = sum(1 << n for n in range(1, 127, 2))
    assert generators_of(*naive.stored_words(odd)) == (2, 127)


def test_a_row_in_any_form(stored):
    lost = stored.table("sylver_lost").head(2)
    assert generators_of(lost.iloc[0]) == (2, 3)
    forms = [lost.iloc[1], list(lost.itertuples())[1], lost.to_dict("records")[1]]
    assert {generators_of(row) for row in forms} == {(4, 5, 6, 7)}
    assert generators_of(lost.gaps_to_64[1]) == (4, 5, 6, 7)
    assert lost.apply(generators_of, axis=1).tolist() == [(2, 3), (4, 5, 6, 7)]


def test_a_frame_keeps_its_index_and_is_not_changed(stored):
    lost = stored.table("sylver_lost").iloc[::-13]
    named = with_generators(lost)
    assert "generators" not in lost
    pd.testing.assert_frame_equal(named.drop(columns="generators"), lost)
    for row in named.iloc[::500].itertuples():
        assert tuple(row.generators) == generators_of(row)
    assert with_generators(lost.head(0)).generators.tolist() == []


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ({"gaps_to_64": 0}, "no gaps_from_65"),
        ("5 7", "no gaps_to_64"),
        (float(2**62), "float"),
        (-1, "whole number"),
        (2**63, "whole number"),
        (2**60, "not the gaps"),  # 4 is a gap, and 2 is not.
        (2**63 - 1, "genus 63"),
        (pd.DataFrame({"gaps_to_64": [0], "gaps_from_65": [0]}), "with_generators"),
    ],
)
def test_what_is_no_stored_position_is_refused(position, cause):
    with pytest.raises(InputError, match=cause):
        generators_of(position)


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"gaps_to_64": [0]}, "no gaps_from_65"),
        ({"gaps_to_64": [2.0**62], "gaps_from_65": [0]}, "float"),
        ({"gaps_to_64": [-5], "gaps_from_65": [0]}, "whole number"),
        ({"gaps_to_64": [0, 0], "gaps_from_65": [0, 1]}, "not the gaps"),
    ],
)
def test_a_frame_that_is_no_stored_one_is_refused(columns, cause):
    with pytest.raises(InputError, match=cause):
        with_generators(pd.DataFrame(columns))
