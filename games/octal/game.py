"""One octal game, and positions in it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial, reduce
from itertools import chain, islice
from math import ceil, log10
from operator import xor
from typing import Any

import numpy as np

from cgtatlas.base.errors import InputError
from cgtatlas.base.notebook import Pictured
from cgtatlas.base.resources import process_memory
from cgtatlas.base.units import size_text
from cgtatlas.base.user_input import quoted, whole_number
from cgtatlas.kernels.octal.state import Values
from cgtatlas.octal.code import Code
from cgtatlas.octal.forecast import cpu_seconds, rare_counts
from cgtatlas.octal.limits import default_limit, heap_limit
from cgtatlas.octal.moves import Move, moves_to
from cgtatlas.octal.notation import name_of, read_code
from cgtatlas.octal.period import Periodicity, continued, grow_until_proved
from cgtatlas.octal.profile import profile
from cgtatlas.octal.sequence import GrundySequence

_BYTES_PER_HEAP = 3
_PROBED_HEAPS, _CHEAP_HEAPS = 2**15, 2**20
_SECONDS_BEFORE_A_REFUSAL = 0.5
MAX_LISTED_DIGITS = 20_000_000
_MOST_VALUES_AT_ONCE = 10**8


@dataclass(frozen=True)
class OctalPosition:
    heaps: tuple[int, ...]
    grundy: int | None
    """None if a heap lies past the computed values, and no period is proved."""
    winning_move_count: int | None
    winning_moves: tuple[Move, ...]
    """The first of them. Equal heaps count once."""

    @property
    def outcome(self) -> str:
        return "unknown" if self.grundy is None else "N" if self.grundy else "P"


class OctalGame(Pictured):
    """A game's Grundy values, up to a proof of its period or else to a limit."""

    def __init__(self, code: Code, values: Values, found: Periodicity) -> None:
        self.code = str(code)
        self.name = name_of(code)
        self.heaps = len(values)
        self.status, self.preperiod, self.period, self.heaps_for_proof = found
        self._code, self._values, self._found = code, values, found

    def __repr__(self) -> str:
        period = f", period {self.period} from heap {self.preperiod}" if self.period else ""
        return f"<octal game {self.code}: {self.status} at {self.heaps} heaps{period}>"

    @cached_property
    def statistics(self) -> dict[str, Any]:
        """The other columns of the game's row in `octal_survey`."""
        standard, shift = self._code.standard_form()
        columns, _ = profile(self._code, self._values)
        return {**columns, "standard_code": str(standard), "shift": shift}

    def knows(self, heap: int) -> bool:
        return self.status == "proved" or heap < self.heaps

    def values(self, stop: int | None = None, start: int = 0) -> Values:
        """The values of the heaps from `start` up to `stop`, by default all that were computed."""
        start, stop = _size(start), self.heaps if stop is None else _size(stop)
        if stop > self.heaps and stop - start > _MOST_VALUES_AT_ONCE:
            raise InputError(f"ask for at most {_MOST_VALUES_AT_ONCE:,} values at once")
        return self._between(start, max(start, stop)).copy()

    def grundy(self, *heaps: int) -> int:
        """The value of these heaps together."""
        return reduce(xor, (int(self._between(n, n + 1)[0]) for n in map(_size, heaps)), 0)

    def position(self, *heaps: int, max_moves: int = 1000) -> OctalPosition:
        """Its value, and its winning moves. A huge heap may have too many to list."""
        sizes = tuple(map(_size, heaps))
        if not all(map(self.knows, sizes)):
            return OctalPosition(sizes, None, None, ())
        grundy, count = self.grundy(*sizes), 0
        listings, digits = [], 0
        for heap in dict.fromkeys(sizes if grundy else ()):
            target = grundy ^ self.grundy(heap)
            found, moves = moves_to(self._code, self._between, self._found, heap, target)
            listed = max(0, min(found, _size(max_moves) - count))
            digits += listed * ceil(heap.bit_length() * log10(2))
            count += found
            listings += [islice(moves, listed)] if listed else []
        if digits > MAX_LISTED_DIGITS:
            raise InputError(
                f"listing that many winning moves would repeat {digits:,} digits of their heaps,"
                f" and the limit is {MAX_LISTED_DIGITS:,}; ask for fewer moves"
            )
        return OctalPosition(sizes, grundy, count, tuple(chain(*listings)))

    def _between(self, start: int, stop: int) -> Values:
        if not self.knows(stop - 1):
            raise InputError(
                f"{self.code} has no proved period within {self.heaps:,} heaps, so the value of "
                f"heap {quoted(stop - 1)} is unknown; compute more heaps"
            )
        return continued(self._values, self._found, start, stop)


def _size(heap: object) -> int:
    return heap if type(heap) is int and heap >= 0 else whole_number(str(heap), "a heap")


def octal_game(
    code: str | float | Code,
    heaps: int | None = None,
    progress: Callable[[int], None] | None = None,
    *,
    expect: Callable[[float], None] = lambda seconds: None,
) -> OctalGame:
    """Compute a game, such as "0.77", until its period is proved or `heaps` values are known.

    `progress` is called now and then with the number of values so far. Before a long search,
    `expect` is told about how many seconds are left if no period turns up.
    """
    rules = code if isinstance(code, Code) else read_code(code)
    limit = default_limit(str(rules)) if heaps is None else heap_limit(heaps)
    values = np.zeros(1, np.uint16)
    # A heap costs more with each way to split it, and the first estimate must come within a second.
    probed = _PROBED_HEAPS >> (len(rules.takes(2)) // 4).bit_length()
    # Most games end early, so a high limit takes no memory until it is needed.
    for room in sorted({min(limit, probed), min(limit, _CHEAP_HEAPS), limit}):
        _check_memory(rules, room)
        larger = np.empty(room, np.uint16)
        larger[: len(values)] = values
        sequence = GrundySequence(rules, larger, len(values))
        values, found = grow_until_proved(sequence, room, _reporter(sequence, progress))
        if found.status == "proved":
            break
        if room < limit:
            seconds_to = partial(cpu_seconds, rules, rare_counts(sequence.rare_heaps, room), room)
            if seconds_to(min(limit, _CHEAP_HEAPS)) > _SECONDS_BEFORE_A_REFUSAL:
                _check_memory(rules, limit)
            expect(seconds_to(limit))
    return OctalGame(rules, values, found)


def _check_memory(code: Code, heaps: int) -> None:
    memory = process_memory()
    if heaps * _BYTES_PER_HEAP > memory.bytes:
        needed = size_text(heaps * _BYTES_PER_HEAP)
        raise InputError(f"{heaps:,} heaps of {code} need {needed}, and {memory}")


def _reporter(
    sequence: GrundySequence, progress: Callable[[int], None] | None
) -> Callable[[], None]:
    return lambda: progress(len(sequence.values)) if progress else None
