"""The value of a short partizan game."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import cache, cached_property
from math import isfinite
from numbers import Integral
from typing import Any, ClassVar, TypeAlias

from cgtatlas.base.errors import InputError
from cgtatlas.base.notebook import Pictured
from cgtatlas.kernels.partizan import layout as at
from cgtatlas.partizan.arena import OUTCOMES, Arena, Forms
from cgtatlas.partizan.atomic_weight import atomic_weights, has_weight
from cgtatlas.partizan.auction import Auction, auction_winner
from cgtatlas.partizan.calculator import Calculator
from cgtatlas.partizan.chips import ChipThresholds
from cgtatlas.partizan.names import names, print_order
from cgtatlas.partizan.parser import evaluate, parse
from cgtatlas.partizan.positions import Options, Positions, heights
from cgtatlas.partizan.shorthand import Shorthand, units_of
from cgtatlas.partizan.thermograph import Thermograph, thermographs
from cgtatlas.partizan.written import WrittenForms

Number: TypeAlias = int | float | Fraction
_lock = threading.RLock()


@cache
def _calculator() -> Calculator:
    return Calculator(Arena())


@contextmanager
def _working() -> Iterator[Calculator]:
    with _lock:
        _calculator().arena.steps_left = Game.step_limit
        yield _calculator()


class Game(Pictured):
    """A game's value, kept in canonical form: `Game("{1|-1}")`, `Game("^*")`, `Game(3)`.

    Games add, subtract and compare with each other and with numbers. The order is partial:
    `Game("*")` is neither below, above nor equal to 0.
    """

    step_limit: ClassVar[int | None] = 100_000_000
    """An operation that needs more of the engine's steps is refused. None lifts the limit."""

    _id: int

    def __init__(self, value: Game | str | Number = 0) -> None:
        if isinstance(value, Game):
            self._id = value._id
            return
        program = parse(value) if isinstance(value, str) else [_shorthand(value)]
        with _working() as calculator:
            self._id = evaluate(program, calculator)

    @classmethod
    def from_options(
        cls, left: Iterable[Game | str | Number], right: Iterable[Game | str | Number]
    ) -> Game:
        if isinstance(left, str) or isinstance(right, str):
            raise TypeError("each side is a list of games, not one text")
        lefts, rights = ([cls(option)._id for option in side] for side in (left, right))
        with _working() as calculator:
            return _with_id(calculator.form(lefts, rights))

    @staticmethod
    def as_typed(text: str) -> Auction:
        """The auction of a form as it is written. Richman values differ between equal games."""
        program = parse(text)
        with _working() as calculator:
            forms = WrittenForms(calculator)
            return Auction(forms.positions(evaluate(program, forms)))

    @property
    def left_options(self) -> tuple[Game, ...]:
        return self._options(at.LEFT)

    @property
    def right_options(self) -> tuple[Game, ...]:
        return self._options(at.RIGHT)

    @property
    def birthday(self) -> int:
        with _working() as calculator:
            return int(calculator.arena.field(at.BIRTHDAY)[self._id])

    @property
    def outcome(self) -> str:
        """`L` or `R` if that player always wins, `N` if the first does, `P` if the second."""
        with _working() as calculator:
            return OUTCOMES[int(calculator.arena.outcomes(self._id))]

    @property
    def left_stop(self) -> Fraction:
        return self._stops[at.LEFT]

    @property
    def right_stop(self) -> Fraction:
        return self._stops[at.RIGHT]

    @cached_property
    def thermograph(self) -> Thermograph:
        return thermographs(self._positions(), [self._id])[self._id]

    @property
    def temperature(self) -> Fraction:
        """That of a number with denominator d is -1/d."""
        return self.thermograph.temperature

    @property
    def mean(self) -> Fraction:
        return self.thermograph.mean

    @property
    def is_number(self) -> bool:
        return self._has(at.IS_NUMBER)

    @property
    def is_infinitesimal(self) -> bool:
        """Both stops are 0, as they are for 0 itself."""
        return not any(self._stops)

    @property
    def is_all_small(self) -> bool:
        return self._has(at.IS_ALL_SMALL)

    @cached_property
    def atomic_weight(self) -> Game | None:
        """Of an all-small game, or of another infinitesimal where one is proved. Else None."""
        if not self.is_infinitesimal:
            return None
        positions, is_all_small = self._positions(), self.is_all_small
        with _working() as calculator:
            weight = atomic_weights(calculator, positions, [self._id])[self._id]
            is_right = is_all_small or has_weight(calculator, self._id, weight)
        return _with_id(weight) if is_right else None

    @cached_property
    def auction(self) -> Auction:
        """The Richman recursion on the canonical form. `.steps()` lays it out."""
        return Auction(self._positions())

    @property
    def richman(self) -> Fraction:
        """Right wins the bidding game with more than this share of the money."""
        return self.auction.richman

    @property
    def first_bid(self) -> Fraction:
        return self.auction.first_bid

    @property
    def auction_winner(self) -> str:
        """`L`, `R` or `tie`, when the money is split evenly."""
        return auction_winner(self.richman)

    def with_chips(self, chips: int) -> ChipThresholds:
        """The auction of the canonical form, when the players share this many whole chips."""
        return self.auction.with_chips(chips)

    def is_confused_with(self, other: Game | Number) -> bool:
        return not (self <= other or self >= other)

    def __add__(self, other: Game | Number) -> Game:
        if not isinstance(other, _OPERANDS):
            return NotImplemented
        theirs = Game(other)._id
        with _working() as calculator:
            return _with_id(calculator.add(self._id, theirs))

    __radd__ = __add__

    def __neg__(self) -> Game:
        with _working() as calculator:
            return _with_id(calculator.negate(self._id))

    def __sub__(self, other: Game | Number) -> Game:
        return self + -Game(other) if isinstance(other, _OPERANDS) else NotImplemented

    def __rsub__(self, other: Number) -> Game:
        return Game(other) - self if isinstance(other, _OPERANDS) else NotImplemented

    def __le__(self, other: Game | Number) -> bool:
        return _at_most(self, Game(other)) if isinstance(other, _OPERANDS) else NotImplemented

    def __ge__(self, other: Game | Number) -> bool:
        return _at_most(Game(other), self) if isinstance(other, _OPERANDS) else NotImplemented

    def __lt__(self, other: Game | Number) -> bool:
        return self != other and self.__le__(other)

    def __gt__(self, other: Game | Number) -> bool:
        return self != other and self.__ge__(other)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Game):
            return self._id == other._id
        if isinstance(other, _OPERANDS):
            return self.is_number and bool(self.left_stop == other)
        return NotImplemented

    def __hash__(self) -> int:
        return self._hash

    def __bool__(self) -> bool:
        return self._id != 0

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        try:
            return f"Game({self._text!r})"
        except InputError:
            return f"<Game born on day {self.birthday}, too long to print>"

    def __reduce__(self) -> tuple[Any, ...]:
        """Ids belong to one process, so a pickle holds the positions."""
        return _restored, (self._positions(),)

    @cached_property
    def _hash(self) -> int:
        return hash(self.left_stop if self.is_number else (Game, self._id))

    @cached_property
    def _text(self) -> str:
        return names(self._positions())[self._id]

    @cached_property
    def _stops(self) -> tuple[Fraction, Fraction]:
        with _working() as calculator:
            return calculator.stops(self._id)

    def _positions(self) -> dict[int, Options]:
        with _working() as calculator:
            return calculator.arena.positions(self._id)

    def _has(self, flag: int) -> bool:
        with _working() as calculator:
            return bool(calculator.arena.has(flag, self._id))

    def _options(self, side: int) -> tuple[Game, ...]:
        """In the order in which they print, where they can be printed."""
        positions = self._positions()
        options = [*positions.pop(self._id)[side]]
        with suppress(InputError):
            texts, birthdays = names(positions), heights(positions)
            options.sort(key=lambda option: print_order(birthdays[option], texts[option]))
        return tuple(map(_with_id, options))


_OPERANDS = (Game, Integral, int, float, Fraction)


def _with_id(form: int) -> Game:
    game = object.__new__(Game)
    game._id = form
    return game


def _at_most(low: Game, high: Game) -> bool:
    with _working() as calculator:
        return calculator.at_most(low._id, high._id)


def _shorthand(number: Number) -> Shorthand:
    if not isinstance(number, _OPERANDS):
        raise TypeError(f"a Game is made from text or a number, not {type(number).__name__}")
    if isinstance(number, float) and not isfinite(number):
        raise InputError(f"{number} is not a short game")
    return Shorthand(units_of(Fraction(int(number) if isinstance(number, Integral) else number)))


def games_of(positions: Positions) -> dict[int, Game]:
    """Canonical forms from another arena, by their ids there."""
    ids: dict[int, int] = {}
    with _working() as calculator:
        calculator.arena.steps_left = None
        for position, options in positions.items():
            form = Forms.of([[[ids[option] for option in side] for side in options]])
            ids[position] = int(calculator.arena.intern(form)[0])
    return {position: _with_id(form) for position, form in ids.items()}


def _restored(positions: Positions) -> Game:
    return games_of(positions)[max(positions)]
