"""Numbers and lists as captions and claims write them."""

import re
from collections.abc import Iterable
from fractions import Fraction
from numbers import Integral
from typing import SupportsFloat


def show(value: object) -> str:
    """1405 is "1,405", True is "yes", and the items of a tuple or list go between semicolons."""
    if isinstance(value, list | tuple):
        return "; ".join(map(show, value))
    if hasattr(value, "tolist"):
        return show(value.tolist())
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Integral):
        return f"{int(value):,}"
    if isinstance(value, str | Fraction):
        return str(value)
    raise TypeError(f"{value!r} has no one spelling; format it as text first")


def superscript(exponent: int) -> str:
    return str(exponent).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def raised(text: str) -> str:
    """With each exponent that is a number set high: "ω^ω^2" is "ω^ω²"."""
    return re.sub(r"\^(\d+)", lambda match: superscript(int(match[1])), text)


def percent(share: SupportsFloat, digits: int = 1) -> str:
    return f"{float(share):.{digits}%}"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """As in "1 move" and "1,405 moves"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listing(items: Iterable[object], most: int = 12) -> str:
    """As in "4, 6 and 9". A long list ends with how many are left out."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:]))) or "none"


def genera(genus: Iterable[int]) -> str:
    """The range of a figure, as in "to genus 16" and "from genus 8 to 20"."""
    first, last = min(genus), max(genus)
    if first == last:
        return f"at genus {last}"
    return f"to genus {last}" if first <= 2 else f"from genus {first} to {last}"
