"""Positions as people type them: 5 7, 5,7, {5, 7}, <5,7>, ⟨5, 7⟩."""

import re
import unicodedata
from collections.abc import Iterable
from operator import index

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import quoted, tidy, whole_number
from cgtatlas.sylver.position import Position

Typed = str | Iterable[int] | Position

_CLOSING = dict(zip("{<⟨〈([‹", "}>⟩〉)]›", strict=True))
_EMPTY = ("∅", "empty")
_NUMBER = "[1-9][0-9]{0,17}"
_PLAIN_LIST = re.compile(rf"{_NUMBER}(?:(?: {_NUMBER})*|(?:, ?{_NUMBER})*)")
"""Most lines of a long file are like this, and need none of the checks."""


def read_position(typed: Typed, *, as_gaps: bool = False) -> Position:
    """Order, repeats and sums do not matter. With `as_gaps`, the numbers are the gaps."""
    if isinstance(typed, Position):
        return typed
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
    plain = unicodedata.normalize("NFC", tidy(text))
    if not plain:
        raise InputError("no position was given; the empty one is {}")
    if plain.lower() in _EMPTY:
        return []
    if plain[0] in _CLOSING:
        if plain[-1] != _CLOSING[plain[0]]:
            raise InputError(f"{quoted(plain)} does not end with '{_CLOSING[plain[0]]}'")
        plain = plain[1:-1].strip()
        if not plain:
            return []
    if _PLAIN_LIST.fullmatch(plain):
        return list(map(int, plain.replace(",", " ").split()))
    words = re.findall(r"[^\s,;]+", plain)
    numbers = [_number(word) for word in words]
    if not numbers:
        raise InputError(f"{quoted(plain)} holds no numbers")
    # Both are what a thousands separator, or a row of several columns, looks like.
    is_mixed = re.search(r"\d[,;]\d", plain) and re.search(r"\d +\d", plain)
    if is_mixed or re.search(r"\d[, ]0\d\d\b", plain):
        raise InputError(
            f"{quoted(plain)} is ambiguous; separate the numbers by spaces or by commas, "
            "with no thousands separators"
        )
    return numbers


def _number(word: str) -> int:
    try:
        return whole_number(word, "a number")
    except InputError:
        if word.isascii() and word.isdigit():
            raise
        raise InputError(f"{quoted(word)} is not a positive integer") from None
