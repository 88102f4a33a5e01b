"""Guessing, checking, replaying, and periods from checkpoints."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cgtatlas.base.errors import InputError
from cgtatlas.octal import checker, history, origin, probing, recurrence, search
from cgtatlas.octal.code import Code
from cgtatlas.octal.game import octal_game
from cgtatlas.octal.history import History
from cgtatlas.octal.known import KnownValues
from cgtatlas.octal.period import periodicity
from cgtatlas.octal.profile import profile
from tests.octal import naive
from tests.octal.windows import joined, searched, windowed

START, STOP = 2**16 + 1, 200_000
NO_SPLITS = "0.0300003000000002000000003000200000000000003"


@pytest.mark.parametrize("code", ["0.6", "0.106", "0.104", "0.167", "0.3107", "4.367", NO_SPLITS])
def test_checked_guesses_are_the_values(code):
    exact = searched(code, STOP)
    values = np.concatenate(
        [exact[:START], joined(windowed(code, exact[:START]).checked(START, STOP))]
    )
    assert np.array_equal(values, exact)
    for heap in range(START, STOP, 4999):
        assert values[heap] == naive.mex_of_heap(code, values, heap)


@pytest.mark.parametrize(
    ("code", "start", "rare_heap"),
    [("0.64", START, 156_751), ("0.14", 90_000, 178_727), ("Grundy", 80_000, 82_860)],
)
def test_the_check_stops_at_a_late_rare_heap(code, start, rare_heap):
    exact = searched(code, STOP)
    sequence = windowed(code, exact[:start])
    assert np.array_equal(joined(sequence.checked(start, STOP)), exact[start:rare_heap])
    (guess,) = sequence.values(rare_heap, rare_heap + 1)
    assert guess > naive.mex_of_heap(code, exact, rare_heap)


def test_the_first_value_with_a_new_bit_is_no_rare_heap():
    code, heap, value = "0.3107", 2_354_051, 64
    exact = searched(code, heap + 1000)
    assert exact[:heap].max() < value == exact[heap]
    sequence = History([exact[: heap - 1000]])
    sequence.recurrence = windowed(code, exact[:START]).recurrence
    assert np.array_equal(joined(sequence.checked(heap - 1000, heap + 1000)), exact[-2000:])


@pytest.mark.parametrize(
    ("module", "name", "value"),
    [
        (checker, "_DEPTH", 2**15),
        (probing, "_PROBE_COST", 10**9),
        (probing, "_PROBE_COST", 0.1),
        (recurrence, "_UNPROBED_SHARE", 0.9),
    ],
)
def test_no_plan_changes_a_value_or_a_verdict(monkeypatch, module, name, value):
    monkeypatch.setattr(module, name, value)
    exact = searched("0.64", STOP)
    checked = joined(windowed("0.64", exact[:START]).checked(START, STOP))
    assert np.array_equal(checked, exact[START:156_751])


def test_a_heap_with_no_witness_in_the_window_looks_further(monkeypatch):
    verdicts, look = [], checker.has_splits
    monkeypatch.setattr(checker, "_DEPTH", 200)
    monkeypatch.setattr(probing, "_SAMPLE", 200)
    monkeypatch.setattr(checker, "has_splits", lambda *a: verdicts.append(look(*a)) or verdicts[-1])
    exact = searched("0.64", STOP)
    checked = joined(windowed("0.64", exact[:156_500]).checked(156_500, 157_000))
    assert np.array_equal(checked, exact[156_500:156_751])
    assert len(verdicts) > 100 and verdicts.index(False) == len(verdicts) - 1


@pytest.fixture(scope="module")
def checkpointed():
    sequence = windowed("0.106", searched("0.106", STOP)[:START])
    assert len(joined(sequence.checked(START, STOP))) == STOP - START
    return sequence


@settings(max_examples=60)
@given(st.integers(0, STOP), st.integers(0, 20_000))
def test_any_stretch_comes_again_from_a_checkpoint(checkpointed, start, length):
    checkpointed._held.clear()
    stop = min(start + length, STOP)
    assert np.array_equal(checkpointed.values(start, stop), searched("0.106", STOP)[start:stop])


def test_a_check_guesses_each_heap_once_and_holds_few(monkeypatch):
    guessed, go_on = [], recurrence.Recurrence.continued
    sequence = windowed("0.106", searched("0.106", STOP)[:START])

    def counting(self, before, start, stop, pause):
        guessed.append(stop - start)
        return go_on(self, before, start, stop, pause)

    monkeypatch.setattr(recurrence.Recurrence, "continued", counting)
    monkeypatch.setattr(history, "_VALUES_HELD", 2**18)
    for _ in sequence.checked(START, 2**24):
        assert sum(map(len, sequence._held.values())) <= 2**18 + 3 * 2**19
    assert sum(guessed) == 2**24 - START


@pytest.mark.parametrize(
    ("code", "base", "preperiod", "period"),
    [("0.56", START, 326_640, 144), ("0.16", 2**18, 105_351, 149_459)],
)
@pytest.mark.parametrize("shift", [0, 3])
def test_checkpoints_show_what_the_whole_sequence_does(
    monkeypatch, code, base, preperiod, period, shift
):
    monkeypatch.setattr("cgtatlas.octal.known.LONG", base)
    rules, exact = Code.of(code), searched(code, 700_000)
    sequence, own = windowed(code, exact[:base]), np.pad(exact, (shift, 0))
    for _ in sequence.checked(base, len(exact)):
        pass
    start = preperiod + shift
    edges = (start + 2 * period, -(-4 * start // 3), rules.heaps_for_proof(start, period))
    found = set()
    for limit in (edge + step for edge in edges for step in (-1, 0) if edge > base + shift):
        known = KnownValues(rules, sequence, limit, shift)
        assert known.found == periodicity(rules, own[:limit])
        found.add(known.found.status)
    assert found == {"open", "apparent", "proved"}
    assert profile(known)[0] == profile(KnownValues(rules, History([own]), limit))[0]


@pytest.mark.parametrize("code", ["0.0003", "0.05", NO_SPLITS])
def test_a_period_that_starts_before_the_window(monkeypatch, code):
    monkeypatch.setattr("cgtatlas.octal.known.LONG", 2**15)
    standard, shift = Code.of(code).standard_form()
    sequence = History([searched(str(standard), 2**16)])
    sequence.recurrence = windowed("0.3", searched("0.3", 2000)).recurrence
    found = KnownValues(Code.of(code), sequence, 2**16, shift).found
    assert found == periodicity(Code.of(code), searched(code, 2**16)) and found.period


def test_a_query_goes_back_to_a_rare_heap_and_on_again(monkeypatch):
    monkeypatch.setattr(search, "LONG", 2**17)
    monkeypatch.setattr(search, "DEFAULT_KEPT_HEAPS", 0)
    monkeypatch.setattr(origin, "WINDOWS_IN_A_SEQUENCE", 4)
    game, exact = octal_game("0.64", 1_100_000), searched("0.64", 1_100_000)
    assert np.array_equal(game.values(), exact)
    assert (game.status, game.statistics["last_rare_heap"]) == ("open", 156_751)
    heap = 1_099_999
    splits = [
        exact[1 : left // 2 + 1] ^ exact[left - 1 :: -1][: left // 2]
        for left in (heap - 1, heap - 2)
    ]
    expected = sum((sums == 0).sum() for sums in splits) + (exact[heap - 1] == 0)
    assert game.position(heap, max_moves=1).winning_move_count == expected

    monkeypatch.setattr(search, "MAX_WHOLE_HEAPS", 2**17)
    with pytest.raises(InputError, match="come so late"):
        octal_game("0.64", 200_000)


def test_a_long_published_period():
    game = octal_game("0.354", 2**40)
    found = game.status, game.preperiod, game.period, game.heaps
    assert found == ("proved", 10_061_916, 1180, 20_126_195)
    assert game.grundy(10**18 * 1180 + 10_061_916) == game.grundy(10_061_916)
