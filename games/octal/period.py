"""What a Grundy sequence proves or suggests about its period."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from cgtatlas.kernels.octal.scans import longest_periodic_tail
from cgtatlas.kernels.octal.state import Values
from cgtatlas.octal.code import Code
from cgtatlas.octal.sequence import GrundySequence
from cgtatlas.octal.splits import ValuesOf


class Periodicity(NamedTuple):
    status: str
    preperiod: int | None = None
    period: int | None = None
    heaps_for_proof: int | None = None


def judged(code: Code, heaps: int, preperiod: int, period: int) -> Periodicity:
    """Proved, apparent or open, for this many values that end in such a repeat."""
    if not period or preperiod + 2 * period > heaps or 4 * preperiod > 3 * heaps:
        return Periodicity("open")
    needed = code.heaps_for_proof(preperiod, period)
    return Periodicity("proved" if needed <= heaps else "apparent", preperiod, period, needed)


def periodicity(code: Code, values: Values) -> Periodicity:
    matches = np.empty(len(values) // 4 + 2, np.uint32)
    return judged(code, len(values), *longest_periodic_tail(values, matches))


def grow_until_proved(
    sequence: GrundySequence, heaps: int, pause: Callable[[], None]
) -> tuple[Values, Periodicity]:
    """The values up to the limit, or just those that prove a period."""
    while True:
        known = len(sequence.values)
        sequence.grow(min(heaps, max(known * 5 // 4, known + 256)), pause)
        found = periodicity(sequence.code, sequence.values)
        if found.status == "proved":
            return sequence.values[: found.heaps_for_proof], found
        if len(sequence.values) >= heaps:
            return sequence.values, found


def continued(values_of: ValuesOf, known: int, proof: Periodicity, start: int, stop: int) -> Values:
    """The values of these heaps, however large. Past the `known` ones, it takes a proved period."""
    if stop <= known:
        return values_of(start, stop)
    _, preperiod, period, _ = proof
    assert proof.status == "proved" and preperiod is not None and period is not None
    first = max(start, known)
    # The heaps of a proof hold two whole periods.
    alike = preperiod + (first - preperiod) % period
    cycle = values_of(alike, alike + min(period, stop - first))
    return np.concatenate([values_of(min(start, known), known), np.resize(cycle, stop - first)])
