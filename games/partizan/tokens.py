"""The words of a typed game, and refusals that point at one."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import tidy
from cgtatlas.partizan.names import MAX_TEXT
from cgtatlas.partizan.shorthand import Shorthand, units_of

_VULGAR = {"½": "1/2", "¼": "1/4", "¾": "3/4", "⅛": "1/8", "⅜": "3/8", "⅝": "5/8", "⅞": "7/8"}
_ARROWS = {"^": 1, "↑": 1, "⇑": 2, "⤊": 3, "v": -1, "↓": -1, "⇓": -2, "⤋": -3}
_MAX_DIGITS = 60
_SHOWN = 24
_TOKEN = re.compile(
    r"""[ ]*(?:
        (?P<number> [0-9]*[½¼¾⅛⅜⅝⅞] | [0-9]*\.[0-9]+ | [0-9]+(?:[ ]*[/⁄][ ]*[0-9]+)? )
      | (?P<ups> [\^↑v↓][0-9]+ | [\^↑⇑⤊v↓⇓⤋]+ | up | down )
      | (?P<star> (?:[*∗⋆★]|star)[0-9]* )
      | (?P<tiny> tiny-? | \+_ | ⧾_? )
      | (?P<miny> miny-? | -_ | ⧿_? )
      | (?P<switch> ± | \+- | \+/- )
      | (?P<bar> [|∣‖∥]+ )
      | (?P<mark> [-+{}(),] )
      | (?P<other> [a-z]+ | . )
    )""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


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
            token = Token(match[group] if group == "mark" else group, *match.span(group))
            if group == "other":
                raise self.refusal(token, "this is no part of the notation")
            yield token
        yield Token("end", len(self.text), len(self.text))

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
        if word[-1].isdigit():
            return Shorthand(ups=_ARROWS[word[0]] * int(word[1:]))
        return Shorthand(ups=sum(_ARROWS[arrow] for arrow in word))
    whole, part = (word[:-1], _VULGAR[word[-1]]) if word[-1] in _VULGAR else ("", word)
    try:
        return Shorthand(units_of(int(whole or 0) + Fraction(part)))
    except ZeroDivisionError:
        raise InputError("a denominator cannot be 0") from None
