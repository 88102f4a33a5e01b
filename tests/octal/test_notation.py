from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cgtatlas.base.errors import InputError
from cgtatlas.flows.planning.goal import Goal
from cgtatlas.flows.studies.octal import STUDY
from cgtatlas.octal.notation import read_code
from cgtatlas.octal.options import limits_of, parse_codes, parse_heaps


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        *((typed, "0.77") for typed in (".77", "·77", "0.770", "0,77", "kAYLES", " 0.77\u00a0")),
        *((typed, "0.07") for typed in ("0.07", "'0.07", '="0.07"', "Dawson’s Kayles", 0.07)),
        *((typed, "Grundy") for typed in ("Grundy", "grundy", "Grundy’s game", "GRUNDYS GAME")),
        ("4.7", "4.7"),
        ("4.", "4.0"),
        (4.0, "4.0"),
        ("0", "0.0"),
        ("0.77000000000000010", "0.7700000000000001"),
        (0.00007, "0.00007"),
    ],
)
def test_spellings(typed, code):
    assert str(read_code(typed)) == code


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("4", r"could be 0\.4 or 4\.0"),
        ("0.8", "8 is not an octal digit"),
        ("1.7", "first digit of a code is 0 or 4"),
        ("7", "leading zeros matter.*spreadsheet"),
        ("7E-05", "scientific notation.*spreadsheet"),
        ("04-Jul", "date.*spreadsheet"),
        ("4.7.2024", "date.*spreadsheet"),
        ("0.7700000000000001", "rounded.*spreadsheet"),
        ("0.13699999999999998", "rounded.*spreadsheet"),
        ("0.333...", "only finite"),
        ("0." + "7" * 101, "more than 100 digits"),
        ("Kayls", "did you mean Kayles"),
        ("two-digit", "a family of codes"),
        ("-0.7", "not an octal code"),
        ("", "not an octal code"),
    ],
)
def test_refusals(typed, cause):
    with pytest.raises(InputError, match=cause):
        read_code(typed)


@given(st.text("0478.,;·e-= '\"", max_size=12))
def test_any_text_is_read_or_refused(tmp_path_factory, text):
    for parse in (parse_codes, parse_heaps):
        with suppress(InputError):
            value = parse(text, tmp_path_factory.getbasetemp() / "nowhere")
            assert parse(value, None) == value


@pytest.mark.parametrize(
    "typed",
    [
        "0.77,0.07,4.0",
        "0,77 0,07; 4,0",
        "0,77, 0,07, 4,0",
        "Kayles, Dawson's Kayles, 4.00, .77",
        [0.77, "0.07", 4.0],
    ],
)
def test_lists(typed, tmp_path):
    assert parse_codes(typed, tmp_path) == ["0.07", "0.77", "4.0"]


def test_families(tmp_path):
    sizes = [len(parse_codes(text, tmp_path)) for text in ("two-digit", "Three digit, four-point")]
    assert sizes == [64, 1024]


def test_heap_limits(tmp_path):
    assert parse_heaps("1,000", tmp_path) == parse_heaps(1e3, tmp_path) == {"all": 1000}
    for typed in ("1,000 0.160=2^20", "1000,0.16 = 2^20", {"all": 1000, "0.16": 2**20}):
        assert parse_heaps(typed, tmp_path) == {"all": 1000, "0.16": 2**20}
    for typed in (0, "10^15", "0.16=5", "5 6 0.16=7", True, {"0": {"16": 5}}):
        with pytest.raises(InputError):
            parse_heaps(typed, tmp_path)


def test_widening_takes_each_code_no_further_than_asked():
    stored = Goal.of(STUDY, {"codes": ["0.04", "0.6"], "heaps": {"all": 500}, "kept_heaps": 0})
    asked = Goal.of(
        STUDY, {"codes": ["0.6", "0.104"], "heaps": {"all": 9000, "0.6": 100}, "kept_heaps": 0}
    )
    wider = stored.joined(asked)
    assert limits_of(wider.as_params()) == {"0.04": 500, "0.6": 500, "0.104": 9000}
    assert wider.joined(stored) == wider
