"""The default tables against the numbers in the Sylver Coinage essays."""

from fractions import Fraction

import pytest


def rounded(number, places):
    return float(round(Fraction(number), places))


@pytest.fixture(scope="module")
def closures(stored):
    costs = stored.table("sylver_search_costs")
    return costs.pivot(index=["genus", "position"], columns=["search", "move_order"]).closures


def test_the_census_by_the_pairing_test(stored):
    census = stored.table("sylver_pairing_census").set_index("genus")
    total = census.sum()
    assert list(census.index) == list(range(1, 17))
    assert (total.irreducible, total.irreducible_lost) == (584, 1)
    assert total.positions - total.irreducible == 11_185
    assert total.lost - total.irreducible_lost == 1_405
    assert list(census.lost[[2, 4, 6, 8, 10]]) == [0, 0, 0, 1, 11]
    assert census.positions[8] == 67
    assert (total.moves, total.struck_moves) == (159_728, 27_215)
    assert (total.winning_moves, total.winning_struck_moves) == (21_234, 0)


def test_paired_positions(stored):
    paired = stored.table("sylver_pairing_positions")
    assert (len(paired), (paired.winning_moves == 1).sum()) == (583, 367)
    assert set(paired.outcome) == {"N"}


def test_the_length_of_a_shortlist(stored):
    lists = stored.table("sylver_shortlists_positions")
    assert (round(lists.moves.mean(), 2), round(lists.survivors.mean(), 2)) == (12.27, 9.58)
    chance = stored.table("sylver_shortlists_chance")
    assert rounded(sum(map(Fraction, chance.expected_winner_first)) / 583, 3) == 0.223


@pytest.mark.parametrize(
    ("direction", "quantity", "percent"),
    [
        ("least", "frobenius_left", 24.9),
        ("least", "surviving_replies", 24.7),
        # The essays have neither of these. They are our own, and a second program gave the same.
        ("most", "multiplicity_left", 28.1),
        ("most", "parity_left", 31.4),
    ],
)
def test_how_often_a_winner_comes_first(stored, direction, quantity, percent):
    first = stored.table("sylver_shortlists_orders").groupby(["direction", "quantity"]).winner_first
    assert round(100 * first.sum()[direction, quantity] / 583, 1) == percent


def test_short_and_long_proofs(stored):
    lists = stored.table("sylver_shortlists_positions")
    assert (lists.unanswered_survivors > 0).sum() == (lists.proof_depth == 1).sum() == 57
    assert lists.proof_depth.max() == 13


def test_the_move_whose_every_reply_is_struck(stored):
    gaps = [1, 2, 3, 4, 6, 7, 8, 9, 12, 13, 14, 17, 18, 23, 28]
    paired = stored.table("sylver_pairing_positions")
    position = paired.position[[list(found) == gaps for found in paired.gaps]].item()
    moves = stored.table("sylver_shortlists_moves")
    winners = moves[(moves.position == position) & moves.is_winning]
    assert dict(zip(winners.move, winners.surviving_replies, strict=True)) == {4: 0, 6: 3}


@pytest.mark.parametrize(
    ("order", "total"),
    [
        ("winners_first", 444_803),
        ("from_four", 1_198_585),
        ("history", 1_236_529),
        ("odd_genus_free", 1_330_926),
        ("smallest_first", 1_536_301),
        ("odd_genus_paid", 2_559_245),
    ],
)
def test_closures_of_the_finishing_search(closures, order, total):
    assert len(closures) == 1_766
    assert closures["finishing", order].sum() == total


def test_starting_at_four(closures):
    finishing = closures["finishing"]
    assert (finishing.from_four < finishing.smallest_first).sum() == 1_695


@pytest.mark.parametrize(
    ("search", "ratio"),
    [("fresh_depths", 18.7), ("mover_bounds", 9.7), ("both_bounds", 5.9), ("told_depth", 2.9)],
)
def test_the_price_of_a_proof(stored, search, ratio):
    summary = stored.table("sylver_search_summary").set_index(["genus", "search", "move_order"])
    assert rounded(summary.median_ratio[20, search, "smallest_first"], 1) == ratio


def test_what_keeping_the_table_saves(closures):
    plain = closures.loc[20].xs("smallest_first", axis=1, level="move_order")
    assert round(1 - (plain.mover_bounds / plain.fresh_depths).median(), 2) == 0.41


@pytest.mark.parametrize(
    ("order", "count"), [("smallest_first", 7), ("largest_first", 55), ("winners_first", 0)]
)
def test_where_the_told_proof_is_cheaper(stored, closures, order, count):
    assert (closures["told_depth", order] < closures["finishing", order]).sum() == count
    summary = stored.table("sylver_search_summary").groupby(["search", "move_order"])
    assert summary.cheaper_than_finishing.sum()["told_depth", order] == count
