"""Text as people type it and files as they save them."""

import re
import sys
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from cgtatlas.base.errors import InputError

_DASHES = str.maketrans(dict.fromkeys("−‐‑‒–", "-"))
_WHOLE_NUMBER = re.compile(r"\+?([0-9]+(?:_[0-9]+)*|[0-9]{1,3}(?:,[0-9]{3})+)")
_POWER = re.compile(r"([0-9]+)(?:\^|\*\*)([0-9]+)")
_SCIENTIFIC = re.compile(r"([0-9]+)[eE]\+?([0-9]+)")
MAX_DIGITS = sys.int_info.default_max_str_digits // 2
_TOO_LONG: int = 10**MAX_DIGITS
MAX_FILE_BYTES = 64 * 2**20


class SpelledList(list[Any]):
    """Parsed items, with how each was typed, so that a message can name it in the user's words."""

    def __init__(self, items: Iterable[Any], spellings: dict[str, str], **implied: Any) -> None:
        super().__init__(items)
        self.spellings = spellings
        """By the item's own name."""
        self.implied = implied
        """Values that the same input gives to other options of the study."""


def tidy(text: str) -> str:
    """Make every space and dash plain, and drop invisible characters."""
    if text.isascii() and text.isprintable():
        return text.strip()
    visible = (c for c in text.translate(_DASHES) if unicodedata.category(c) != "Cf")
    return "".join(" " if c.isspace() else c for c in visible).strip()


def quoted(text: object, limit: int = 40) -> str:
    """A user's text, fit to stand in a one-line message."""
    whole = str(text)
    return repr(whole if len(whole) <= limit else whole[: limit - 1] + "…")


def printable(text: str) -> str:
    """Someone else's text, with each character that a terminal would obey written as an escape."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def whole_number(text: str, what: str) -> int:
    """Read 1000, 1,000, 1_000, 10^3 or 1e3. `what` names the number in a refusal."""
    plain = tidy(text)
    if len(plain) > 2 * MAX_DIGITS:
        number = _TOO_LONG
    elif _WHOLE_NUMBER.fullmatch(plain):
        number = int(plain.replace(",", ""))
    elif power := _POWER.fullmatch(plain):
        number = _bounded_power(int(power[1]), int(power[2]))
    elif scientific := _SCIENTIFIC.fullmatch(plain):
        number = int(scientific[1]) * _bounded_power(10, int(scientific[2]))
    else:
        raise InputError(f"{what} must be a whole number, 0 or more, not {quoted(text)}")
    return checked_length(number, what)


def true_or_false(value: object, what: str) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "false", "yes", "no", "1", "0"):
        raise InputError(f"{what} must be true or false, not {quoted(value)}")
    return word in ("true", "yes", "1")


def _bounded_power(base: int, exponent: int) -> int:
    """The power, unless it is plainly too long, as computing it could then take hours."""
    is_too_long = (base.bit_length() - 1) * exponent > _TOO_LONG.bit_length()
    return _TOO_LONG if is_too_long else int(base**exponent)


def checked_length(number: int, what: str) -> int:
    if abs(number) >= _TOO_LONG:
        raise InputError(f"{what} has more than {MAX_DIGITS:,} digits")
    return number


def flag_of(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def unknown_name(what: str, name: str, valid: Iterable[str]) -> InputError:
    """The refusal of a name, with the nearest valid one."""
    names = sorted(valid)
    nearest = get_close_matches(name.lower(), names, n=1, cutoff=0)
    advice = f"; did you mean '{nearest[0]}'?" if nearest else ""
    return InputError(f"unknown {what} {quoted(name)}{advice}")


def read_text(path: Path) -> str:
    """A user's text file in whatever encoding it was saved, with plain line ends."""
    from bs4 import UnicodeDammit

    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"{path} is larger than {MAX_FILE_BYTES >> 20} MB")
    text = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup
    if text is None or "\0" in text:
        raise InputError(f"{path} is not a text file; save it as plain text or CSV")
    return re.sub(r"\r\n?", "\n", text)
