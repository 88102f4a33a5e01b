"""The values that an essay states and that a check computes, and how each is written."""

import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial
from string import Formatter
from typing import Any

from cgtatlas.figures.words import show

_DECIMAL = re.compile(r"[0-9]+(?:\.([0-9]+))?(%?)")


class Share(Fraction):
    """An exact part of a whole, written as a percentage."""


class Ratio(Fraction):
    """An exact quotient, written as a decimal."""


def plain(value: Any) -> Any:
    """numpy's and pandas's values as Python's own."""
    value = value.tolist() if hasattr(value, "tolist") else value
    return list(map(plain, value)) if isinstance(value, list | tuple) else value


def share(part: Any, whole: Any = 1) -> Share:
    return Share(Fraction(plain(part), plain(whole)))


def ratio(top: Any, bottom: Any = 1) -> Ratio:
    return Ratio(Fraction(plain(top), plain(bottom)))


@dataclass(frozen=True)
class Stated:
    """A value that the essay gives in words, or only as a bound."""

    words: str
    holds: Callable[[Any], bool]


def _stated(prefix: str, test: Callable[[Any, Any], bool], value: Any, words: str = "") -> Stated:
    return Stated(prefix + (words or show(value)), lambda computed: test(computed, value))


exactly = partial(_stated, "", operator.eq)
about = partial(_stated, "", lambda computed, value: 10 * abs(computed - value) <= abs(value))
at_least = partial(_stated, "at least ", operator.ge)
at_most = partial(_stated, "at most ", operator.le)
above = partial(_stated, "more than ", operator.gt)
below = partial(_stated, "less than ", operator.lt)


@dataclass(frozen=True)
class Example:
    """A sentence about one case. The values in it are facts of their own."""

    template: str
    case: Mapping[str, Any]

    @property
    def values(self) -> dict[str, Any]:
        names = (name for _, name, _, _ in Formatter().parse(self.template) if name)
        return {name: plain(self.case[name]) for name in names}


def _rounded(value: Fraction, places: int, sign: str) -> str:
    scaled = round(value * 10**places * (100 if sign else 1))
    return f"{Decimal(scaled).scaleb(-places):,f}{sign}"


def spelled(value: Any, like: object = None) -> str:
    """If `like` is a decimal such as "22.3%", a fraction is rounded to look like it."""
    if isinstance(value, Stated):
        return value.words
    if isinstance(value, Example):
        return value.template.format_map({name: spelled(v) for name, v in value.values.items()})
    if isinstance(value, list | tuple):
        return ", ".join(map(spelled, value)) or "none"
    if isinstance(value, Share | Ratio):
        if isinstance(like, str) and (decimal := _DECIMAL.fullmatch(like)):
            return _rounded(value, len(decimal[1] or ""), decimal[2])
        return _rounded(value, 1, "%") if isinstance(value, Share) else _rounded(value, 2, "")
    return show(value)
