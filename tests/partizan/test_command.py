from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cgtatlas.partizan.fraction_text import brief_fraction
from tests.svg import drawn_texts


def test_json(cli):
    assert cli("value", "{1|-1}", "--json").json == {
        "canonical": "{1|-1}",
        "outcome": "N",
        "birthday": 2,
        "left_stop": "1",
        "right_stop": "-1",
        "temperature": "1",
        "mean": "0",
        "is_number": False,
        "is_infinitesimal": False,
        "is_all_small": False,
        "atomic_weight": None,
        "negative": "{1|-1}",
        "richman_form": "canonical",
        "richman": "1/2",
        "richman_canonical": "1/2",
        "first_bid": "1/4",
        "auction_winner": "tie",
    }


@pytest.mark.parametrize(
    ("words", "canonical"),
    [
        (["-1*"], "-1*"),
        (["-v"], "^"),
        (["-1|-2"], "{-1|-2}"),
        (["-tiny(1)"], "{{1|0}|0}"),
        (["^", "+", "^", "-", "*"], "^2*"),
    ],
)
def test_a_minus_is_no_flag_and_words_are_joined(cli, words, canonical):
    assert cli("value", "--json", *words).json["canonical"] == canonical


def test_what_looks_like_arithmetic_is_said_in_words(cli):
    assert "3^5 is 3 plus 5 ups, not a power" in cli("value", "3^5").out
    answer = cli("value", "3*5", "--json").json
    assert answer["read_as"] == ["3*5 is 3 plus the nimber *5, not a product"]
    assert answer["canonical"] == "3*5" and "read as" not in cli("value", "^2*3 + 3↑5").out


def test_a_value_of_many_digits_is_exact_in_json_and_brief_in_text(cli):
    numerator, denominator = cli("value", "20000", "--json").json["richman"].split("/")
    assert (int(Decimal(numerator)), int(Decimal(denominator))) == (2**20_001 - 1, 2**20_001)
    assert " 1 - 2^-20001 (Right wins" in cli("value", "20000").out


@given(st.lists(st.tuples(st.sampled_from([-1, 1]), st.integers(0, 400)), max_size=9))
def test_a_brief_fraction_is_exact(terms):
    number = sum((Fraction(sign, 2**bits) for sign, bits in terms), Fraction(0))
    words = brief_fraction(number).replace("- ", "-").replace("+ ", "").split()
    powers = (word.partition("2^") for word in words)
    assert number == sum(
        int(f"{head}1") * Fraction(2) ** int(exponent) if exponent else Fraction(head)
        for head, _, exponent in powers
    )


def test_as_typed_changes_the_auction_alone(cli):
    plain, typed = (cli("value", "{*|}", "--json", *flag).json for flag in ([], ["--as-typed"]))
    assert {name: typed[name] for name in plain if plain[name] != typed[name]} == {
        "richman_form": "as_typed",
        "richman": "3/4",
        "first_bid": "-1/4",
        "auction_winner": "L",
    }


def test_text_with_steps(cli):
    lines = cli("value", "{1|*}", "--steps").out.splitlines()
    assert lines[0].split() == ["canonical", "form", "{1|*}"]
    assert lines[-1] == "R({1|*}) = (3/4 + 1/2) / 2 = 5/8    Left moves to 1; Right moves to *"


def test_each_step_rests_on_earlier_ones(cli):
    answer = cli("value", "{2|1} + {3|*} + ^* + 1/2", "--as-typed", "--steps", "--json").json
    known = {}
    for step in answer["steps"]:
        left = known[step["left_move"]] if step["left_move"] else 0
        right = known[step["right_move"]] if step["right_move"] else 1
        assert step["position"] not in known
        known[step["position"]] = Fraction(left + right, 2)
        assert str(known[step["position"]]) == step["richman"]
    assert (step["position"][0], step["richman"]) == ("G", answer["richman"])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["{1|0}}"], ">>>}<<<"),
        ([""], "no game"),
        (["1", "--step"], "--steps"),
        (["3000", "--steps"], "too many to list"),
        (["6000 - 6000", "--as-typed"], "too large as typed"),
        (["1", "--figure", "tree.txt"], ".svg"),
    ],
)
def test_bad_input(cli, words, cause):
    answer = cli("value", *words)
    assert (answer.status, answer.out, answer.err.count("\n")) == (2, "", 1)
    assert cause in answer.err


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        (["0"], "R = 1/2"),
        (["{20000|0}"], "R ≈ 0.7500"),
        (["*40 + {900|1}"], "{900∗40|1∗40}"),
        (["{*|} + ±1", "--as-typed"], "R = 3/4"),
    ],
)
def test_figure(cli, tmp_path, typed, text):
    assert text in drawn_texts(cli, tmp_path, "value", *typed)
