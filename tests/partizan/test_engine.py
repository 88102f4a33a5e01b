import subprocess
import sys

import numpy as np
import pytest

from cgtatlas.base.errors import InputError
from cgtatlas.kernels.partizan import engine, probes
from cgtatlas.kernels.partizan import layout as at
from cgtatlas.partizan import arena as arena_module
from cgtatlas.partizan.adder import Day3Adder
from cgtatlas.partizan.arena import Arena, Forms
from cgtatlas.partizan.day3 import day3_arena, day3_order, listing
from cgtatlas.partizan.names import names


def _pairs(count):
    return np.random.default_rng(1).integers(0, 1474, (2, count))


def _texts(arena, forms):
    named = names(arena.positions(*forms.tolist()))
    return [named[form] for form in forms]


def _cramped_arena():
    arena = Arena(room=1)
    arena.tables = arena.tables._replace(verdicts=np.zeros(2, np.int64))
    arena.intern(listing().forms)
    return arena


def test_the_two_kernels_agree_on_every_sum_of_day_3():
    first, second = np.triu_indices(1474)
    adder = Day3Adder(len(first))
    by_probes = adder.add(first, second)
    assert len(adder.arena) == 1_076_001  # CGSuite
    assert np.array_equal(adder.arena.add(first, second), by_probes)
    assert np.array_equal(adder.add(second[::97], first[::97]), by_probes[::97])


def test_the_order_by_bits_is_the_order_by_search():
    arena, ids = day3_arena(), np.arange(1474)
    assert np.array_equal(day3_order(arena), arena.at_most(ids[:, None], ids))


def test_small_tables_and_short_slices_change_no_answer(monkeypatch):
    first, second = _pairs(300)
    roomy = day3_arena(10_000)
    expected = _texts(roomy, roomy.add(first, second))
    monkeypatch.setattr(arena_module, "_SLICE", 7)
    cramped = _cramped_arena()
    assert _texts(cramped, cramped.add(first, second)) == expected


def test_no_kernel_reaches_outside_its_arrays(monkeypatch):
    """Run as plain Python, where numpy checks every index."""
    first, second = _pairs(25)
    adder, arena = Day3Adder(), _cramped_arena()
    expected = _texts(arena, day3_arena().negate(first))
    monkeypatch.setattr(engine, "run_tasks", engine.run_tasks.py_func)
    monkeypatch.setattr(probes, "add_by_probes", probes.add_by_probes.py_func)
    with np.errstate(over="ignore"):
        assert _texts(arena, arena.add(first, second)) == _texts(
            adder.arena, adder.add(first, second)
        )
        assert _texts(arena, arena.negate(first)) == expected
        growing = Arena(room=1)
        assert growing.field(at.BIRTHDAY).tolist() == [0]
        assert growing.number(40 << at.STOP_BITS) == 40


def test_long_work_returns_to_python_and_can_be_taken_up_again(monkeypatch):
    class CancelledError(Exception):
        pass

    def cancel():
        raise CancelledError

    first, second = _pairs(300)
    arena, whole = day3_arena(10_000, cancel), day3_arena()
    with monkeypatch.context() as patch, pytest.raises(CancelledError):
        patch.setattr(arena_module, "_SLICE", 10_000)
        arena.add(first, second)
    assert _texts(arena, arena.add(first, second)) == _texts(whole, whole.add(first, second))


def test_forms_spread_over_the_index():
    """An overflowing signed hash once let LLVM put them all in a few long runs."""
    is_empty = Day3Adder().arena.tables.index[::2] == 0
    assert np.diff(np.flatnonzero(is_empty)).max() < 200


def test_too_many_options_are_refused():
    arena = Arena()
    with pytest.raises(InputError, match="4,096 options"):
        arena.intern(Forms.of([([0] * (at.MAX_OPTIONS + 1), [])]))
    assert len(arena) == 1


@pytest.mark.parametrize("outsider", [-1, 1474])
def test_the_adder_takes_day_3_only(outsider):
    with pytest.raises(ValueError, match="day 3"):
        Day3Adder().add(np.array([0]), np.array([outsider]))


def test_a_new_process_loads_the_compiled_engine():
    day3_arena()
    words = [sys.executable, "-m", "cgtatlas.cli", "value", "{2|1} + {3|*} - ^"]
    result = subprocess.run(words, capture_output=True, text=True, check=True)
    assert "{{5v|4v}|{2v*|1v*}}" in result.stdout
