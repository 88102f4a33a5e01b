"""Typed games, read into postfix programs by operator precedence, so nesting needs no recursion.

From the loosest: runs of bars (the longest first), commas, + - ± between games, then the
prefixes - + ± tiny miny. A number, ups, a star and then a tiny or a power of up, written
together, are their sum. A sign before the number is the number's own: -1^ is -1 + ↑.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple, Protocol

from cgtatlas.base.errors import InputError
from cgtatlas.partizan.shorthand import Shorthand
from cgtatlas.partizan.tokens import Source, Token, UpPower

_PARTS = ("number", "ups", "star")
_PREFIXES = ("-", "+", "switch", "tiny", "miny")
_CLOSERS = {"{": "}", "(": ")", "start": "end"}


class Braces(NamedTuple):
    """Make a game of the last `left + right` results."""

    left: int
    right: int


class Switch(NamedTuple):
    """Make ±(A, B, ...) of the last `count` results."""

    games: int


Instruction = Shorthand | UpPower | Braces | Switch | str
"""The texts are `add`, `-`, `tiny` and `miny`."""


@dataclass
class _Group:
    """What is pending inside one pair of brackets."""

    opener: Token
    bars: list[tuple[int, int]] = field(default_factory=list)
    """The length of each unfinished bar, and the games on its left."""
    games: int = 0
    """How many are finished since the last bar."""
    comma: Token | None = None
    prefixes: list[str] = field(default_factory=list)
    is_adding: bool = False
    has_game: bool = False
    needs_game: bool = False


class _Parser:
    def __init__(self, typed: str) -> None:
        self.source = Source(typed)
        self.tokens = list(self.source.tokens())[::-1]
        self.groups = [_Group(Token("start", 0, 0))]
        self.program: list[Instruction] = []

    def read(self) -> list[Instruction]:
        if len(self.tokens) == 1:
            raise InputError("there is no game to read; one example is {1|-1}")
        while self.tokens:
            token, group = self.tokens.pop(), self.groups[-1]
            if token.kind in (",", "bar", "}", ")", "end"):
                self._separate(token, group)
            elif group.has_game:
                self._join(token, group)
            elif token.kind in _PREFIXES:
                group.prefixes.append(token.kind)
                group.needs_game = True
            elif token.kind in _PARTS:
                short = self.source.part(token)
                if token.kind == "number" and group.prefixes[-1:] == ["-"]:
                    group.prefixes.pop()
                    short = short.negated()
                self.program.append(self._with_parts(short, _PARTS.index(token.kind) + 1))
                if self.tokens[-1].kind in ("tiny", "miny", "power"):
                    group.prefixes.append("add")
                else:
                    self._finish_game(group)
            elif token.kind == "power":
                self.program.append(self.source.power(token))
                if self.tokens[-1].kind == "star":
                    self.program += [self.source.part(self.tokens.pop()), "add"]
                self._finish_game(group)
            else:
                self.groups.append(_Group(token))
        return self.program

    def _with_parts(self, short: Shorthand, first: int) -> Shorthand:
        for kind in _PARTS[first:]:
            if self.tokens[-1].kind == kind:
                short = short.plus(self.source.part(self.tokens.pop()))
        return short

    def _join(self, token: Token, group: _Group) -> None:
        if token.kind not in ("+", "-", "switch"):
            raise self.source.refusal(token, "a +, a comma or a bar is missing before this")
        # A + prefix keeps a subtraction from being read as the sign of a number.
        group.prefixes = [token.kind, "+"] if token.kind == "-" else [token.kind]
        group.is_adding = group.needs_game = True
        group.has_game = False

    def _finish_game(self, group: _Group) -> None:
        for prefix in reversed(group.prefixes):
            if prefix != "+":
                self.program.append(Switch(1) if prefix == "switch" else prefix)
        if group.is_adding:
            self.program.append("add")
        group.prefixes = []
        group.is_adding = group.needs_game = False
        group.has_game = True

    def _separate(self, token: Token, group: _Group) -> None:
        is_closer = token.kind not in (",", "bar")
        if is_closer and token.kind != _CLOSERS[group.opener.kind]:
            if token.kind == "end":
                raise self.source.refusal(group.opener, "this bracket is never closed")
            raise self.source.refusal(token, "this bracket closes nothing")
        if group.needs_game or (token.kind == "," and not group.has_game):
            raise self.source.refusal(token, "a game is missing")
        group.games += group.has_game
        group.has_game = False
        if token.kind == ",":
            group.comma, group.needs_game = group.comma or token, True
        elif is_closer:
            self._close(token, self.groups.pop())
        else:
            length = self.source.bars(token)
            self._finish_bars(group, length)
            if group.bars and group.bars[-1][0] == length:
                raise self.source.refusal(token, "the bars are ambiguous; make one longer, as ||")
            group.bars.append((length, group.games))
            group.games = 0

    def _finish_bars(self, group: _Group, below: float) -> None:
        while group.bars and group.bars[-1][0] < below:
            self.program.append(Braces(group.bars.pop()[1], group.games))
            group.games = 1

    def _close(self, token: Token, group: _Group) -> None:
        if group.bars:
            self._finish_bars(group, float("inf"))
        elif token.kind == "}" and group.games == 0:
            self.program.append(Braces(0, 0))
        elif group.games == 0:
            raise self.source.refusal(token, "a game is missing")
        elif self.groups and self.groups[-1].prefixes[-1:] == ["switch"]:
            self.groups[-1].prefixes.pop()
            self.program.append(Switch(group.games))
        elif token.kind == "}":
            raise self.source.refusal(token, "these braces need a bar between the two sides")
        elif group.comma:
            raise self.source.refusal(group.comma, "a list of options needs a bar")
        if self.groups:
            if self.tokens[-1].kind == "star":
                # As in {1|0}*. A star is its own negative, so no sign before can make this unclear.
                self.tokens.append(self.tokens[-1]._replace(kind="+"))
            self._finish_game(self.groups[-1])


def parse(typed: str) -> list[Instruction]:
    return _Parser(typed).read()


class Algebra(Protocol):
    """Games as ids, with or without simplification."""

    def shorthand(self, short: Shorthand) -> int: ...
    def form(self, left: Sequence[int], right: Sequence[int]) -> int: ...
    def add(self, first: int, second: int) -> int: ...
    def negate(self, game: int) -> int: ...


def evaluate(program: Sequence[Instruction], algebra: Algebra) -> int:
    stack: list[int] = []
    forms: dict[tuple[tuple[int, ...], tuple[int, ...]], int] = {}

    def taken(count: int) -> tuple[int, ...]:
        return tuple(stack.pop() for _ in range(count))

    def form(left: tuple[int, ...], right: tuple[int, ...]) -> int:
        if (left, right) not in forms:
            forms[left, right] = algebra.form(left, right)
        return forms[left, right]

    @cache
    def up_power(power: UpPower) -> int:
        """The sum Sₙ is {Sₙ₋₁ | *}. And ↑ⁿ is {0 | Dₙ₋₁}, where Dₙ = * − Sₙ = {0 | 0, Dₙ₋₁}."""
        zero, star = (algebra.shorthand(Shorthand(star=star)) for star in (0, 1))
        game = zero if power.is_sum else star
        for _ in range(power.order - 1):
            game = form((game,), (star,)) if power.is_sum else form((zero,), (zero, game))
        game = form((game,), (star,)) if power.is_sum else form((zero,), (game,))
        return algebra.negate(game) if power.is_down else game

    for instruction in program:
        match instruction:
            case Shorthand():
                game = algebra.shorthand(instruction)
            case UpPower():
                game = up_power(instruction)
            case Braces(left, right):
                rights = taken(right)
                game = form(taken(left), rights)
            case Switch(count):
                lefts = taken(count)
                game = form(lefts, tuple(map(algebra.negate, lefts)))
            case "add":
                game = algebra.add(*taken(2))
            case "-":
                game = algebra.negate(stack.pop())
            case _:
                zero = (algebra.shorthand(Shorthand()),)
                tiny = form(zero, (form(zero, (algebra.negate(stack.pop()),)),))
                game = tiny if instruction == "tiny" else algebra.negate(tiny)
        stack.append(game)
    return stack.pop()
