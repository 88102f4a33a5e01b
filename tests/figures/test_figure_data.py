"""What the figures' CSVs hold, against the essays and against the definitions."""

from fractions import Fraction

import pandas as pd
import pytest

from tests.hydra import naive as hydra
from tests.subtraction import naive as subtraction


@pytest.fixture
def data(reported):
    return lambda name, **options: pd.read_csv(reported / f"figures/{name}.csv", **options)


def test_the_census(data):
    shares = data("census-lost-share").set_index("genus")
    assert shares.loc[8].tolist() == [67, 1, pytest.approx(1 / 67)]
    assert data("census-by-genus").query("genus <= 16").sum().tolist()[1:] == [11_769, 1_406, 584]
    for name in ("census-by-multiplicity", "census-by-frobenius"):
        assert data(name).query("genus == 10").lost.sum() == 11
    assert data("census-grundy").query("genus == 10 and grundy == 0").positions.item() == 11


def test_the_sylver_essays(data):
    gaps = data("sylver-gaps").query("kind == 'a gap'").number
    assert set(gaps) == set(range(24)) - {5 * a + 7 * b for a in range(5) for b in range(4)}
    assert data("sylver-irreducible").sum().tolist()[1:] == [584, 1, 11_185, 1_405]
    assert data("sylver-struck-by-genus").sum().tolist()[1:] == [159_728, 27_215, 21_234, 0]
    winners = data("sylver-surviving-replies").query("is_winning")
    assert winners[["move", "surviving_replies"]].to_numpy().tolist() == [[4, 0], [6, 3]]
    assert data("sylver-proof-cost").iloc[-1].round(1).tolist() == [20, 18.7, 9.7, 5.9, 2.9]
    assert data("sylver-proof-depth").query("proof_depth == 1").positions.sum() == 57
    closures = data("sylver-closures").set_index("move_order")
    assert closures.closures["from_four"] == 1_198_585
    assert set(closures.index[closures.is_stand_in]) == {"learned", "history_then_parity", "random"}


def test_the_hydras(data):
    fights = data("hydra-small", dtype=str)
    assert fights.chops.tolist()[:4] == ["3", "7", "20", "21"]
    assert len(fights.chops.iloc[-1]) == 13_597
    nodes = data("hydra-growth").query("tree == '(((())))'").nodes_after
    assert nodes.tolist() == hydra.sizes("(((())))", 99)


def test_nim_has_both_positions_and_their_sums(data):
    rows = data("nim-columns", dtype={"binary": str})
    assert rows.number.tolist() == [13, 11, 9, 13 ^ 11 ^ 9, 13, 11, 6, 0]
    assert [int(digits, 2) for digits in rows.binary] == rows.number.tolist()


def test_the_heap_games(data):
    for game, values in data("subtraction-sequences").drop(columns="heap").items():
        assert values.tolist() == subtraction.values(list(map(int, game[1:-1].split(","))), 32)
    last = data("octal-unsettled").iloc[-1]
    assert last.open + last.open_earlier == (data("octal-grid").status == "open").sum() == 15
    assert data("wythoff-table").query("row == 4 and column == 9").grundy.item() == 8
    assert data("wythoff-partition").query("lane == 'neither'").number.tolist()[:3] == [17, 19, 21]
    assert data("welter-trie").to_numpy().tolist() == [[1, 9, 7], [2, 4, 5], [7, 11, 11]]


def test_the_recursion_has_each_box_line_and_bid(data):
    rows = data("richman-recursion", dtype=str)
    assert rows.groupby("root").size().to_dict() == {"*": 3, "{1|-1}": 5, "3": 4}
    for box in rows.itertuples():
        below = rows[(rows.root == box.root) & (rows.parent == box.position)]
        best = dict(zip(below.mover, map(Fraction, below.richman), strict=True))
        left, right = best.get("Left", 0), best.get("Right", 1)
        assert (Fraction(box.richman), Fraction(box.first_bid)) == (
            (left + right) / 2,
            (left - right) / 2,
        )
