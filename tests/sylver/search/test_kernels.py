"""The kernels against the slow references."""

import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cgtatlas.kernels.sylver.search.quantity_codes import QUANTITIES
from cgtatlas.sylver.search.positions import (
    all_positions,
    bits_of,
    irreducible_positions,
    numbers_in,
    position_name,
    solved,
)
from cgtatlas.sylver.search.quantities import measure
from tests.sylver.search import naive

SCAN_QUANTITIES = {name: found.code for name, found in QUANTITIES.items() if found.is_scan}


def masks(positions):
    return np.array([sum(1 << gap for gap in gaps) for gaps in positions], np.int64)


def assert_solved_as_naive(positions):
    known = solved(masks(positions), lambda: None)
    for row, gaps in enumerate(positions):
        assert numbers_in(int(known.winners[row])) == naive.winners(gaps)
        assert numbers_in(int(known.survivors[row])) == naive.survivors(gaps)
        assert known.proof_depth[row] % 2 == bool(naive.winners(gaps))
        if naive.winners(gaps):
            assert known.proof_depth[row] == naive.proof_depth(gaps)


def assert_measured_as_naive(gaps):
    position = masks([gaps])
    is_move = bits_of(masks([naive.moves(gaps)]))
    found = {name: measure(code, position, is_move)[0] for name, code in SCAN_QUANTITIES.items()}
    for move in naive.moves(gaps):
        assert {name: values[move] for name, values in found.items()} == naive.quantities(
            gaps, move
        )
    assert position_name(int(position[0])) == naive.name(gaps)


@pytest.mark.parametrize("genus", range(1, 11))
def test_every_small_position_is_listed_and_solved(genus):
    assert sorted(all_positions(genus)) == sorted(masks(naive.positions(genus)))
    assert list(irreducible_positions(genus)) == sorted(masks(naive.paired(genus)))
    assert_solved_as_naive(list(naive.positions(genus)))


@pytest.mark.parametrize("genus", range(11, 25))
def test_direct_generation_finds_the_irreducibles_of_the_whole_tree(genus):
    everything = all_positions(genus)
    expected = np.sort(everything[everything >= 1 << (2 * genus - 2)])
    assert np.array_equal(irreducible_positions(genus), expected)


def test_the_largest_genus_fits_in_a_word():
    found = irreducible_positions(31).tolist()
    assert len(set(found)) == len(found)
    for mask in random.Random(0).sample(found, 5):
        gaps = frozenset(numbers_in(mask))
        assert len(gaps) == 31
        assert naive.is_irreducible(gaps)
        assert naive.gaps_of(*naive.generators(gaps)) == gaps
        assert_measured_as_naive(gaps)
    widest = [naive.gaps_of(2, 63), naive.gaps_of(3, 32), naive.gaps_of(4, 6, 59)]
    assert set(masks(widest).tolist()) <= set(found)
    assert_solved_as_naive(widest)
    assert_measured_as_naive(widest[0])
    assert_measured_as_naive(frozenset(range(1, 32)))


@settings(derandomize=True, deadline=None, max_examples=40, database=None)
@given(st.lists(st.integers(0, 30), min_size=1, max_size=25))
def test_quantities_along_any_path_down_the_tree(choices):
    gaps = naive.LAST
    for choice in choices:
        generators = naive.generators(gaps)
        gaps |= {generators[choice % len(generators)]}
    assert_measured_as_naive(gaps)


def test_solving_can_be_cancelled():
    def pause():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solved(irreducible_positions(20), pause)
