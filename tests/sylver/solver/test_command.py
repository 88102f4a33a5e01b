import json

import pytest


@pytest.mark.parametrize("typed", ["5 7", "5,7", "{5, 7}", "<5,7>", "⟨5, 7⟩", "7 5 12 5", "[5;7]"])
def test_spellings_whole_and_split_by_the_shell(cli, typed):
    for words in ([typed], typed.split()):
        answer = cli("sylver", *words, "--json").json
        assert answer["generators"] == [5, 7]
        assert (answer["genus"], answer["frobenius"], answer["height"]) == (12, 23, "11")
        assert (answer["outcome"], answer["winning_moves"]) == ("N", [8])


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("6 9 20", {"frobenius": 43}),
        ("6 49", {"frobenius": 239}),
        ("5001 5002", {"frobenius": 25004999, "outcome": "N", "winning_moves": [], "states": 0}),
        ("9 10 12 --all-moves", {"winning_moves": [11, 13, 14, 17], "has_all_moves": True}),
        ("16 --seconds 0.1", {"gcd": 16, "outcome": "unknown", "height": "ω·4", "genus": None}),
        ("8 10 --threads 2", {"winning_moves": [22], "method": "periodicity", "ruled_out": None}),
        ("1", {"is_over": True, "winning_moves": []}),
        ("{}", {"height": "ω²"}),
        ("--gaps 1 2 4 7", {"generators": [3, 5], "gaps": [1, 2, 4, 7]}),
        ("16 21 156 --seconds 0.05", {"outcome": "unknown", "limit": "time"}),
    ],
)
def test_answers(cli, typed, expected):
    answer = cli("sylver", *typed.split(), "--json").json
    assert {name: answer[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("0 5", "not a positive integer"),
        ("5.5", "not a positive integer"),
        ("-3 5", "not a positive integer"),
        ("", "no position"),
        ("--gaps 5 7", "not the gaps"),
        ("5 7 --all-move", "--all-moves"),
        ("5 7 --seconds nan", "time budget"),
        ("5 7 --memory-mb 0", "memory budget"),
        ("5 7 --threads 0", "threads"),
        ("5 7 --figure line.txt", ".svg"),
        ("5 7 --proof missing/proof.json", "cannot write"),
        ("--check-proof missing.json", "cannot read"),
    ],
)
def test_refusals(cli, typed, cause):
    answer = cli("sylver", *typed.split())
    assert (answer.status, answer.out, answer.err.count("\n")) == (2, "", 1)
    assert cause in answer.err


def test_text(cli):
    lines = [line.split() for line in cli("sylver", 4, 5).out.splitlines()]
    assert ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12"] in lines
    assert ["o", "o", "o", "#", "#", "o", "o", ".", ".", ".", "WF", "."] in lines
    opening = cli("sylver", 16, "--seconds", 0.1).out
    assert "every odd move, and 2 " in opening and "not ruled out" in opening
    assert "the game is over" in cli("sylver", 1).out
    assert "Hutchings" in cli("sylver", 5001, 5002).out


def test_a_proof_goes_out_and_comes_back(cli, tmp_path):
    file = tmp_path / "proof.json"
    assert cli("sylver", 5, 7, "--proof", file).status == 0
    proof = json.loads(file.read_text())
    assert cli("sylver", 5, 7, "--proof").json == cli("sylver", "--proof", 5, 7).json == proof
    assert cli("sylver", "--check-proof", file, "--json").json["outcome"] == "N"
    file.write_text(json.dumps(proof | {"move": 9}))
    answer = cli("sylver", "--check-proof", file)
    assert answer.status == 1
    assert "the move 9" in answer.err


def test_a_proof_goes_to_the_home_folder_where_no_shell_expands_it(cli, tmp_path, monkeypatch):
    proof = cli("sylver", 5, 7, "--proof").json
    monkeypatch.setenv("HOME", str(tmp_path))
    assert cli("sylver", 5, 7, "--proof=~/proof.json").status == 0
    assert json.loads((tmp_path / "proof.json").read_text()) == proof


@pytest.mark.parametrize("typed", ["5 7", "5001 5002", "{}", "1"])
def test_figure(cli, tmp_path, typed):
    assert cli("sylver", typed, "--figure", tmp_path / "line.svg").status == 0
    assert "as squares" in (tmp_path / "line.svg").read_text(encoding="utf-8")
