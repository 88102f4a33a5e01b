"""The engine, one game at a time."""

from collections.abc import Sequence
from fractions import Fraction

from cgtatlas.kernels.partizan import layout as at
from cgtatlas.kernels.partizan.stops import units_in
from cgtatlas.partizan.arena import Arena, Forms
from cgtatlas.partizan.shorthand import ONE, Shorthand

_STEPS_FOR_A_CALL, _STEPS_FOR_AN_OPTION = 2_000, 20
"""What Python's own time is worth in the engine's steps."""


class Calculator:
    """Games are an arena's ids. Shorthands add by their parts, with no search."""

    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self._ids: dict[Shorthand, int] = {Shorthand(): 0}
        self._shorthands: dict[int, Shorthand] = {0: Shorthand()}

    def form(self, left: Sequence[int], right: Sequence[int]) -> int:
        self._charge(len(left) + len(right))
        return int(self.arena.simplify(Forms.of([(set(left), set(right))]))[0])

    def add(self, first: int, second: int) -> int:
        if first in self._shorthands and second in self._shorthands:
            return self.shorthand(self._shorthands[first].plus(self._shorthands[second]))
        self._charge()
        return int(self.arena.add(first, second))

    def negate(self, game: int) -> int:
        if game in self._shorthands:
            return self.shorthand(self._shorthands[game].negated())
        self._charge()
        return int(self.arena.negate(game))

    def at_most(self, first: int, second: int) -> bool:
        self._charge()
        return bool(self.arena.at_most(first, second))

    def stops(self, game: int) -> tuple[Fraction, Fraction]:
        left, right = (int(self.arena.field(stop)[game]) for stop in (at.LEFT_STOP, at.RIGHT_STOP))
        return Fraction(units_in(left), ONE), Fraction(units_in(right), ONE)

    def shorthand(self, short: Shorthand) -> int:
        return self._built(short.checked())

    def far_star(self, beyond: int) -> int:
        """A nimber above *beyond."""
        return self._built(Shorthand(star=beyond + 1))

    def _built(self, short: Shorthand) -> int:
        if short in self._ids:
            return self._ids[short]
        number = Shorthand(short.units)
        if number not in self._ids:
            self._charge()
            self._remember(number, self.arena.number(short.units))
        stars = [self._ids[number]]
        for star in range(1, (short.star | (short.ups != 0)) + 1):
            stars.append(self._canonical(number._replace(star=star), stars, stars))
        sign = 1 if short.ups > 0 else -1
        game = stars[short.star ^ short.ups & 1]
        for ups in range(1, abs(short.ups) + 1):
            step = Shorthand(short.units, sign * ups, short.star ^ (short.ups - ups) & 1)
            # x↑* is {x, x* | x}. Any other x + n↑ + *m is {x | x + (n - 1)↑ + *m + *}.
            sides = (stars[:2] if game == stars[0] else stars[:1]), [game]
            game = self._canonical(step, *sides[::sign])
        return game

    def _canonical(self, short: Shorthand, left: Sequence[int], right: Sequence[int]) -> int:
        if short in self._ids:
            self.arena.spend(_STEPS_FOR_AN_OPTION * 5)
        else:
            self._charge(len(left) + len(right))
            self._remember(short, int(self.arena.intern(Forms.of([(left, right)]))[0]))
        return self._ids[short]

    def _remember(self, short: Shorthand, game: int) -> None:
        self._ids[short], self._shorthands[game] = game, short

    def _charge(self, options: int = 0) -> None:
        self.arena.spend(_STEPS_FOR_A_CALL + _STEPS_FOR_AN_OPTION * options)
