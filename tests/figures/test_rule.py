"""The rule that gives a claim its status, as docs/claims.md states it."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from cgtatlas.figures.claims.cases import NO_EXCEPTION, split
from cgtatlas.figures.claims.claim import Claim, Finding, Further
from cgtatlas.figures.claims.rule import judge
from cgtatlas.figures.claims.values import (
    Example,
    about,
    above,
    at_least,
    at_most,
    below,
    ratio,
    share,
)
from cgtatlas.figures.tables import Tables, require

THIRTEENTH = Fraction(1, 13)


def judged(published, computed, **notes):
    check = computed if callable(computed) else lambda _: computed
    return judge(
        Claim("a-claim", "statement", published, check, "definition", **notes), Tables(None)
    )


@pytest.mark.parametrize(
    ("published", "right", "wrong"),
    [
        (1405, np.int64(1405), 1406),
        ("5/8", Fraction(5, 8), Fraction(5, 9)),
        ((2, 2), [2, 2], (2, 2, 2)),
        (True, np.True_, 1),
        ([], pd.Series([], dtype=int), [0]),
        ("22.3%", share(2234, 10_000), share(2236, 10_000)),
        ("41%", share(406, 1000), share(404, 1000)),
        ("2.9", ratio(2851, 1000), ratio(2849, 1000)),
        (at_most(THIRTEENTH), THIRTEENTH, share(46, 592)),
        (at_least(THIRTEENTH), THIRTEENTH, share(45, 592)),
        (below(THIRTEENTH), share(45, 592), THIRTEENTH),
        (above(1), ratio(1001, 1000), ratio(1)),
        (about(Fraction(1, 3)), share(3, 10), share(8, 28)),
        (about(Fraction(1, 3)), share(11, 30), share(3, 8)),
    ],
)
def test_agreement_decides_and_an_assumption_only_excuses(published, right, wrong):
    for notes, failing in (({}, "differs"), ({"assumed": "two heaps"}, "definition_unknown")):
        for foreseen in ({}, {"differs": "why"}):
            rows = [judged(published, value, **notes, **foreseen) for value in (right, wrong)]
            assert [row["status"] for row in rows] == ["reproduced", failing]
            assert rows[0]["expected_status"] == (failing if foreseen else "reproduced")


def test_values_are_labelled_and_one_disagreement_is_enough():
    published = {"positions": 11_769, "lost": 1_406, "share": None, "first": None}
    row = judged(published, (11_769, 1_407, share(1_407, 11_769), None))
    assert row["published"] == "positions: 11,769; lost: 1,406"
    assert row["computed"] == "positions: 11,769; lost: 1,407; share: 12.0%"
    assert row["explanation"] == "The tables give 1,407 for “lost”, against the stated 1,406."
    assert [(fact["name"], fact["value"]) for fact in row["facts"]] == [
        ("a-claim.positions", 11_769),
        ("a-claim.lost", 1_407),
        ("a-claim.share", "469/3923"),
    ]


@pytest.mark.parametrize(
    ("published", "computed", "cause"),
    [
        ({"a": 1, "b": 2}, (1, 2, 3), "3 values for 2 labels"),
        ({"a": None}, 1, "no published value"),
    ],
)
def test_a_claim_that_compares_nothing_is_a_mistake(published, computed, cause):
    with pytest.raises(ValueError, match=cause):
        judged(published, computed)


def test_a_shallow_store_gives_a_reason_and_no_value():
    row = judged(3, lambda _: require(False, "the census to genus 16"))
    assert (row["status"], row["reason"]) == ("not_computed", "needs the census to genus 16")
    assert "computed" not in row


@pytest.mark.parametrize(
    ("lost", "status", "further", "counterexample"),
    [
        ([0, 0, 0, 0], "reproduced", "holds", None),
        ([0, 0, 1500, 7], "reproduced", "fails", "genus 3 has 1,500, the first of 2"),
        ([0, 5, 0, 7], "differs", None, None),
    ],
)
def test_only_what_reproduces_is_tried_further(lost, status, further, counterexample):
    rows = pd.DataFrame({"genus": [1, 2, 3, 4], "lost": lost})
    cases = split(rows, rows.genus <= 2, "genus 4")
    row = judged(
        NO_EXCEPTION, cases.exceptions("lost > 0", "genus {genus} has {lost}, the first of {count}")
    )
    found = row["status"], row.get("further_status"), row.get("counterexample")
    assert found == (status, further, counterexample)


def test_a_disagreement_under_an_assumption_is_not_tried_further():
    finding = Finding(4, Further("day 3", Example("↑", {})))
    assert "further_status" not in judged(3, finding, assumed="a sample")
