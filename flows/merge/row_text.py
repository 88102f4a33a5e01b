"""Rows on one line of a terminal. They may be anyone's, so no control character passes."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from cgtatlas.base.user_input import printable
from cgtatlas.flows.study import Row

_LONGEST_VALUE = 60
_ITEMS_SHOWN = 8


def _value_text(value: Any) -> str:
    text = "null" if value is None else repr(value)
    return text if len(text) <= _LONGEST_VALUE else f"{text[: _LONGEST_VALUE - 1]}…"


def row_text(row: Row) -> str:
    return " ".join(f"{printable(name)}={_value_text(value)}" for name, value in row.items())


def rows_apart(one: Row, other: Row, key: Sequence[str]) -> tuple[str, str]:
    """Each row's key, and the values in which the two differ."""
    first, second = ([row_text({name: row[name] for name in key})] for row in (one, other))
    for name in (name for name in one if one[name] != other[name]):
        values, start = (one[name], other[name]), 0
        if all(isinstance(value, list | str) and len(value) > _ITEMS_SHOWN for value in values):
            # Long values are shown from where they part.
            shared = takewhile(lambda pair: pair[0] == pair[1], zip(*values, strict=False))
            start = sum(1 for _ in shared) // _ITEMS_SHOWN * _ITEMS_SHOWN
        for words, value in zip((first, second), values, strict=True):
            rest = f"[{start}:]={_value_text(value[start:])}" if start else f"={_value_text(value)}"
            words.append(printable(name) + rest)
    return " ".join(first), " ".join(second)
