"""The tables that have no published values, against the references, and going further."""

from fractions import Fraction
from itertools import permutations
from pathlib import Path

import pandas as pd
import pytest

from cgtatlas.base.errors import InputError
from cgtatlas.flows.studies import sylver_search
from cgtatlas.kernels.sylver.search.quantity_codes import QUANTITIES
from cgtatlas.sylver.search.orders import NAMED_ORDERS
from tests.sylver.search import naive

GENUS = 9


def of_genus(stored, name, genus=GENUS):
    table = stored.table(name)
    return table[table.genus == genus]


def test_rows_of_paired_positions(stored):
    rows = of_genus(stored, "sylver_pairing_positions").set_index("position")
    assert len(rows) == len(naive.paired(GENUS))
    for gaps in naive.paired(GENUS):
        row = rows.loc[naive.name(gaps)]
        assert (row.multiplicity, row.frobenius) == (naive.generators(gaps)[0], max(gaps))
        assert row.is_symmetric == all(max(gaps) - gap not in gaps for gap in gaps)
        assert list(row.gaps) == sorted(gaps)
        assert list(row.winners) == naive.winners(gaps)
        assert list(row.struck) == [x for x in naive.moves(gaps) if naive.is_struck(gaps, x)]
        closing = [x for x in naive.moves(gaps) if max(gaps) not in naive.play(gaps, x)]
        assert row.moves_closing_frobenius == len(closing)


def test_naming_two(stored):
    (row,) = of_genus(stored, "sylver_pairing_census").itertuples()
    open_to_both = [gaps for gaps in naive.positions(GENUS) if {2, 3} <= gaps]
    assert row.two_and_three_legal == len(open_to_both)
    assert row.two_struck == sum(naive.is_struck(gaps, 2) for gaps in open_to_both)


def test_formulas_for_the_winning_gap(stored):
    rows = of_genus(stored, "sylver_pairing_descriptions").set_index("formula")
    legal, wins = dict.fromkeys(rows.index, 0), dict.fromkeys(rows.index, 0)
    for gaps in naive.paired(GENUS):
        top, least = max(gaps), naive.generators(gaps)[0]
        for formula, number in {
            "F": top,
            "second largest gap": max(gaps - {top}),
            "F - m": top - least,
            "floor(F/2)": top // 2,
            "genus": GENUS,
            "median gap": sorted(gaps)[4],
            "m - 1": least - 1,
            "m + 1": least + 1,
            "floor(m/2)": least // 2,
        }.items():
            legal[formula] += number in naive.moves(gaps)
            wins[formula] += number in naive.winners(gaps)
    assert (rows.names_a_move.to_dict(), rows.names_a_winner.to_dict()) == (legal, wins)


def test_orders_and_sieves(stored):
    rows = of_genus(stored, "sylver_shortlists_orders")
    measured = {
        gaps: {move: naive.quantities(gaps, move) for move in naive.survivors(gaps)}
        for gaps in naive.paired(GENUS)
    }
    assert len(rows) == 20
    for row in rows.itertuples():
        places, kept, dropped = [], 0, []
        for gaps, survivors in measured.items():
            values = {move: found[row.quantity] for move, found in survivors.items()}
            order = sorted(values, key=values.get, reverse=row.direction == "most")
            places.append(1 + min(map(order.index, naive.winners(gaps))))
            sieve = {move for move in order if values[move] == values[order[0]]}
            kept += len(sieve)
            if sieve.isdisjoint(naive.winners(gaps)):
                dropped.append(len(naive.winners(gaps)))
        assert (row.winner_first, row.winner_place_sum) == (places.count(1), sum(places))
        assert (row.sieve_kept, row.sieve_drops_every_winner) == (kept, len(dropped))
        assert row.sieve_drops_only_winner == dropped.count(1)


def test_chance_is_the_mean_over_every_order(stored):
    (row,) = of_genus(stored, "sylver_shortlists_chance", 8).itertuples()
    first = place = 0
    for gaps in naive.paired(8):
        orders = list(permutations(naive.survivors(gaps)))
        places = [1 + min(map(order.index, naive.winners(gaps))) for order in orders]
        first += Fraction(places.count(1), len(orders))
        place += Fraction(sum(places), len(orders))
    assert (row.expected_winner_first, row.expected_winner_place_sum) == (str(first), str(place))


def test_the_place_and_depth_of_each_search(stored):
    rows = of_genus(stored, "sylver_search_costs").set_index(["position", "search", "move_order"])
    for gaps in naive.paired(GENUS):
        finishing = rows.loc[naive.name(gaps), "finishing", "smallest_first"]
        assert finishing.root_moves_tried == 1 + naive.moves(gaps).index(naive.winners(gaps)[0])
        assert pd.isna(finishing.proof_depth)
        proof = rows.loc[naive.name(gaps), "both_bounds", "smallest_first"]
        assert proof.proof_depth == naive.proof_depth(gaps)


def test_a_new_order_adds_its_rows_and_redoes_nothing(build):
    first = build("sylver_search", max_genus=5)
    more = build("sylver_search", first.store, max_genus=5, deepening_orders=["most gaps_closed"])
    # Four genera were there. Each gains two shards, and the summary is made again.
    assert (more.reused, more.computed) == (4, 9)
    costs = more.table("sylver_search_costs").set_index(["move_order", "position", "search"])
    added = costs.closures["most gaps_closed"]
    assert len(added["3 4"]) == 5
    for gaps in naive.paired(5):
        for search, closures in added[naive.name(gaps)].items():
            rank = lambda gaps, move, wins: len(naive.play(gaps, move))  # noqa: E731
            assert closures == naive.closures(gaps, search, rank)


def test_the_parts_of_a_genus_hold_each_position_once(build, stored, monkeypatch):
    keys = {"sylver_search_costs": ["position"], "sylver_search_summary": []}
    whole = {name: of_genus(stored, name, 8) for name in keys}
    monkeypatch.setattr(sylver_search, "_LAST_WHOLE_GENUS", 6)
    cut = build("sylver_search", max_genus=8)
    for name, key in keys.items():
        order = [*key, "search", "move_order"]
        pd.testing.assert_frame_equal(
            of_genus(cut, name, 8).sort_values(order, ignore_index=True),
            whole[name].sort_values(order, ignore_index=True),
        )
    assert cut.computed == 5 + 2 + 4 + 1


def test_lists_of_orders_are_read_and_joined():
    (option,) = (option for option in sylver_search.STUDY.options if option.name == "orders")
    assert option.parse("most move, least ends_left,", Path()) == [
        "largest_first",
        "least ends_left",
    ]
    assert option.widen(["least ends_left"], ["history"]) == ["history", "least ends_left"]
    for bad in (7, [7], {"most": "move"}):
        with pytest.raises(InputError, match="list of move orders"):
            option.parse(bad, Path())


def test_the_manual_lists_every_order_and_quantity():
    manual = (Path(__file__).parents[3] / "docs" / "sylver-studies.md").read_text("utf-8")
    for name, rule in NAMED_ORDERS.items():
        assert f"| `{name}` | `{rule}` |" in manual
    for name in QUANTITIES:
        assert f"| `{name}` |" in manual
