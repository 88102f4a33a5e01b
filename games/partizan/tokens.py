"""The words of a typed game, and refusals that point at one."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import tidy
from cgtatlas.partizan.names import MAX_TEXT
from cgtatlas.partizan.shorthand import Shorthand, units_of

_VULGAR = {"½": "1/2", "¼": "1/4", "¾": "3/4", "⅛": "1/8", "⅜": "3/8", "⅝": "5/8", "⅞": "7/8"}
_ARROWS = {"^": 1, "↑": 1, "⇑": 2, "⤊": 3, "v": -1, "↓": -1, "⇓": -2, "⤋": -3}
_BARS = "|∣‖∥"
_MAX_DIGITS = 60
_SHOWN = 24
_TOKEN = re.compile(
    r"""[ ]*(?:
        (?P<multiple> [0-9]+[.·⋅×][\^↑v↓] )
      | (?P<power> [\^↑v↓](?:<[0-9]+> | \[[0-9]+\] | [⁰¹²³⁴-⁹]+) | [v↓][₀-₉]+ )
      | (?P<number> [0-9]*[½¼¾⅛⅜⅝⅞] | [0-9]*\.[0-9]+ | [0-9]+(?:[ ]*[/⁄][ ]*[0-9]+)? )
      | (?P<ups> [\^↑v↓][0-9]+ | [\^↑⇑⤊v↓⇓⤋]+ | up | down )
      | (?P<star> (?:[*∗⋆★]|star)[0-9]* )
      | (?P<tiny> tiny-? | \+_ | ⧾_? )
      | (?P<miny> miny-? | -_ | ⧿_? )
      | (?P<switch> ± | \+- | \+/- )
      | (?P<bar> [|∣‖∥]+ )
      | (?P<mark> [-+{}(),] )
      | (?P<nothing> [∅Øø·.] )
      | (?P<other> [a-z]+ | . )
    )""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


_MAX_POWER = 1_000


class UpPower(NamedTuple):
    """↑ⁿ, which CGSuite writes ^<n>, or the sum ↑ + ↑² + … + ↑ⁿ, which it writes ^[n]."""

    order: int
    is_sum: bool
    is_down: bool


class Token(NamedTuple):
    kind: str
    """A group of the pattern, or the mark itself, or `end`."""
    start: int
    end: int


class Source:
    def __init__(self, typed: str) -> None:
        if len(typed) > MAX_TEXT:
            raise InputError(f"the game is too long: the limit is {MAX_TEXT:,} characters")
        self.text = tidy(typed)
        self._indent = len(typed) - len(typed.lstrip())

    def tokens(self) -> Iterator[Token]:
        for match in _TOKEN.finditer(self.text):
            group = str(match.lastgroup)
            kind = {"mark": match[group], "multiple": "ups"}.get(group, group)
            token = Token(kind, *match.span(group))
            if group == "other" or (group == "nothing" and not self._is_whole_side(token)):
                raise self.refusal(token, "this is no part of the notation")
            if group != "nothing":
                yield token
        yield Token("end", len(self.text), len(self.text))

    def _is_whole_side(self, token: Token) -> bool:
        before = self.text[max(0, token.start - _SHOWN) : token.start].rstrip()[-1:] or "{"
        after = self.text[token.end : token.end + _SHOWN].lstrip()[:1] or "}"
        return (before == "{" and after in _BARS) or (before in _BARS and after == "}")

    def refusal(self, token: Token, cause: str) -> InputError:
        """One line, which shows the text around the place and marks it."""
        start, end = token.start, min(token.end, token.start + _SHOWN)
        before = "…" * (start > _SHOWN) + self.text[max(0, start - _SHOWN) : start]
        after = self.text[end : end + _SHOWN] + "…" * (end + _SHOWN < len(self.text))
        shown = f"{before} >>>{self.text[start:end]}<<< {after}".strip()
        shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in shown)
        return InputError(f"{cause}, at character {self._indent + start + 1:,}: {shown}")

    def bars(self, token: Token) -> int:
        return sum(2 if bar in "‖∥" else 1 for bar in self.text[token.start : token.end])

    def power(self, token: Token) -> UpPower:
        arrow, rest = self.text[token.start].lower(), self.text[token.start + 1 : token.end]
        digits = normalize("NFKC", rest).strip("<>[]")
        if len(digits) > _MAX_DIGITS or not 1 <= int(digits) <= _MAX_POWER:
            raise self.refusal(token, f"a power of up must be from 1 to {_MAX_POWER:,}")
        return UpPower(int(digits), rest[0] == "[", _ARROWS[arrow] < 0)

    def part(self, token: Token) -> Shorthand:
        """The value of a `number`, `ups` or `star` token."""
        word = self.text[token.start : token.end].lower().replace(" ", "").replace("⁄", "/")
        word = word.replace("up", "^").replace("down", "v").replace("star", "*")
        try:
            return _value(token.kind, word).checked()
        except InputError as error:
            raise self.refusal(token, str(error)) from None


def _value(kind: str, word: str) -> Shorthand:
    if sum(map(str.isdigit, word)) > _MAX_DIGITS:
        raise InputError("this has too many digits")
    if kind == "star":
        return Shorthand(star=int(word[1:] or 1))
    if kind == "ups":
        if word[0].isdigit():
            return Shorthand(ups=_ARROWS[word[-1]] * int(word[:-2]))
        if word[-1].isdigit():
            return Shorthand(ups=_ARROWS[word[0]] * int(word[1:]))
        return Shorthand(ups=sum(_ARROWS[arrow] for arrow in word))
    whole, part = (word[:-1], _VULGAR[word[-1]]) if word[-1] in _VULGAR else ("", word)
    try:
        return Shorthand(units_of(int(whole or 0) + Fraction(part)))
    except ZeroDivisionError:
        raise InputError("a denominator cannot be 0") from None


def readings(typed: str) -> list[str]:
    """In words, each part that would be a power or a product in arithmetic and in CGSuite."""
    source, found = Source(typed), {}
    for before, token in pairwise(source.tokens()):
        word = source.text[token.start : token.end]
        if before.kind in ("number", ")", "}") and re.fullmatch(r"[*^][0-9]+", word):
            first = source.text[before.start : before.end] if before.kind == "number" else "G"
            count = int(word[1:])
            found[f"{first}{word}"] = (
                f"{first} plus {count} up{'s' * (count != 1)}, not a power"
                if word[0] == "^"
                else f"{first} plus the nimber {word}, not a product"
            )
    return [f"{text} is {meaning}" for text, meaning in found.items()]
