"""Lists of whole numbers as people type them: 1 3 4, {1, 3, 4}, [2|5|9], [7 .. 13], {1,…,6}."""

import logging
import operator
import re
from collections.abc import Iterable
from itertools import pairwise
from typing import SupportsIndex

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import checked_length, quoted, tidy, whole_number

_CLOSING = dict(zip("{<⟨〈([‹", "}>⟩〉)]›", strict=True))
# The angle brackets of HTML 4, which look the same as the CJK pair above.
_CLOSING["\u2329"] = "\u232a"
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+")
_THIN_SPACE = re.compile(r"(?<=[0-9])[\u2009\u202f](?=[0-9]{3}(?![0-9]))")
_DOTS = re.compile(r"(?<![\s,])[\s,]*(?:\.{2,3}|…|⋯|\\[lc]?dots)[\s,]*")
_GAP_STEP = re.compile(r"\[ *([0-9]{1,9}) *, *([0-9]{1,9}) *\.\. *[0-9]+ *\]")
_LONGEST_RANGE, _MOST_IN_RANGES = 10_000, 1_000_000


def unbracketed(text: str) -> str:
    """What is inside any brackets around the whole text."""
    while text[:1] in _CLOSING:
        if not text.endswith(_CLOSING[text[0]]):
            raise InputError(f"{quoted(text)} does not end with '{_CLOSING[text[0]]}'")
        text = text[1:-1].strip()
    return text


def number_list(text: str, what: str, *, has_thousands: bool = True) -> list[int]:
    """Read numbers and ranges between spaces, commas, semicolons or bars. `what` names one.

    Without `has_thousands`, a comma only ever separates.
    """
    plain = tidy(_THIN_SPACE.sub("", text))
    if (step := _GAP_STEP.search(plain)) and int(step[2]) != int(step[1]) + 1:
        raise InputError(
            f"{quoted(step[0])} is ambiguous, as GAP reads a step in it; list the numbers"
        )
    inside = unbracketed(plain)
    numbers: list[int] = []
    is_pattern = "..." in inside or ".." not in inside
    for place, stretch in enumerate(_DOTS.split(inside)):
        items = _items(stretch, plain, has_thousands, is_bare=stretch == plain)
        if place and not (numbers and items):
            raise InputError(f"{quoted(plain)} needs a number on each side of its dots")
        found = [whole_number(item, what) for item in items]
        if place:
            numbers += _between(numbers[-3:] if is_pattern else numbers[-1:], found[0], plain)
            if len(numbers) > _MOST_IN_RANGES:
                raise InputError(f"ranges may hold at most {_MOST_IN_RANGES:,} numbers in all")
            # A range of one number, as in 3..3, names it once.
            if found[0] == numbers[-1]:
                del found[0]
        numbers += found
    return numbers


def _items(stretch: str, whole: str, has_thousands: bool, *, is_bare: bool) -> list[str]:
    """The text of each number. A comma either separates two or groups the digits of one."""
    spaced = stretch.replace(";", " ").replace("|", " ").split()
    words = [word for word in (word.strip(",") for word in spaced) if word]
    has_separating_comma = any("," in word and not _THOUSANDS.fullmatch(word) for word in spaced)
    items = []
    for word in words:
        parts = [*filter(None, word.split(","))]
        if _THOUSANDS.fullmatch(word):
            # No number starts with 0, so in 1,000 the comma can only group.
            must_group = ",0" in word
            if len(words) == 1 and not must_group:
                if is_bare and has_thousands:
                    _say(f"{word} is read as the {len(parts)} numbers {' and '.join(parts)}.")
            elif has_thousands and (must_group or not has_separating_comma):
                parts = ["".join(parts)]
                if not must_group:
                    _say(f"{word} is read as the one number {parts[0]}.")
            else:
                raise _ambiguous(whole)
        items += parts
    if any(len(item) == 3 and item.startswith("0") for item in items[1:]):
        raise _ambiguous(whole)
    return items


def _say(reading: str) -> None:
    logging.getLogger("cgtatlas").warning(reading)


def _ambiguous(text: str) -> InputError:
    return InputError(
        f"{quoted(text)} is ambiguous; separate the numbers by spaces or by commas,"
        " with no thousands separators"
    )


def _between(before: list[int], last: int, whole: str) -> range:
    """What dots stand for. Two terms do not settle a step, since 2, 4, …, 16 may be powers."""
    steps = {high - low for low, high in pairwise(before)}
    is_consecutive = len(before) == 1 or before[-1] - before[-2] == 1
    step = 1 if is_consecutive else max(steps)
    if not is_consecutive and (
        len(before) < 3 or len(steps) > 1 or step < 1 or (last - before[-1]) % step
    ):
        raise InputError(
            f"the dots in {quoted(whole)} are ambiguous; start with three evenly spaced numbers"
            " that lead to the last, or write a range such as 3..9"
        )
    if not 0 <= last - before[-1] < _LONGEST_RANGE * step:
        raise InputError(
            f"the range in {quoted(whole)} must rise, and hold at most {_LONGEST_RANGE:,} numbers"
        )
    return range(before[-1] + step, last, step)


def whole_numbers(given: str | Iterable[SupportsIndex], what: str) -> tuple[int, ...]:
    """The numbers of a text, or those that a caller of the Python API gave."""
    if isinstance(given, str):
        return tuple(number_list(given, what))
    if not isinstance(given, Iterable):
        raise InputError(f"expected a list of whole numbers, not {type(given).__name__}")
    numbers = []
    for item in given:
        is_whole = isinstance(item, SupportsIndex)
        number = checked_length(operator.index(item), what) if is_whole else None
        if number is None or number < 0:
            raise InputError(f"{what} must be a whole number, 0 or more, not {quoted(item)}")
        numbers.append(number)
    return tuple(numbers)
