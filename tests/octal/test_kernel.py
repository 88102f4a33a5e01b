import os
import platform
import subprocess
import sys
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cgtatlas.kernels.octal.vectors import unseen_splits
from cgtatlas.octal import stretch
from cgtatlas.octal.code import Code
from cgtatlas.octal.notation import read_codes
from cgtatlas.octal.period import periodicity
from cgtatlas.octal.runs import runs_of
from cgtatlas.octal.sequence import GrundySequence
from tests.octal import naive

DENSE = "0.640000000044000004600400404"
"""Its values grow fast, and it has no sparse space."""
codes = st.builds(
    "{}.{}".format, st.sampled_from("04"), st.text("01234567", min_size=1, max_size=7)
)


def computed(code, *stops):
    """The values to the last stop, resumed from scratch at each of the others."""
    room, known = np.empty(stops[-1], np.uint16), 0
    for stop in stops:
        GrundySequence(Code.of(code), room, known).grow(stop, lambda: None)
        known = stop
    return room


def assert_each_is_a_mex(code, values, heaps):
    assert values[heaps].tolist() == [naive.mex_of_heap(code, values, heap) for heap in heaps]


def test_the_quick_reference_follows_the_moves():
    for code in ("0.77", "4.123", "0.0046", "0.3", "Grundy"):
        assert naive.grundy(code, 80) == naive.grundy_by_moves(code, 80)


@settings(max_examples=40)
@given(codes, st.integers(1, 1500))
def test_any_code_resumed_anywhere(code, stop):
    assert computed(code, stop, 1500).tolist() == naive.grundy(code, 1500)


@pytest.mark.parametrize(
    "code", ["0.6", "0.14", "0.64", "0.104", "0.106", "0.376", "4.045", "Grundy"]
)
def test_sparse_games_far_out(code):
    values = computed(code, 70_000)
    assert_each_is_a_mex(code, values, [*range(1, 69_400, 211), *range(69_400, 70_000)])


def test_values_past_one_sweep():
    values = computed(DENSE, 6000)
    assert values.max() > 2048
    assert_each_is_a_mex(DENSE, values, list(range(1, 6000, 5)))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("_BITMAP_BITS", 2**17),
        ("_WITNESS_COST", 0),
        ("_WITNESS_COST", 10**9),
        ("_MOST_RARE_WITNESSES", -1),
        ("_MOST_OTHER_WITNESSES", 0),
    ],
)
def test_no_plan_changes_a_value(monkeypatch, name, value):
    expected = {code: computed(code, 12_000) for code in ("0.6", "0.104", "0.354", "0.04")}
    monkeypatch.setattr(stretch, name, value)
    for code, values in expected.items():
        assert np.array_equal(computed(code, 12_000), values)


@pytest.mark.parametrize(
    ("setting", "games"),
    [
        ({"NUMBA_DISABLE_JIT": "1"}, [("0.14", 600)]),
        ({"NUMBA_CPU_NAME": "generic"}, [("0.14", 9000), (DENSE, 4000)]),
        (
            {"NUMBA_CPU_NAME": "x86-64", "NUMBA_CPU_FEATURES": "+avx2"},
            [("0.14", 9000), (DENSE, 4000)],
        ),
    ],
    ids=["plain Python", "no vector extensions", "AVX2"],
)
def test_other_processors(setting, games):
    if "NUMBA_CPU_FEATURES" in setting:
        from llvmlite.binding import get_host_cpu_features

        if platform.machine() != "x86_64" or not get_host_cpu_features().get("avx2"):
            pytest.skip("this processor has no AVX2")
    script = (
        "from cgtatlas.octal.game import octal_game\n"
        "from tests.octal.windows import first_guesses\n"
        f"for game in {games}: print(octal_game(*game).values().tolist())\n"
        "print(first_guesses().tolist())"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], env=os.environ | setting)
    expected = [str(computed(*game).tolist()) for game in games]
    expected.append(str(computed("0.167", 4500)[4096:].tolist()))
    assert printed.decode().splitlines() == expected


def test_the_plain_form_of_a_sweep_step():
    values, unseen = np.zeros(200, np.uint16), np.zeros(32, np.uint64)
    values[[1, 2, 64]] = 1030, 6, 1030
    unseen[[0, 16]] = 1 << 6
    assert unseen_splits(values[::-1], values, 1, 199, unseen, 0) == 2**62
    assert unseen_splits(values[::-1], values, 1, 199, unseen, 1024) == 1 - 2**63


def test_a_value_past_its_cell_widens_all_cells():
    """A real game takes minutes to get there, so this one starts with every value of 16 bits."""
    start = np.concatenate([np.arange(2**16), np.zeros(2**16)]).astype(np.uint16)
    sequence = GrundySequence(Code.of("4.3"), np.resize(start, len(start) + 3), len(start))
    sequence.grow(len(start) + 3, lambda: None)
    assert sequence.values[len(start)] == 2**16
    assert_each_is_a_mex("4.3", sequence.values, list(range(len(start), len(start) + 3)))
    (run,) = runs_of("4.3", len(start), sequence.values[len(start) :]).to_pylist()
    assert run["grundy_values"] == sequence.values[len(start) :].tolist()


def test_grundys_game():
    values = computed("Grundy", 1, 2, 3, 700, 5000)
    assert values.tolist() == naive.grundy("Grundy", 5000)
    # OEIS A036685.
    zeros = np.flatnonzero(values == 0)
    assert (len(zeros), zeros[-1]) == (42, 1222)
    # Heaps 3 to 12 have period 3, which the bound of Guy and Smith would take for a proof.
    statuses = [periodicity(Code.of("Grundy"), values[:heaps]).status for heaps in range(1, 300)]
    assert statuses[12] == "apparent" and "proved" not in statuses


@settings(max_examples=150)
@given(codes, st.integers(1, 200))
def test_periodicity(code, heaps):
    values = computed(code, heaps)
    assert periodicity(Code.of(code), values)[:3] == naive.status(code, values.tolist())


def test_periodicity_of_every_short_binary_sequence():
    for length in range(1, 14):
        for values in product((0, 1), repeat=length):
            found = periodicity(Code.of("0.7"), np.array(values, np.uint16))
            assert found[:3] == naive.status("0.7", values)


def test_no_prefix_proves_a_false_period():
    """Allowing a preperiod of 0 in the theorem, or dropping the code's length, fails this."""
    for code in [*map(Code.of, read_codes("three-digit")), Code.of("4.0")]:
        values = computed(str(code), 120)
        for heaps in range(1, 24):
            status, start, period, _ = periodicity(code, values[:heaps])
            assert status != "proved" or (values[start:-period] == values[start + period :]).all()


@settings(max_examples=150)
@given(codes)
def test_the_standard_form_is_the_same_game(code):
    standard, shift = Code.of(code).standard_form()
    assert naive.grundy(code, 70) == ([0] * shift + naive.grundy(str(standard), 70))[:70]
    assert standard.standard_form() == (standard, 0)


def test_equivalence_goes_by_rule():
    def standard(code):
        return str(Code.of(code).standard_form()[0])

    assert {standard(code) for code in ("0.37", "0.6", "0.61", "0.62", "0.63")} == {"0.37"}
    assert standard("0.161") != standard("0.36")
