"""Conditions applied to rows, exactly."""

import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import quoted, true_or_false
from cgtatlas.store.content import lists_as_text
from cgtatlas.store.filters import ORDERS, Condition, as_integer, as_text, number_in

Mask = Callable[[pa.ChunkedArray], pa.ChunkedArray]
"""From a column to whether each row meets a condition. A null meets only a test for null."""

_COMPARE = {"<": pc.less, "<=": pc.less_equal, ">": pc.greater, ">=": pc.greater_equal}


def mask_of(condition: Condition, kind: pa.DataType) -> Mask:
    """Raises `InputError` if the condition makes no sense for a column of that type."""
    if condition.operator in ORDERS:
        return _ordering(condition, kind)
    column, given = condition.column, condition.values
    # CSV shows a null as nothing, so that is how the command line asks for one.
    wants_null = None in given or "" in given
    given = tuple(v for v in given if v is not None and (v != "" or pa.types.is_string(kind)))
    if pa.types.is_list(kind):
        is_one_list = given and all(isinstance(value, int) for value in given)
        lists = [list(given)] if is_one_list else given
        is_among = _among_lists([_items(value, column, kind.value_type) for value in lists], kind)
    else:
        is_among = _among([_value(value, column, kind) for value in given], kind)

    def mask(values: pa.ChunkedArray) -> pa.ChunkedArray:
        if condition.operator == "not in":
            return pc.and_(values.is_valid(), pc.invert(is_among(values)))
        return pc.or_(is_among(values), values.is_null()) if wants_null else is_among(values)

    return mask


def _value(value: Any, column: str, kind: pa.DataType) -> Any:
    if pa.types.is_integer(kind):
        return as_integer(value, column)
    if pa.types.is_boolean(kind):
        return true_or_false(value, column)
    if pa.types.is_string(kind):
        return as_text(value, column)
    with suppress(TypeError, ValueError, OverflowError):
        if pa.types.is_floating(kind):
            return float(number_in(str(value)) or value)
        content = value if isinstance(value, bytes) else bytes.fromhex(value)
        return pa.scalar(content, kind).as_py()
    raise InputError(f"{column} has the type {kind}, which {quoted(value)} is not of")


def _items(value: Any, column: str, kind: pa.DataType) -> list[Any]:
    """A list may be typed as the JSON that CSV shows, or as in `4 5 11`."""
    if isinstance(value, str):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    items = value if isinstance(value, list) else re.findall(r"[^\s,()\[\]{}]+", str(value))
    return [_value(item, column, kind) for item in items]


def _fits(value: Any, kind: pa.DataType) -> bool:
    if not pa.types.is_integer(kind):
        return True
    least = -(2 ** (kind.bit_width - 1)) if pa.types.is_signed_integer(kind) else 0
    return bool(least <= value < least + 2**kind.bit_width)


def _among(wanted: Sequence[Any], kind: pa.DataType) -> Mask:
    choices = pa.array([value for value in wanted if _fits(value, kind)], kind)
    return lambda values: pc.is_in(values, choices)


def _among_lists(wanted: Sequence[list[Any]], kind: pa.DataType) -> Mask:
    fitting = [items for items in wanted if all(_fits(item, kind.value_type) for item in items)]
    choices = lists_as_text(pa.array(fitting, kind))
    return lambda values: pc.is_in(lists_as_text(values), choices)


def _ordering(condition: Condition, kind: pa.DataType) -> Mask:
    column, compare = condition.column, ORDERS[condition.operator]
    if pa.types.is_list(kind):
        raise InputError(f"{column} holds lists, which have no order; use = or !=")
    value = _value(condition.values[0], column, kind)
    if not _fits(value, kind):
        return lambda values: pc.and_(values.is_valid(), compare(0, value))
    if isinstance(value, str) and (bound := number_in(value)) is not None:
        # Exact fractions and long integers are stored as text, where "10" would come before "9".
        def mask(values: pa.ChunkedArray) -> pa.ChunkedArray:
            numbers = {text: number_in(text) for text in values.unique().drop_null().to_pylist()}
            met = [text for text, n in numbers.items() if n is not None and compare(n, bound)]
            return _among(met, kind)(values)

        return mask
    return lambda values: _COMPARE[condition.operator](values, pa.scalar(value, kind))
