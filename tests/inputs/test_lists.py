"""Lists of numbers, as people type them and as other programs print them."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cgtatlas.base.errors import InputError
from cgtatlas.base.number_lists import number_list
from cgtatlas.sylver.notation import read_position


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [
        ("[2|5|9]", [2, 5, 9]),
        ("( [2; 5] )", [2, 5]),
        ("{100,200}", [100, 200]),
        ("16,21,156", [16, 21, 156]),
        ("3 1,000 2,000,500", [3, 1000, 2_000_500]),
        ("1,000, 2,000", [1000, 2000]),
        ("1\u202f500 7", [1500, 7]),
        ("[ 7 .. 13 ]", range(7, 14)),
        ("[ 4, 5 .. 7 ]", range(4, 8)),
        ("1 4..6 9..9", [1, 4, 5, 6, 9]),
        ("{1,...,6}", range(1, 7)),
        ("{1, 2, …, 6}", range(1, 7)),
        (r"{1,\ldots,6}", range(1, 7)),
        ("{1,3,5,...,11}", range(1, 12, 2)),
    ],
)
def test_lists(typed, numbers, caplog):
    assert number_list(typed, "it") == list(numbers)
    assert caplog.messages == []


@pytest.mark.parametrize(
    ("typed", "numbers", "said"),
    [
        ("100,200", [100, 200], "100,200 is read as the 2 numbers 100 and 200."),
        ("927 1,618", [927, 1618], "1,618 is read as the one number 1618."),
    ],
)
def test_a_comma_that_could_be_either_is_explained(typed, numbers, said, caplog):
    assert (number_list(typed, "it"), caplog.messages[0]) == (numbers, said)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3, 100,200", "ambiguous"),
        ("3,4 100,200", "ambiguous"),
        ("{2,100, 7}", "ambiguous"),
        ("1,500, 2,500", "ambiguous"),
        ("1 000", "ambiguous"),
        ("[1,3..9]", "GAP reads a step"),
        ("{2,4,...,16}", "dots .* are ambiguous"),
        ("{1,2,4,...,16}", "dots .* are ambiguous"),
        ("{1,3,5,...,10}", "dots .* are ambiguous"),
        ("{1,2,...}", "a number on each side"),
        ("1..;,;", "a number on each side"),
        ("5..1", "must rise"),
        ("1..10^9", "at most 10,000"),
        pytest.param("1..9999 " * 101, "at most 1,000,000 numbers in all", id="many ranges"),
        ("{1, 2", "does not end"),
        ("10^100000000 3", "more than 2,150 digits"),
        ("1e99999999999", "more than 2,150 digits"),
    ],
)
def test_refusals(typed, cause):
    with pytest.raises(InputError, match=cause):
        number_list(typed, "it")


@settings(suppress_health_check=list(HealthCheck))
@given(
    st.lists(st.integers(0, 2000), min_size=1, max_size=4),
    st.lists(st.sampled_from([",", ", ", " ", "; "]), min_size=4, max_size=4),
)
def test_no_mix_of_separators_is_misread_in_silence(caplog, numbers, separators):
    typed = "".join(f"{s}{n}" for n, s in zip(numbers, separators, strict=False)).lstrip(",; ")
    caplog.clear()
    try:
        assert number_list(typed, "it") == numbers or caplog.messages
    except InputError as refusal:
        assert "ambiguous" in str(refusal)


@pytest.mark.parametrize(
    ("typed", "generators"),
    [
        ("[ 7 .. 13 ]", range(7, 14)),
        ("NumericalSemigroup(4,7)", [4, 7]),
        ("gap> s := NumericalSemigroup( [ 4, 7 ] );;", [4, 7]),
        ('NumericalSemigroup("gaps", [1, 2, 4])', [3, 5, 7]),
        ("NumericalSemigroupByGaps([1..3])", [4, 5, 6, 7]),
        ("\u23295, 7\u232a", [5, 7]),
        ("\u30085, 7\u3009", [5, 7]),
        ("5,101", [5, 101]),
    ],
)
def test_positions_from_gap(typed, generators):
    assert read_position(typed).generators == tuple(generators)


def test_the_commands_read_them(cli):
    assert cli("sylver", "[ 7 .. 13 ]", "--json").json["genus"] == 6
    assert cli("subtraction", "{1,...,6}", "--json").json["period"] == 7
    assert cli("welter", "[2|5|9]", "--json").json["position"] == [2, 5, 9]
    for words in (["nim", "3,", "100,200"], ["welter", "{2,100, 7}"], ["sylver", "7, 1,500"]):
        answer = cli(*words)
        assert (answer.status, answer.out) == (2, "") and "ambiguous" in answer.err


@pytest.mark.parametrize(
    "words",
    [
        "2 5 --position 5 12",
        "2 5 --position=5 12 --heaps 100",
        "2 --heaps 100 5 --position 5, 12",
        "--position 5,12 2 5",
        "--position 5 --position 12 2 5",
    ],
)
def test_heaps_after_the_moves_are_no_moves(cli, words):
    answer = cli("subtraction", *words.split(), "--json").json
    assert (answer["moves"], answer["position"], answer["outcome"]) == ([2, 5], [5, 12], "P")
