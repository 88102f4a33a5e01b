from math import gcd

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from cgtatlas.base.errors import InputError
from cgtatlas.sylver.notation import read_position
from cgtatlas.sylver.position import Position
from tests.sylver.solver import naive

numbers = st.lists(st.integers(2, 30), min_size=1, max_size=5)


@given(numbers)
def test_invariants_follow_from_the_gaps(named):
    assume(gcd(*named) == 1)
    position, gaps = Position.of(named), naive.gaps_of(named)
    frobenius = max(gaps)
    assert list(position.gaps()) == sorted(gaps)
    assert (position.genus, position.frobenius) == (len(gaps), frobenius)
    assert list(position.generators) == naive.generators_of(gaps)
    unpaired = [gap for gap in gaps if frobenius - gap in gaps]
    kinds = {0: "symmetric", 1: "pseudo-symmetric"}
    assert position.symmetry == kinds.get(len(unpaired), "none")
    assert Position.from_gaps(gaps) == position


@given(numbers)
def test_membership_with_any_gcd(named):
    position = Position.of(named)
    assert {n for n in range(120) if n in position} == naive.sums(named, 120)


@given(st.sets(st.integers(1, 9)))
def test_a_set_is_read_as_gaps_only_if_its_complement_is_closed(gaps):
    if any(not {part, gap - part} & gaps for gap in gaps for part in range(1, gap)):
        with pytest.raises(InputError, match="not the gaps"):
            Position.from_gaps(gaps)
    else:
        assert set(Position.from_gaps(gaps).gaps()) == gaps


def test_large_invariants_are_exact():
    a, b = 10**12 - 1, 10**12
    assert Position.of([a, b]).frobenius == a * b - a - b
    # Roberts's formula for consecutive generators.
    assert Position.of([5001, 5002, 5003]).frobenius == (4999 // 2 + 1) * 5001 - 1


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "no position"),
        ("{5, 7", "does not end"),
        ("5,001 5,002", "ambiguous"),
        ("1,001", "ambiguous"),
        ("5 7,12,23", "ambiguous"),
        ("five", "'five' is not a positive integer"),
        ("10^13 3", "at most"),
        ("1000003 1000004 1000005", "too large"),
        ([5, 7.5], "list of integers"),
        (5, "list of integers"),
        ([5, -7], "not a positive integer"),
    ],
)
def test_refusals_name_the_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        read_position(typed)


@given(numbers)
def test_large_numbers_have_the_generators_of_their_small_pattern(named):
    scaled = Position.of(number * 10**6 for number in named)
    assert scaled.generators == tuple(n * 10**6 for n in Position.of(named).generators)
