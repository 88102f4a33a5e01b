"""Lists of whole numbers as people type them: 1 3 4, {1, 3, 4}, S(1,3,4) or (4, 9)."""

import operator
import re
from collections.abc import Iterable
from typing import SupportsIndex

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import MAX_DIGITS, quoted, tidy, whole_number

_BRACKETS = {"(": ")", "{": "}", "[": "]", "<": ">", "⟨": "⟩"}
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+")
_RANGE = re.compile(r"([0-9]{1,9})\.\.([0-9]{1,9})")
_LONGEST_RANGE = 10_000
_TOO_LONG = 10**MAX_DIGITS


def number_list(text: str, what: str) -> list[int]:
    """Read numbers between spaces or commas, and ranges such as 1..5. `what` names one."""
    plain = tidy(text)
    if plain[:1] in _BRACKETS and plain.endswith(_BRACKETS[plain[0]]):
        plain = plain[1:-1]
    words = [word.strip(",") for word in plain.split()]
    numbers: list[int] = []
    for word in words:
        # In "1,500 2,500" and "1,000" the commas group digits. In "3,500" alone they separate.
        is_grouped = _THOUSANDS.fullmatch(word) and (len(words) > 1 or ",0" in word)
        for item in [word] if is_grouped else filter(None, word.split(",")):
            if span := _RANGE.fullmatch(item):
                first, last = int(span[1]), int(span[2])
                if not 0 <= last - first < _LONGEST_RANGE:
                    raise InputError(
                        f"the range {item} must rise, and hold at most {_LONGEST_RANGE:,} numbers"
                    )
                numbers += range(first, last + 1)
            else:
                numbers.append(whole_number(item, what))
    return numbers


def whole_numbers(given: str | Iterable[SupportsIndex], what: str) -> tuple[int, ...]:
    """The numbers of a text, or those that a caller of the Python API gave."""
    if isinstance(given, str):
        return tuple(number_list(given, what))
    if not isinstance(given, Iterable):
        raise InputError(f"expected a list of whole numbers, not {type(given).__name__}")
    numbers = []
    for item in given:
        number = operator.index(item) if isinstance(item, SupportsIndex) else None
        if number is not None and abs(number) >= _TOO_LONG:
            raise InputError(f"{what} has more than {MAX_DIGITS:,} digits")
        if number is None or number < 0:
            raise InputError(f"{what} must be a whole number, 0 or more, not {quoted(item)}")
        numbers.append(number)
    return tuple(numbers)
