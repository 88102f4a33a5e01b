"""The engine's tables, which grow as it asks, and its operations on arrays of ids."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cgtatlas.base.errors import InputError
from cgtatlas.kernels.partizan import engine, stops
from cgtatlas.kernels.partizan import layout as at
from cgtatlas.kernels.partizan.arithmetic import NEGATIVE
from cgtatlas.kernels.partizan.forms import reindex
from cgtatlas.partizan.graph import gathered
from cgtatlas.partizan.positions import Options, reachable
from cgtatlas.partizan.shorthand import TOO_DEEP, TOO_FINE

Ids = NDArray[np.int64]

OUTCOMES = ("P", "L", "R", "N")
"""By the two flags that say who wins moving first."""
_REFUSALS = {
    at.TOO_DEEP: TOO_DEEP,
    at.TOO_WIDE: f"the game is too wide: the limit is {at.MAX_OPTIONS:,} options a side",
    at.TOO_FINE: TOO_FINE,
}
_SLICE = 2_000_000
"""Steps between returns to Python. A step is about one look at an option."""
_FEWEST_VERDICTS, _MOST_VERDICTS = 1 << 13, 1 << 24
"""Small games are fastest with a cache that stays near the core. Long tasks enlarge it."""
_NO_OPTIONS = np.zeros(0, np.int64)


class Forms(NamedTuple):
    """Many forms. Side s of form i is options[bounds[2i + s] : bounds[2i + s + 1]]."""

    bounds: Ids
    options: Ids

    @classmethod
    def of(cls, forms: Iterable[Sequence[Collection[int]]]) -> "Forms":
        sides = list(chain.from_iterable(forms))
        bounds = np.fromiter(accumulate(map(len, sides), initial=0), np.int64)
        return cls(bounds, np.fromiter(chain.from_iterable(sides), np.int64))


def _padded(array: Ids, size: int) -> Ids:
    larger = np.zeros(size, np.int64)
    larger[: len(array)] = array
    return larger


class Arena:
    """Canonical forms by id, with 0 for the game 0. One thread at a time may use it."""

    def __init__(self, room: int = 1024, pause: Callable[[], None] = lambda: None) -> None:
        """`room` is the forms to expect, and `pause` is called between slices of long work."""
        slots = 1 << (2 * room).bit_length()
        self.tables = at.Tables(
            state=np.zeros(at.STATE_WORDS, np.int64),
            forms=np.zeros(room * at.FIELDS, np.int64),
            options=np.zeros(10 * room + 2 * at.MAX_OPTIONS, np.int64),
            index=np.zeros(2 * slots, np.int64),
            verdicts=np.zeros(_FEWEST_VERDICTS, np.int64),
            stack=np.zeros(2 * at.STACK_HALF, np.int64),
        )
        self.tables.state[at.DRAFT_SERIAL] = at.MAX_FORMS
        self.steps_left: int | None = None
        """Work is refused once this is spent."""
        self._pause = pause
        self.intern(Forms.of([((), ())]))

    def __len__(self) -> int:
        return int(self.tables.state[at.FORM_COUNT])

    def add(self, first: ArrayLike, second: ArrayLike) -> Ids:
        return self._on_pairs(engine.ADD, first, second)

    def negate(self, forms: ArrayLike) -> Ids:
        return self._on_pairs(engine.ADD, forms, NEGATIVE)

    def at_most(self, first: ArrayLike, second: ArrayLike) -> NDArray[np.bool_]:
        return self._on_pairs(engine.AT_MOST, first, second).astype(np.bool_)

    def number(self, units: int) -> int:
        """The form of units / 2^STOP_BITS."""
        if abs(units) > at.MAX_BIRTHDAY << at.STOP_BITS:
            raise InputError(TOO_DEEP)
        if (word := stops.word_of(units)) == stops.TOO_FINE:
            raise InputError(TOO_FINE)
        return int(self._on_pairs(engine.NUMBER, word, 0))

    def intern(self, forms: Forms) -> Ids:
        """The ids of forms that are canonical already."""
        return self._run(engine.FROM_CANONICAL, *forms)

    def simplify(self, forms: Forms, *, are_antichains: bool = False) -> Ids:
        return self._run(engine.FROM_ANTICHAINS if are_antichains else engine.FROM_ANY, *forms)

    def field(self, field: int) -> Ids:
        """One of the layout's fields, by id. The view is stale once the arena grows."""
        forms: Ids = self.tables.forms
        return forms[field : len(self) * at.FIELDS : at.FIELDS]

    def has(self, flag: int, forms: ArrayLike) -> NDArray[np.bool_]:
        flags: Ids = self.field(at.FLAGS)[np.asarray(forms)]
        return (flags & flag).astype(np.bool_)

    def outcomes(self, forms: ArrayLike) -> Ids:
        """Places in `OUTCOMES`."""
        flags: Ids = self.field(at.FLAGS)[np.asarray(forms)]
        return flags & (at.LEFT_WINS_FIRST | at.RIGHT_WINS_FIRST)

    def options(self, form: int) -> Options:
        row = form * at.FIELDS + at.BOUNDS
        start, middle, end = self.tables.forms[row : row + 3].tolist()
        both = tuple(self.tables.options[start:end].tolist())
        return both[: middle - start], both[middle - start :]

    def positions(self, *roots: int) -> dict[int, Options]:
        return reachable(roots, self.options)

    def side(self, forms: Ids, side: int) -> tuple[Ids, Ids]:
        """One side's options of many forms, as offsets and ascending ids."""
        return gathered(
            self.tables.forms, self.tables.options, forms * at.FIELDS + at.BOUNDS + side
        )

    def spend(self, steps: int) -> None:
        if self.steps_left is not None:
            self.steps_left -= steps
            if self.steps_left <= 0:
                raise InputError("the game is too large: it takes too many steps to simplify")

    def drive(self, resume: Callable[[int, Ids], int], count: int) -> Ids:
        """Call a kernel, with how many tasks are done and room for the rest, until all are."""
        results, state = np.empty(count, np.int64), self.tables.state
        done, fuel, spent_on_one = 0, _SLICE, 0
        while done < count:
            given = fuel if self.steps_left is None else min(fuel, self.steps_left)
            entries = int(state[at.INDEX_COUNT])
            self._announce(given)
            finished = resume(done, results[done:])
            done += finished
            self.spend(given - int(state[at.FUEL]))
            if (status := int(state[at.STATUS])) in _REFUSALS:
                raise InputError(_REFUSALS[status])
            if status == at.FULL:
                self._grow()
            elif status == at.OUT_OF_FUEL:
                self._pause()
                spent_on_one = 0 if finished else spent_on_one + given
                self._keep_verdicts(spent_on_one // 8)
                # Verdicts can be overwritten, so only a longer slice is sure to get further.
                fuel = _SLICE if finished or state[at.INDEX_COUNT] > entries else 2 * fuel
        return results

    def _on_pairs(self, operation: int, first: ArrayLike, second: ArrayLike) -> Ids:
        pairs = np.empty((*np.broadcast(first, second).shape, 2), np.int64)
        pairs[..., 0], pairs[..., 1] = first, second
        return self._run(operation, pairs.ravel(), _NO_OPTIONS).reshape(pairs.shape[:-1])

    def _run(self, operation: int, operands: Ids, options: Ids) -> Ids:
        def resume(done: int, results: Ids) -> int:
            return engine.run_tasks(self.tables, operation, operands[2 * done :], options, results)

        return self.drive(resume, len(operands) // 2)

    def _announce(self, fuel: int) -> None:
        """The kernels learn the capacities from the arrays themselves, so the two cannot differ."""
        state, forms, options, index, verdicts, _ = self.tables
        state[at.STATUS], state[at.FUEL] = at.FINE, fuel
        state[at.FORM_ROOM], state[at.OPTION_ROOM] = len(forms) // at.FIELDS, len(options)
        state[at.INDEX_MASK], state[at.VERDICT_MASK] = len(index) // 2 - 1, len(verdicts) - 1

    def _keep_verdicts(self, count: int) -> None:
        size = min(1 << count.bit_length(), _MOST_VERDICTS)
        if len(self.tables.verdicts) < size:
            self.tables = self.tables._replace(verdicts=np.zeros(size, np.int64))

    def _grow(self) -> None:
        """Double what is full. The tables change in one assignment, so an interrupt is harmless."""
        state, forms, options, index, _, _ = self.tables
        if len(self) == state[at.FORM_ROOM]:
            if len(self) == at.MAX_FORMS:
                raise InputError(f"too many games: the limit is {at.MAX_FORMS:,} in one process")
            forms = _padded(forms, min(2 * len(self), at.MAX_FORMS) * at.FIELDS)
        if state[at.OPTION_COUNT] + 2 * at.MAX_OPTIONS > len(options):
            options = _padded(options, 2 * len(options))
        if 2 * state[at.INDEX_COUNT] > state[at.INDEX_MASK]:
            index = np.zeros(2 * len(index), np.int64)
            reindex(self.tables.index, index)
        self.tables = self.tables._replace(forms=forms, options=options, index=index)
