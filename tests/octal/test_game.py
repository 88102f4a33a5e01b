import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cgtatlas.base.errors import InputError
from cgtatlas.octal.code import Code
from cgtatlas.octal.game import octal_game
from cgtatlas.octal.notation import read_codes
from cgtatlas.octal.published import published
from tests.octal import naive
from tests.octal.published import PERIODS


@pytest.mark.parametrize("code", PERIODS)
def test_published_periods(code):
    game = octal_game(code, 10**6)
    assert (game.status, game.preperiod, game.period, game.heaps) == ("proved", *PERIODS[code])
    assert octal_game(code, game.heaps - 1).status != "proved"


def test_a_published_period_is_that_of_every_equivalent_code():
    shown = {code: published(Code.of(code)) for code in read_codes("three-digit four-point")}
    short = {c: p for c, p in shown.items() if 0 < (p["published_heaps_for_proof"] or 0) < 20_000}
    assert len(short) > 200
    for code, figures in short.items():
        game = octal_game(code)
        assert [game.preperiod, game.period, game.heaps] == list(figures.values())[:3], code
    assert shown["0.6"]["published_period"] is None


def test_a_published_period_is_shown_and_never_used(cli):
    answer = cli("octal", "0.106", "10^12", "--heaps", 500, "--json").json
    assert (answer["status"], answer["period"], answer["outcome"]) == ("open", None, "unknown")
    assert answer["published_heaps_for_proof"] == 1_587_220_808_545
    assert "465384263797 (OEIS A071458); 1,587,220" in cli("octal", "0.106", "--heaps", 500).out


@settings(max_examples=120)
@given(
    st.sampled_from(["0.77", "0.07", "4.7", "0.05", "0.3", "0.6", "4.12", "0.0", "0.55", "Grundy"]),
    st.lists(st.integers(0, 399), min_size=1, max_size=3),
)
def test_winning_moves(code, heaps):
    values = naive.grundy(code, max(heaps) + 1)
    grundy = naive.total(values, heaps)
    expected = [
        (heap, take, left)
        for heap in dict.fromkeys(heaps)
        for take, left in naive.moves(code, heap)
        if naive.total(values, left) == grundy ^ values[heap]
    ]
    game = octal_game(code, 400)
    position = game.position(*heaps)
    assert (position.grundy, list(position.winning_moves)) == (grundy, expected)
    few = game.position(*heaps, max_moves=2)
    assert (few.winning_move_count, list(few.winning_moves)) == (len(expected), expected[:2])


def test_a_huge_heap():
    kayles, heap = octal_game("Kayles"), 10**100
    assert kayles.grundy(heap) == naive.grundy("0.77", 100)[84 + heap % 12]
    position = kayles.position(heap, max_moves=50)
    assert position.winning_move_count > heap // 100
    assert len(position.winning_moves) == 50
    for move in position.winning_moves:
        assert sum(move.leave) + move.take == heap
        assert kayles.grundy(*move.leave) == 0


def test_nothing_is_guessed_from_an_apparent_period():
    game = octal_game("0.45", 1000)
    assert (game.status, game.period, game.heaps_for_proof) == ("apparent", 20, 1038)
    assert game.position(1000).outcome == "unknown"
    with pytest.raises(InputError, match="no proved period"):
        game.grundy(1000)


@pytest.mark.parametrize("heap", [-1, 2.5, None, "x"])
def test_a_heap_is_a_whole_number(heap):
    with pytest.raises(InputError, match="a heap must be a whole number"):
        octal_game("0.3").grundy(heap)


def test_a_high_limit_costs_nothing_after_a_proof():
    assert octal_game("0.77", 2**32).heaps == 168


def test_the_command_as_json(cli):
    answer = cli("octal", "0,77", "4", "10^18", "--json", "--max-moves", "1").json
    expected = {"code": "0.77", "status": "proved", "preperiod": 71, "period": 12, "heaps": 168}
    assert answer.items() >= expected.items()
    assert (answer["position"], answer["outcome"]) == ([4, 10**18], "P")
    answer = cli("octal", "Dawson's", "Kayles", "4", "--json").json
    assert answer["winning_moves"] == [{"heap": 4, "take": 2, "leave": [1, 1]}]


def test_the_command_as_text(cli):
    assert "5 to 2 + 2" in cli("octal", "Kayles", "5").out
    assert "outcome        unknown" in cli("octal", "0.6", "10^18", "--heaps", "300").out
    assert "open: no period within 70,001 heaps" in cli("octal", "0.14", "70000").out


@pytest.mark.parametrize(
    "words",
    [
        *("4", "0.8", "1.7", "0.77 -3", "0.77 0.07", "0.77 --heaps 0", "0.77 --jsn"),
        *("0.77 --to 5", "0.77 --b-file - --json", "0.77 --b-file no/such/folder"),
        *(
            "0.77 --b-file - --from 5 --to 4",
            "0.77 --b-file - --from 200",
            "0.77 --b-file - --to x",
        ),
        *("0.77 --b-file - --to 10^15", "0.6 --b-file - --to 100 --heaps 100"),
        *("0.6 --b-file - --from 10^18 --to 10^18 --heaps 9", "0.6 --store no/such/store"),
    ],
)
def test_the_command_refuses(cli, words):
    answer = cli("octal", *words.split())
    assert (answer.status, answer.out, answer.err.count("\n")) == (2, "", 1)


@pytest.mark.parametrize("words", ["0.77", "0.6 --heaps 1"])
def test_figure(cli, tmp_path, words):
    assert cli("octal", *words.split(), "--figure", tmp_path / "game.svg").status == 0
    assert "Grundy value" in (tmp_path / "game.svg").read_text()


def b_file(values, first=0):
    return "".join(f"{heap} {value}\n" for heap, value in enumerate(values, first))


def test_a_b_file(cli, tmp_path):
    file = tmp_path / "b002188.txt"
    answer = cli("octal", "Grundy's", "game", "--heaps", 300, "--b-file", file)
    assert "open: no period within 300 heaps" in answer.out
    assert file.read_bytes() == b_file(naive.grundy("Grundy", 300)).encode()
    assert cli("octal", "0.6", "--heaps", 9, "--to", 9, "--b-file", file).status == 2
    assert file.read_text().endswith("\n299 " + str(naive.grundy("Grundy", 300)[-1]) + "\n")


def test_a_b_file_of_any_range(cli):
    lines = cli("octal", "0.14", "--b-file", "-", "--from", 1, "--to", "70,000").out
    assert lines == b_file(octal_game("0.14", 70_001).values()[1:], 1)
    lines = cli("octal", "Kayles", "--b-file", "-", "--from", "10^30", "--to", 10**30 + 29).out
    assert lines == b_file(naive.grundy("0.77", 200)[84 + 10**30 % 12 :][:30], 10**30)
