"""Games as they were written: nothing is simplified, and a sum keeps its components."""

from collections.abc import Sequence

from cgtatlas.base.errors import InputError
from cgtatlas.kernels.partizan.layout import MAX_BIRTHDAY
from cgtatlas.partizan.calculator import Calculator
from cgtatlas.partizan.positions import Options, reachable
from cgtatlas.partizan.shorthand import TOO_DEEP, Shorthand

MAX_MOVES = 3_000_000
_MOVES_FOR_A_POSITION = 10


class WrittenForms:
    """An algebra in which only identical trees share an id. A shorthand is its canonical form."""

    def __init__(self, calculator: Calculator) -> None:
        self._calculator = calculator
        self._options: list[Options] = []
        self._heights: list[int] = []
        self._ids: dict[Options, int] = {}
        self._copies: dict[int, int] = {}
        self._moves = 0

    def positions(self, root: int) -> dict[int, Options]:
        return reachable([root], self._options.__getitem__)

    def form(self, left: Sequence[int], right: Sequence[int]) -> int:
        self._moves += _MOVES_FOR_A_POSITION + len(left) + len(right)
        self._check_room(0)
        options = tuple(sorted(set(left))), tuple(sorted(set(right)))
        if options not in self._ids:
            height = 1 + max(map(self._heights.__getitem__, [*left, *right]), default=-1)
            if height > MAX_BIRTHDAY:
                raise InputError(TOO_DEEP)
            self._ids[options] = len(self._options)
            self._options.append(options)
            self._heights.append(height)
        return self._ids[options]

    def _check_room(self, positions: int) -> None:
        if self._moves + positions * _MOVES_FOR_A_POSITION > MAX_MOVES:
            raise InputError("the game is too large as typed: it has too many positions")

    def shorthand(self, short: Shorthand) -> int:
        root, copies = self._calculator.shorthand(short), self._copies
        if root not in copies:
            for game, (left, right) in self._calculator.arena.positions(root).items():
                copies[game] = self.form([copies[o] for o in left], [copies[o] for o in right])
        return copies[root]

    def negate(self, game: int) -> int:
        found: dict[int, int] = {}
        for position, (left, right) in self.positions(game).items():
            found[position] = self.form([found[o] for o in right], [found[o] for o in left])
        return found[game]

    def add(self, first: int, second: int) -> int:
        sums: dict[int, dict[int, int]] = {}
        firsts, seconds = self.positions(first), self.positions(second)
        self._check_room(len(firsts) * len(seconds))
        for one, ours in firsts.items():
            row = sums[one] = {}
            for other, theirs in seconds.items():
                left, right = (
                    [sums[o][other] for o in ours[side]] + [row[o] for o in theirs[side]]
                    for side in range(2)
                )
                row[other] = self.form(left, right)
        return sums[first][second]
