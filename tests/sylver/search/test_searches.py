"""Each search under each order, against searches written recursively."""

import hashlib
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from cgtatlas.base.errors import InputError
from cgtatlas.kernels.sylver.search.search import CLOSURES, PLIES
from cgtatlas.schemas.sylver.search.costs import DEEPENING, UNDER_EVERY_ORDER
from cgtatlas.sylver.search.cost_summary import median_ratio
from cgtatlas.sylver.search.orders import NAMED_ORDERS, parse_order
from cgtatlas.sylver.search.positions import irreducible_positions, numbers_in, solved
from cgtatlas.sylver.search.searches import SEARCHES, search_costs
from tests.sylver.search import naive

LEARNED = Counter(
    move for genus in range(2, 13) for gaps in naive.paired(genus) for move in naive.winners(gaps)
)


def is_even_left(gaps, move):
    return len(naive.play(gaps, move)) % 2 == 0


RANKS = {
    "smallest_first": lambda gaps, move, wins: move,
    "largest_first": lambda gaps, move, wins: -move,
    "winners_first": lambda gaps, move, wins: move not in naive.winners(gaps),
    "from_four": lambda gaps, move, wins: move < 4,
    "history": lambda gaps, move, wins: -wins[move],
    "learned": lambda gaps, move, wins: -LEARNED[move],
    "odd_genus_free": lambda gaps, move, wins: is_even_left(gaps, move),
    "odd_genus_paid": lambda gaps, move, wins: is_even_left(gaps, move),
    "history_then_parity": lambda gaps, move, wins: (-wins[move], is_even_left(gaps, move)),
    "random": lambda gaps, move, wins: hashlib.sha256(str(move).encode()).hexdigest(),
    "least frobenius_left then most move paid": lambda gaps, move, wins: (
        max(naive.play(gaps, move)),
        -move,
    ),
}


def solve(positions):
    return solved(positions, lambda: None)


def costs(known, search, order):
    return search_costs(known, SEARCHES[search], parse_order(order), lambda: None)


def naive_closures(known, search, order):
    return [
        naive.closures(frozenset(numbers_in(mask)), search, RANKS[order], order.endswith("paid"))
        for mask in known.gaps.tolist()
    ]


@pytest.fixture(scope="module")
def small():
    return solve(np.concatenate([irreducible_positions(genus) for genus in range(2, 12)]))


@pytest.mark.parametrize("order", [*NAMED_ORDERS, "least frobenius_left then most move paid"])
@pytest.mark.parametrize("search", ["full", *UNDER_EVERY_ORDER, *DEEPENING])
def test_closures_match_the_recursive_search(small, search, order):
    found = costs(small, search, order)
    assert found[:, CLOSURES].tolist() == naive_closures(small, search, order)
    if search in DEEPENING:
        assert np.array_equal(found[:, PLIES], small.proof_depth)


@pytest.mark.parametrize("search", ["finishing", "both_bounds"])
def test_a_search_that_outgrows_its_table_counts_the_same(search):
    known = solve(irreducible_positions(20)[[0, 200]])
    assert costs(known, search, "history")[:, CLOSURES].tolist() == naive_closures(
        known, search, "history"
    )


def test_a_told_proof_can_beat_even_the_search_that_is_given_the_winners():
    known = solve(np.array([sum(1 << gap for gap in naive.gaps_of(6, 8, 10, 41, 43))]))
    spent = {s: costs(known, s, "winners_first")[0, CLOSURES] for s in UNDER_EVERY_ORDER}
    assert spent == {s: naive_closures(known, s, "winners_first")[0] for s in UNDER_EVERY_ORDER}
    assert spent["told_depth"] < spent["finishing"]


def test_the_largest_genus():
    known = solve(np.array([sum(1 << gap for gap in naive.gaps_of(4, 6, 59))]))
    for search in SEARCHES:
        expected = naive_closures(known, search, "largest_first")
        assert costs(known, search, "largest_first")[:, CLOSURES].tolist() == expected


def test_a_rule_is_read_however_it_is_spaced_and_takes_its_name():
    assert parse_order(" Most\u00a0 Gaps_Closed ").name == "most gaps_closed"
    assert parse_order("most parity_left paid") == parse_order("odd_genus_paid")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("histroy", "did you mean 'history'"),
        ("most gap_closed", "did you mean 'gaps_closed'"),
        ("gaps_closed", "write 'least' or 'most'"),
        ("most move then most history then least move", "at most twice"),
    ],
)
def test_a_bad_order_is_refused_with_advice(text, message):
    with pytest.raises(InputError, match=message):
        parse_order(text)


def test_medians_are_exact():
    assert median_ratio([(9, 1), (1, 3), (1, 2), (0, 1)]) == Fraction(5, 12)
    close = [(2**60 + 2, 2**60), (2**60, 2**60), (2**60 + 1, 2**60)]
    assert median_ratio(close[1:] + close[:1]) == median_ratio(close) == 1 + Fraction(1, 2**60)
