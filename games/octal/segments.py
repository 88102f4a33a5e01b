"""The shards that compute a Grundy sequence whole, each going on from those before it."""

from collections.abc import Callable

import numpy as np

from cgtatlas.kernels.octal.state import Values
from cgtatlas.octal.code import Code
from cgtatlas.octal.forecast import rare_counts
from cgtatlas.octal.history import History, narrowed
from cgtatlas.octal.period import grow_until_proved
from cgtatlas.octal.runs import runs_of
from cgtatlas.octal.sequence import GrundySequence
from cgtatlas.octal.stored import stored_history
from cgtatlas.schemas.octal import SEQUENCES
from cgtatlas.shard import Facts, ShardContext, ShardResult


def compute(
    context: ShardContext, code: str, stop: int, known: int = 0, has_intervals: bool = False
) -> ShardResult:
    """The values from the end of the `earlier` segments to heap `stop`, or to a proof.

    Those below `known` are taken from other `segments`, and from any intervals after them.
    """
    history = History(context.arrays("earlier", "values"), context.pause)
    start = history.heaps
    if has_intervals:
        history = stored_history(context, code)
    elif known:
        history = History(context.arrays("segments", "values"), context.pause)
    known = max(known, start)
    sequence = GrundySequence(Code.of(code), history.room(known, stop), known)
    values, facts = _grow(sequence, stop, context.pause)
    new = values[start:]
    # Later segments map this array, which is many times quicker than decoding the table.
    return ShardResult({SEQUENCES: runs_of(code, start, new)}, facts, {"values": narrowed(new)})


def _grow(sequence: GrundySequence, stop: int, pause: Callable[[], None]) -> tuple[Values, Facts]:
    values, found = grow_until_proved(sequence, stop, pause)
    counts = rare_counts(sequence.rare_heaps, len(values))
    return values, {**counts, "periodicity": list(found), "is_proved": found.status == "proved"}


def probe(code: Code, heaps: int) -> Facts:
    """The facts of a first segment, without a store."""
    sequence = GrundySequence(code, np.empty(heaps, np.uint16))
    return _grow(sequence, heaps, lambda: None)[1]
