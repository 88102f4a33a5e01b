from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cgtatlas import Game, InputError
from cgtatlas.partizan.chips import chip_thresholds
from cgtatlas.partizan.graph import Graph, RichmanValues
from tests.partizan import naive, naive_chips
from tests.partizan.strategies import forms

# From another program's search over all bids, for 0 to 6 chips: Develin and Payne's threshold,
# and those of Kant, Larsson, Rai and Upasany with the marker and without it.
KNOWN = {
    "0": ("0* 1 1* 2 2* 3 3*", "never " * 7, "0 " * 7),
    "*": ("0* 1 1* 2 2* 3 3*", "0 1 1 2 2 3 3", "never 1 2 2 3 3 4"),
    "1": ("0 0* 0* 1 1 1* 1*", "0 " * 7, "0 " * 7),
    "1/2": ("0 1 1 1* 1* 2* 2*", "0 " * 7, "0 " * 7),
    "^": ("0* 1 1* 2 2* 3 3*", "0 0 0 1 1 1 1", "0 1 1 1 1 2 2"),
    "{1|-1}": ("0* 1 1* 2 2* 3 3*", "0 1 1 2 2 3 3", "never 1 2 2 3 3 4"),
}
NAMES = ("develin_payne_threshold", "kant_chips_with_marker", "kant_chips_without_marker")


def thresholds(found):
    return tuple(getattr(found, name) for name in NAMES)


@pytest.mark.parametrize("text", KNOWN)
def test_the_command_gives_the_known_thresholds(cli, text):
    answers = [cli("value", text, "--chips", chips, "--json").json for chips in range(7)]
    assert [answer["chips_threshold"] for answer in answers] == KNOWN[text][0].split()
    for name, expected in zip(NAMES, KNOWN[text], strict=True):
        assert [str(answer[name]) for answer in answers] == expected.split()


@settings(max_examples=300)
@given(forms, st.integers(0, 9))
def test_thresholds_bids_and_moves_agree_with_all_bids(form, total):
    found = Game.as_typed(naive.braces(form)).with_chips(total)
    assert thresholds(found) == naive_chips.thresholds(form, total)
    if found.develin_payne_threshold == "never":
        assert found.develin_payne_bid is None
        return
    chips, marker = int(found.develin_payne_threshold.rstrip("*")), "*" in thresholds(found)[0]
    bid, uses = found.develin_payne_bid, found.develin_payne_uses_marker
    assert bid <= chips and marker >= uses
    assert naive_chips.bid_wins(form, total, chips, marker, bid, [uses])
    assert not any(naive_chips.bid_wins(form, total, chips, marker, less) for less in range(bid))
    # She wins the bidding against a bid of 0, or on a tie.
    if bid or uses or not marker:
        purse = total, chips - bid, marker and not uses
        if found.develin_payne_move is None:
            assert all(naive_chips.develin_payne(option, *purse) for option in form[1])
        else:
            assert naive.read(found.develin_payne_move) in form[0]
            assert naive_chips.develin_payne(naive.read(found.develin_payne_move), *purse)


@given(forms)
def test_no_chips_is_alternating_play_and_many_give_the_richman_value(form):
    auction = Game.as_typed(naive.braces(form))
    _, first, second = thresholds(auction.with_chips(0))
    assert (first == 0, second == 0) == tuple(naive.outcome(form) in s for s in ("LN", "LP"))
    least = int(auction.with_chips(10**18).develin_payne_threshold.rstrip("*"))
    assert abs(least - 10**18 * (1 - naive.richman(form))) < 10
    assert RichmanValues(Graph.of(auction.positions))[-1] == naive.richman(form)


@pytest.mark.parametrize("text", ["200", "-200", "{200|-70}", "{-64|63}", "{66|{0|-61}}"])
@pytest.mark.parametrize("chips", [0, 7, 10**18])
def test_far_integers_are_cut_short_with_no_change(text, chips):
    game = Game(text)
    graph = Graph.of(game.auction.positions)
    whole = chip_thresholds(graph, len(graph.levels) - 1, chips, [], str)
    assert thresholds(game.with_chips(chips)) == thresholds(whole)
    assert RichmanValues(graph)[-1] == game.richman


def test_the_form_as_typed_has_its_own_threshold(cli):
    plain, typed = (cli("value", "{*|}", "--chips", 8, *flag).out for flag in ([], ["--as-typed"]))
    assert "Left needs 4* (* is the marker)" in plain and "Left needs 2\n" in typed
    assert "she bids 2" in typed and "moves to *" not in typed and "makes Right move" in typed


@pytest.mark.parametrize("chips", ["-1", "2.5", "many", "10^19", "10^100000"])
def test_bad_chips_are_refused(cli, chips):
    answer = cli("value", "1", "--chips", chips)
    assert answer.status == 2 and "chips" in answer.err and not answer.out


@pytest.mark.parametrize("chips", [-1, 2.5, "3", None])
def test_bad_chips_are_refused_in_python(chips):
    with pytest.raises(InputError, match="whole number"):
        Game(1).with_chips(chips)


def test_the_table_of_day_3(stored):
    built = stored.study("chips")
    table = built.table("chips_values").astype(object)
    table = table.where(table.notna(), None)
    assert len(table) == 1474 * 33
    for row in table[table.chips <= 4].itertuples():
        form = naive.read(row.canonical)
        assert thresholds(row) == naive_chips.thresholds(form, row.chips)
        assert Fraction(row.richman) == naive.richman(form)
    texts = table.develin_payne_threshold.str.rstrip("*").replace("never", "None")
    assert texts.tolist() == [*map(str, table.develin_payne_chips)]
    values = stored.study("values").table("values")
    assert table[table.chips == 32].canonical.tolist() == values.canonical.tolist()


def test_more_chips_reuse_the_whole_blocks(build):
    first = build("chips", max_chips=0, tic_tac_toe_chips=600)
    further = build("chips", first.store, tic_tac_toe_chips=1030)
    assert (first.computed, further.computed, further.reused) == (3, 2, 2)
    table = further.table("chips_tic_tac_toe")
    assert table.chips.tolist() == [*range(1031)]
    # Another 256 chips raise the threshold by 133.
    assert set(table.develin_payne_chips[1:].diff(256).dropna()) == {133}
