"""What the essay on Wythoff's game says of the Grundy table."""

import numpy as np
import pandas as pd

from cgtatlas.figures.claims.cases import NO_EXCEPTION, Cases
from cgtatlas.figures.claims.claim import Finding, Ledger
from cgtatlas.figures.claims.values import above, at_most
from cgtatlas.figures.subjects.wythoff.reading import COLD, first_pairs, window
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import counted
from cgtatlas.wythoff.grid import MAX_SIDE
from cgtatlas.wythoff.zeckendorf import numeral, place_values

LEDGER = Ledger()
_TERMS = f"G(a, b) is the Grundy value of the heaps a and b. {COLD}"


def _whole_table(tables: Tables) -> str:
    pieces = tables.frame("wythoff_pieces")
    side = (pieces.first_column + pieces.side).max()
    return f"the table of {side:,} × {side:,}"


def _zeros_are_pairs(tables: Tables) -> Finding:
    squares = tables.frame("wythoff_corner", where={"row": range(16), "column": range(16)})
    pairs = first_pairs(tables, 16)
    formula = {(0, 0), *zip(pairs.smaller, pairs.larger, strict=True)}
    heaps = np.sort(squares[["row", "column"]]).tolist()
    squares["is_agreed"] = (squares.grundy == 0) == [tuple(pair) in formula for pair in heaps]
    checked = tables.frame("wythoff_cold", where={"pair": range(MAX_SIDE // 2)})
    past = checked.rename(columns={"smaller": "row", "larger": "column"})
    cases = Cases(squares, [past], _whole_table(tables))
    return cases.exceptions("not is_agreed", "they disagree at ({row}, {column})")


def _values_grow(tables: Tables) -> Finding:
    largest = [window(tables, side).max() for side in (16, 32, 64, 128)]
    shells = tables.frame("wythoff_pieces").groupby("first_column").max_value.max().reset_index()
    shells["rise"] = np.diff(shells.max_value, prepend=largest[-1])
    cases = Cases(shells, [shells], _whole_table(tables))
    further = cases.further("rise <= 0", "they do not from column {first_column}")
    return Finding(((np.diff(largest) > 0).all(), largest), further)


def _no_periodic_row(tables: Tables) -> Finding:
    squares = tables.frame("wythoff_corner").groupby("row").grundy
    corner = pd.DataFrame({"columns": squares.size(), "distinct_values": squares.nunique()})
    rows = tables.frame("wythoff_rows")
    reach = f"{rows['columns'].min():,} columns of {counted(len(rows), 'row')}"
    cases = Cases(corner.reset_index(), [rows], reach)
    return cases.exceptions("distinct_values < `columns`", "row {row} repeats a value")


def _additive_periods(tables: Tables) -> list[object]:
    periods = tables.frame("wythoff_rows", where={"row": range(13)}).additive_period
    require(len(periods) == 13, "rows 0 to 12")
    return [periods.count(), periods.dropna()]


def _value(digits: str) -> int:
    places = place_values(2 ** len(digits))
    return sum(place for place, digit in zip(places, digits[::-1], strict=False) if digit == "1")


def _move_by_digits(a: int, b: int) -> tuple[int, int]:
    """From a position with 0 < a ≤ b, by the definition of the claim below."""
    digits = numeral(a)
    is_smaller = (len(digits) - len(digits.rstrip("0"))) % 2 == 0
    partner = _value(digits + "0" if is_smaller else digits[:-1])
    if partner < b:
        return a, partner
    smaller = _value(numeral(b - a - 1) + "0") + 1 if b > a else 0
    return smaller, smaller + b - a


def _digits_win(tables: Tables) -> Finding:
    values = window(tables, 48)
    cases = []
    for a, b in ((a, b) for a, b in np.argwhere(np.triu(values)).tolist() if a):
        x, y = _move_by_digits(a, b)
        cases.append({"a": a, "b": b, "wins": x <= a and y < b and values[x, y] == 0})
    return Cases(pd.DataFrame(cases)).exceptions("not wins", "it fails from ({a}, {b})")


claim = LEDGER.section("The newer argument, which is about the position", "wythoff-table", _TERMS)
claim(
    "wythoff-zeros-are-the-pairs",
    "The zeros of Wythoff's Grundy table are exactly the pairs ⌊nφ⌋, ⌊nφ²⌋, their mirror images "
    "and the corner.",
    NO_EXCEPTION,
    _zeros_are_pairs,
    "The squares of the 16 × 16 window are the cases.",
)
claim(
    "wythoff-equal-heaps",
    "Wythoff's diagonal move spoils every lost position of two-heap Nim but the corner.",
    {"cold equal heaps": 0},
    lambda tables: (window(tables, 128).diagonal()[1:] == 0).sum(),
    "The zeros among G(k, k), for k from 1 to 127.",
    section="The surprise: the game is a sum in disguise, and that is why φ appears",
)
claim(
    "wythoff-digits-name-the-move",
    "From a won position of Wythoff's game, the heaps' Fibonacci digits name a winning move.",
    NO_EXCEPTION,
    _digits_win,
    "Each won position with 0 < a ≤ b < 48 is a case. Its move must reach a zero of the table.",
    section="Where the ladder goes next",
    figure="wythoff-zeckendorf",
    assumed="The essay does not give the rule. Shift a's numeral up if it ends in an even number "
    "of zeros, and down if not. If that is below b, lower b to it. Otherwise take from both heaps, "
    "until a is one more than the numeral of b − a − 1 shifted up, or is 0 if a = b.",
)
claim = LEDGER.section("And here the older method wins", "wythoff-rows", _TERMS)
claim(
    "wythoff-four-nine",
    "The position (4, 9) of Wythoff's game equals some Nim heap, which the formula cannot name.",
    {"value": above(0)},
    lambda tables: window(tables, 10)[4, 9],
    "The formula names only the value 0. The essay offers 3 and 7 just as examples.",
    figure="wythoff-table",
)
claim(
    "wythoff-no-periodic-row",
    "No row of Wythoff's Grundy table is periodic.",
    NO_EXCEPTION,
    _no_periodic_row,
    "In each row of the 128 × 128 window, no value may occur twice.",
)
claim(
    "wythoff-rows-never-settle",
    "The rows of Wythoff's Grundy table never settle into a formula, like the octal games with no "
    "known period.",
    {"rows that settle": 0, "additive periods": None},
    _additive_periods,
    "Rows 0 to 12. A row settles if G(a, b + p) = G(a, b) + p from some b on. The periods p are "
    "observed, not proved.",
    figure="wythoff-row-periods",
    differs="Less its column, each row repeats, which gives a formula for it. Dress, Flammenkamp "
    "and Pink proved that every row does.",
)
claim = LEDGER.section("What the picture cannot show", "wythoff-table", _TERMS)
claim(
    "wythoff-window-is-small",
    "The values in a 14 × 14 window of Wythoff's Grundy table are small: 0, 1, 2, 3.",
    {"largest value": at_most(3, "the last of 0, 1, 2, 3")},
    lambda tables: window(tables, 14).max(),
    assumed="The essay states no bound. We read its list of values as complete.",
    differs="The window has much larger values, so the list can only be of examples.",
)
claim(
    "wythoff-values-grow",
    "The values in Wythoff's Grundy table keep growing with the board.",
    {"growing": True, "largest values": None},
    _values_grow,
    "The largest value in the windows of side 16, 32, 64 and 128.",
)
