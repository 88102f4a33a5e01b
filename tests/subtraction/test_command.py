import pytest

from tests.svg import drawn_texts


@pytest.mark.parametrize(
    ("typed", "moves", "preperiod", "period"),
    [
        (["1", "2"], [1, 2], 0, 3),
        (["S(1,3)"], [1, 3], 0, 2),
        (["{1, 4, 10}"], [1, 4, 10], 16, 11),
        (["{1,", "4,", "10}"], [1, 4, 10], 16, 11),
        (["4,1,3,1"], [1, 3, 4], 0, 7),
        (["1..3"], [1, 2, 3], 0, 4),
        (["1,000"], [1000], 0, 2000),
        (["1,100"], [1, 100], 0, 101),
        (["1", "1,100"], [1, 1100], 0, 1101),
    ],
)
def test_spellings(cli, typed, moves, preperiod, period):
    answer = cli("subtraction", *typed, "--json").json
    assert (answer["moves"], answer["status"]) == (moves, "proved")
    assert (answer["preperiod"], answer["period"]) == (preperiod, period)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (["0", "1"], "at least 1"),
        (["-1"], "whole number"),
        (["1.5"], "whole number"),
        (["{}"], "at least one move"),
        (["{1,2"], "does not end with"),
        (["10^9"], "at most 10,000,000"),
        (["5..2"], "must rise"),
        (["1", "--heaps", "0"], "heap limit"),
        (["1", "--position", "x"], "a heap"),
    ],
)
def test_refusals(cli, typed, cause):
    result = cli("subtraction", *typed)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert cause in result.err


def test_a_huge_position_is_solved_from_the_period(cli):
    answer = cli("subtraction", "1", "2", "--position", "10^18,2", "--json").json
    assert (answer["grundy"], answer["outcome"]) == (3, "N")
    assert answer["winning_moves"] == [[10**18, 10**18 - 2], [2, 1]]


def test_too_few_heaps_leave_the_period_open(cli):
    answer = cli("subtraction", "1", "4", "10", "--heaps", "36", "--json").json
    assert (answer["status"], answer["period"], answer["heaps"]) == ("open", None, 36)
    assert "open" in cli("subtraction", "1", "4", "10", "--heaps", "36").out


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        (["1", "2", "3"], "{1,2,3}: period 4 from heap 0, proved"),
        (["5", "90000", "--heaps", "1000"], "{5,90000}: no period proved in 1,000 heaps"),
    ],
)
def test_figure(cli, tmp_path, typed, text):
    assert text in drawn_texts(cli, tmp_path, "subtraction", *typed)
