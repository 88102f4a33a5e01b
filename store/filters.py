"""Conditions on a table's rows, and whether a part can hold a row that meets them."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import quoted, tidy, true_or_false, unknown_name, whole_number

Filters = Mapping[str, Any] | str | Iterable[Any]
"""By column, a value, a list of values or a `range`. Or else conditions that must all hold, each
as `("genus", "<=", 10)` or as `"genus<=10"`."""
Bounds = Mapping[str, Sequence[Any]]
"""The least and the greatest value, for those columns where they are known."""

ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_SYNONYMS = {"=": "in", "==": "in", "!=": "not in", "≠": "not in", "≤": "<=", "≥": ">="}
_TYPED = re.compile(r"(\w+) *(<=|>=|==|!=|[=<>≠≤≥])(?![=<>]) *(['\"]?)(.*)\3")
_DECIMAL = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")
_FRACTION = re.compile(r"[-+]?[0-9]{1,2000}/[1-9][0-9]{0,2000}")


@dataclass(frozen=True)
class Condition:
    column: str
    operator: str
    """`in`, `not in`, or one of `ORDERS`."""
    values: tuple[Any, ...]
    """One for an order. They may be text, which takes the column's type once that is known."""

    def may_hold(self, bounds: Bounds) -> bool:
        if self.column not in bounds or self.operator == "not in" or {None, ""} & self._scalars():
            return True
        least, greatest = bounds[self.column]
        # A value of the wrong type is refused when the first part is opened.
        with suppress(InputError):
            values = [_CONVERSIONS[type(least)](value, self.column) for value in self.values]
            if self.operator == "in":
                return any(least <= value <= greatest for value in values)
            if not (isinstance(least, str) and number_in(values[0]) is not None):
                return any(ORDERS[self.operator](end, values[0]) for end in (least, greatest))
        return True

    def _scalars(self) -> set[Any]:
        return {value for value in self.values if not isinstance(value, list)}


def may_match(conditions: Iterable[Condition], bounds: Bounds) -> bool:
    return all(condition.may_hold(bounds) for condition in conditions)


def as_integer(value: Any, column: str) -> int:
    if isinstance(value, int) and not isinstance(value, bool):
        return value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    text = tidy(str(value))
    with suppress(InputError):
        size = whole_number(text.removeprefix("-"), column)
        return -size if text.startswith("-") else size
    raise InputError(f"{column} holds integers, and {quoted(value)} is none")


def as_text(value: Any, column: str) -> str:
    # The octal codes 0.6 and 0.60 would be one float.
    if isinstance(value, float | bool | list):
        raise InputError(f"{column} holds text, so write {quoted(value)} in quotes")
    return str(value)


_CONVERSIONS: dict[type, Callable[[Any, str], Any]] = {
    int: as_integer,
    bool: true_or_false,
    str: as_text,
}


def number_in(text: str) -> Decimal | Fraction | None:
    """The exact number that a text such as `-3`, `0.75` or `5/8` stands for."""
    if _DECIMAL.fullmatch(text):
        return Decimal(text)
    return Fraction(text) if _FRACTION.fullmatch(text) else None


def conditions_of(filters: Filters | None) -> tuple[Condition, ...]:
    if isinstance(filters, Mapping):
        filters = [(column, "in", wanted) for column, wanted in filters.items()]
    elif not isinstance(filters, Iterable) or isinstance(filters, str):
        filters = [] if filters is None else [filters]
    return tuple(condition for given in filters for condition in _conditions(*_parts_of(given)))


def _parts_of(given: Any) -> tuple[str, str, Any]:
    if isinstance(given, str) and (match := _TYPED.fullmatch(tidy(given))):
        return match[1], match[2], match[4]
    if isinstance(given, list | tuple) and len(given) == 3 and isinstance(given[0], str):
        return given[0], str(given[1]), given[2]
    raise InputError(
        f"a filter is a column, one of = != < <= > >= and a value, not {quoted(given)}"
    )


def _plain(value: Any) -> Any:
    """numpy's numbers and arrays as Python's, and every collection as a list."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, set | frozenset):
        value = sorted(value, key=repr)
    return list(map(_plain, value)) if isinstance(value, list | tuple | range) else value


def _conditions(column: str, sign: str, value: Any) -> Iterator[Condition]:
    name = _SYNONYMS.get(sign, sign)
    if name not in (*ORDERS, "in", "not in"):
        raise unknown_name("comparison", sign, [*ORDERS, "==", "!=", "in", "not in"])
    if sign == "in" and isinstance(value, range) and value.step == 1:
        yield Condition(column, ">=", (value.start,))
        yield Condition(column, "<", (value.stop,))
        return
    value = _plain(value)
    if name in ORDERS and value in (None, ""):
        raise InputError(f"{column}{sign} needs a value to compare with")
    is_choice = sign in ("in", "not in") and isinstance(value, list)
    yield Condition(column, name, tuple(value) if is_choice else (value,))
