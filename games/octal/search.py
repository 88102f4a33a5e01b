"""One sequence in this process, as far as a proof or a limit."""

from collections.abc import Callable
from functools import partial

import numpy as np

from cgtatlas.base.errors import InputError
from cgtatlas.base.resources import process_memory
from cgtatlas.base.units import size_text
from cgtatlas.octal import forecast
from cgtatlas.octal.code import Code
from cgtatlas.octal.cycle import find_cycle
from cgtatlas.octal.history import History
from cgtatlas.octal.known import KnownValues
from cgtatlas.octal.layout import LONG, segment_end
from cgtatlas.octal.limits import DEFAULT_KEPT_HEAPS, MAX_WHOLE_HEAPS
from cgtatlas.octal.origin import recurrence_of
from cgtatlas.octal.period import Periodicity, grow_until_proved
from cgtatlas.octal.sequence import GrundySequence
from cgtatlas.octal.sparse import count_values
from cgtatlas.shard import Facts

_BYTES_PER_HEAP = 5
_PROBED_HEAPS = 2**15
_SECONDS_BEFORE_A_REFUSAL = 0.5


def search(
    code: Code, limit: int, progress: Callable[[int], None], expect: Callable[[float], None]
) -> KnownValues:
    history, known = History([np.zeros(1, np.uint16)]), 1
    # A heap costs more with each way to split it, and the first estimate must come within a second.
    stop = _PROBED_HEAPS >> (len(code.takes(2)) // 4).bit_length()
    while True:
        # Most games end early, so a high limit takes no memory until it is needed.
        history, found, rare = _whole(code, history, known, min(stop, limit), progress)
        known = history.heaps
        if found.status == "proved" or known == limit:
            return KnownValues(code, history, known)
        if known <= LONG:
            seconds_to = partial(forecast.cpu_seconds, code, rare, known)
            is_slow = seconds_to(min(limit, LONG)) > _SECONDS_BEFORE_A_REFUSAL
            if is_slow and forecast.stays_whole(rare):
                _check_memory(code, limit)
            expect(seconds_to(limit))
        if known >= LONG and (recurrence := recurrence_of(code, history)):
            history.recurrence = recurrence
            known, is_done = _from_windows(code, history, limit, progress)
            if is_done:
                return KnownValues(code, history, known)
        stop = max(LONG, segment_end(known))


def _whole(
    code: Code, history: History, known: int, stop: int, progress: Callable[[int], None]
) -> tuple[History, Periodicity, Facts]:
    _check_memory(code, stop)
    sequence = GrundySequence(code, history.room(known, stop), known)
    values, found = grow_until_proved(sequence, stop, lambda: progress(len(sequence.values)))
    return History([values]), found, forecast.rare_counts(sequence.rare_heaps, len(values))


def _from_windows(
    code: Code, history: History, limit: int, progress: Callable[[int], None]
) -> tuple[int, bool]:
    """How many heaps are right, and whether they reach the limit or a proof."""
    known, cycle = history.heaps, None
    while known < limit:
        stop = min(limit, 1 << known.bit_length())
        for first, values in history.checked(known, stop, DEFAULT_KEPT_HEAPS):
            known = first + len(values)
            counts = partial(np.asarray, count_values(values, first))
            history.tallies.append((range(first, known), counts))
            progress(known)
        if known < stop:
            return known, False
        if known < limit and not cycle and (cycle := find_cycle(history, known)):
            limit = min(limit, code.heaps_for_proof(*cycle))
    return known, True


def _check_memory(code: Code, heaps: int) -> None:
    memory = process_memory()
    if heaps * _BYTES_PER_HEAP > memory.bytes:
        needed = size_text(heaps * _BYTES_PER_HEAP)
        raise InputError(f"{heaps:,} heaps of {code} need {needed}, and {memory}")
    if heaps > MAX_WHOLE_HEAPS:
        raise InputError(
            f"the rare heaps of {code} come so late that it can go to at most"
            f" {MAX_WHOLE_HEAPS:,} heaps"
        )
