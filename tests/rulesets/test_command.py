import pytest

from tests.svg import texts_of

SPELLINGS = {
    ("domineering", "...|..."): [
        "2x3",
        "2 × 3",
        "2X3",
        "2 by 3",
        "...\r\n...\r\n",
        "…|…",
        "... ...",
        "|.|.|.|\n|.|.|.|",
        ". . . / . . .",
        "\ufeff“...|...”",
        "Domineering('...|...')",
        'cgt_py.Domineering("...|...").canonical_form',
        "game.grid.Domineering(Grid.Empty(2,3)).CanonicalForm.Temperature",
        "game.grid.Domineering(Grid(2, 3));",
        'Domineering.Position("...|...")',
    ],
    ("Domineering", "..#|..."): ["..x|...", "..X|..."],
    ("Toads & Frogs", "tt..ff"): ["TT__FF", "T T □ □ F F", 'game.strip.ToadsAndFrogs("tt..ff")'],
    ("clobber", "xox|oxo"): ["2x3", "XOX|OXO", "BWB WBW", 'game.grid.Clobber("xox|oxo")'],
    ("hackenbush", "l(l;rl)"): [
        "L(L; RL)",
        "b(b;rb)",
        'game.graph.Hackenbush("l(l;rl)")',
        "l:Al;:Arl",
    ],
    ("hackenbush", ":A(le:A;r)"): [":{ground}le:{ground};r"],
    ("tic-tac-toe", "...|...|..."): ["", "3x3", "---/---/---", "........."],
}


@pytest.mark.parametrize(("ruleset", "board"), SPELLINGS)
def test_boards_are_read_as_people_type_them(cli, ruleset, board):
    for text in [board, *SPELLINGS[ruleset, board]]:
        assert cli("game", ruleset, text, "--json").json["board"] == board, text


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["dominoes", "2x2"], "did you mean 'domineering'"),
        (["domineering"], "give a position"),
        (["domineering", "...|.."], "row 2 has 2 cells"),
        (["domineering", "..o"], "'o' is no cell"),
        (["domineering", "0x4"], "at least one row"),
        (["domineering", "|"], "from 1 to 1,024 cells"),
        (["domineering", "999999x999999"], "from 1 to 1,024 cells"),
        (["domineering", "." * 200_000], "at most 100,000 characters"),
        (["domineering", 'Clobber("xo")'], "of 'Clobber', not of domineering"),
        (["domineering", "2x2", "--seconds", "0"], "time budget"),
        (["domineering", "2x2", "--seconds", "nan"], "time budget"),
        (["domineering", "2x2", "--memory-mb", "-1"], "memory budget"),
        (["domineering", "2x2", "--chps", "3"], "did you mean '--chips'"),
        (["toads_and_frogs", "1x5"], "write its cells"),
        (["hackenbush", "l(l;r"], "not closed"),
        (["hackenbush", "l)"], "')' is out of place"),
        (["hackenbush", "l(l;r)l"], "after )"),
        (["hackenbush", "lxr"], "'x' is out of place"),
        (["hackenbush", "l" * 201], "200 edges"),
        (["tic_tac_toe", "4x4"], "3x3"),
        (["tic_tac_toe", "xxx|ooo|..."], "both players"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_bad_input_gets_one_message(cli, words, cause):
    answer = cli("game", *words)
    assert (answer.status, answer.out, answer.err.count("\n")) == (2, "", 1)
    assert cause in answer.err


def test_the_fields_of_a_board(cli):
    fields = cli("game", "domineering", "2x4", "--chips", 6, "--json").json
    expected = {
        "status": "solved",
        "canonical": "{{2|0}|0}",
        "outcome": "R",
        "temperature": "0",
        "richman_as_played": "1/2",
        "richman_canonical": "19/32",
        "chips_threshold": "3*",
    }
    assert expected.items() <= fields.items()
    assert {"board": ".#..|.#..", "canonical": "{2|0}", "wins": False} in fields["left_best_moves"]
    shown = cli("game", "domineering", "2x4").out
    assert "1/2 as played; 19/32 for the canonical form" in shown and "= 0, which wins" in shown


def test_tic_tac_toe_has_an_auction_alone(cli):
    shown = cli("game", "tic_tac_toe", "--chips", 256).out
    assert "more than 133/256 of the money" in shown and "Left needs 134\n" in shown
    assert "canonical" not in shown
    assert "Left has won" in cli("game", "tic_tac_toe", "xxx|...|...", "--chips", 2).out


def test_a_board_past_the_budget_says_so(cli, tmp_path):
    words = "game", "domineering", "8x8", "--memory-mb", 5, "--chips", 3
    answer = cli(*words, "--figure", tmp_path / "a.svg")
    assert answer.status == 0 and "the memory budget of 5 MB ran out" in answer.out
    assert "R is unknown" in texts_of((tmp_path / "a.svg").read_bytes())
    fields = cli(*words, "--json").json
    assert {name for name, value in fields.items() if value is not None} == {
        "ruleset",
        "board",
        "status",
        "stopped",
        "chips",
    }
    assert fields["status"] == "partial"
