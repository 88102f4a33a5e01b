"""Subtraction sets as people write them."""

import re
from collections.abc import Iterable

from cgtatlas.base.errors import InputError
from cgtatlas.base.number_lists import whole_numbers
from cgtatlas.base.user_input import quoted, tidy

MAX_MOVE = 10**7
MAX_MOVE_COUNT = 10_000
DEFAULT_HEAPS = 2**24
MAX_HEAPS = 2**28


def subtraction_set(given: str | Iterable[int]) -> tuple[int, ...]:
    """The distinct moves, rising, from numbers or from text such as `1 3` or `S(1,3)`."""
    if isinstance(given, str):
        given = re.sub(r"(?i)^(s|sub|subtraction) *=? *(?=[({\[])", "", tidy(given))
    moves = tuple(sorted(set(whole_numbers(given, "a move"))))
    if not moves:
        raise InputError("a subtraction set needs at least one move, as in 1 3 4")
    if moves[0] == 0:
        raise InputError("a move must take at least 1; with a move of 0 the game never ends")
    if moves[-1] > MAX_MOVE:
        raise InputError(f"a move may take at most {MAX_MOVE:,}, not {quoted(moves[-1])}")
    if len(moves) > MAX_MOVE_COUNT:
        raise InputError(f"a subtraction set may have at most {MAX_MOVE_COUNT:,} moves")
    return moves


def heap_limit(heaps: int) -> int:
    (limit,) = whole_numbers([heaps], "the heap limit")
    if not 1 <= limit <= MAX_HEAPS:
        raise InputError(f"the heap limit must be from 1 to {MAX_HEAPS:,}, not {quoted(limit)}")
    return limit


def set_name(moves: Iterable[int]) -> str:
    return "{" + ",".join(map(str, moves)) + "}"
