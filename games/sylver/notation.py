"""Positions as people type them: 5 7, 5,7, {5, 7}, ⟨5, 7⟩, [7 .. 13], NumericalSemigroup(4,7)."""

import re
from collections.abc import Iterable
from operator import index

from cgtatlas.base.errors import InputError
from cgtatlas.base.number_lists import number_list, unbracketed
from cgtatlas.base.user_input import quoted, tidy
from cgtatlas.sylver.position import Position

Typed = str | Iterable[int] | Position

_EMPTY = ("∅", "empty")
_NUMBER = "[1-9][0-9]{0,17}"
_PLAIN_LIST = re.compile(
    rf"(\{{)?({_NUMBER}(?:(?: {_NUMBER})*|(?:, {_NUMBER})*|(?:,{_NUMBER})*))(?(1)\}})"
)
"""Most lines of a long file are like this, and need none of the checks."""
_NO_POSITIVE_INTEGER = re.compile(r"(?<![^\s,;|])(-[0-9]+|[0-9]+\.[0-9]+|[^\W\d]\w*)(?![^\s,;|])")
_GAP_CALL = re.compile(
    r"""(?ix) (?:gap>\s*)? (?:\w+\s*:?=\s*)?
    NumericalSemigroup (?:By(?P<by>Gaps|Generators))?
    \s*\(\s* (?:"(?P<kind>gaps|generators)"\s*,)? (?P<numbers>.*) \) [\s;]*"""
)


def read_position(typed: Typed, *, as_gaps: bool = False) -> Position:
    """Order, repeats and sums do not matter. With `as_gaps`, the numbers are the gaps."""
    if isinstance(typed, Position):
        return typed
    if isinstance(typed, str) and not as_gaps and (plain := _PLAIN_LIST.fullmatch(typed)):
        return Position.of(map(int, plain[2].replace(",", " ").split()))
    if isinstance(typed, str) and (call := _GAP_CALL.fullmatch(tidy(typed))):
        is_by_gaps = (call["by"] or call["kind"] or "").lower() == "gaps"
        if as_gaps and not is_by_gaps:
            raise InputError(f"{quoted(typed)} gives generators, not gaps")
        typed, as_gaps = call["numbers"], is_by_gaps
    numbers = _numbers_in(typed) if isinstance(typed, str) else _integers(typed)
    if (least := min(numbers, default=1)) < 1:
        raise InputError(f"{quoted(least)} is not a positive integer")
    return Position.from_gaps(numbers) if as_gaps else Position.of(numbers)


def _integers(values: Iterable[int]) -> list[int]:
    try:
        return [index(value) for value in values]
    except TypeError:
        raise InputError(f"a position is a list of integers, not {quoted(values)}") from None


def _numbers_in(text: str) -> list[int]:
    plain = tidy(text)
    if not plain:
        raise InputError("no position was given; the empty one is {}")
    inside = unbracketed(plain)
    if not inside or inside.lower() in _EMPTY:
        return []
    if re.search(r"\d[,;]\d", inside) and re.search(r"\d +\d", inside):
        raise InputError(
            f"{quoted(inside)} is ambiguous, as it may be a row of several columns; separate the"
            " numbers by spaces or by commas, with no thousands separators"
        )
    if word := _NO_POSITIVE_INTEGER.search(inside):
        raise InputError(f"{quoted(word[0])} is not a positive integer")
    if numbers := number_list(text, "a number", has_thousands=False):
        return numbers
    raise InputError(f"{quoted(plain)} holds no numbers")
