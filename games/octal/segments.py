"""The shards that compute a Grundy sequence, each going on from those before it."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from cgtatlas.kernels.octal.state import Values
from cgtatlas.octal.code import Code
from cgtatlas.octal.forecast import rare_counts
from cgtatlas.octal.period import Periodicity, grow_until_proved, periodicity
from cgtatlas.octal.sequence import VALUE_LIMIT, GrundySequence, ValueLimitError
from cgtatlas.schemas.octal import SEQUENCES
from cgtatlas.shard import Facts, ShardContext, ShardResult

_RUN = 4096


def compute(context: ShardContext, code: str, stop: int) -> ShardResult:
    """The values from the end of the `earlier` segments to heap `stop`, or to a proof."""
    room, start = joined(context.arrays("earlier", "values"), stop)
    sequence = GrundySequence(Code.of(code), room, start)
    values, facts = _grow(sequence, stop, context.pause)
    new = values[start:]
    # Later segments map this array, which is many times quicker than decoding the table.
    compact = new.astype(np.min_scalar_type(int(new.max(initial=0))))
    return ShardResult({SEQUENCES: _runs(code, start, new)}, facts, {"values": compact})


def joined(segments: Sequence[NDArray[Any]], heaps: int) -> tuple[Values, int]:
    """Room for this many values that starts with the segments', and how many those are."""
    room = np.empty(heaps, np.uint16)
    known = sum(map(len, segments))
    if segments:
        np.concatenate(segments, out=room[:known])
    return room, known


def _grow(sequence: GrundySequence, stop: int, pause: Callable[[], None]) -> tuple[Values, Facts]:
    try:
        values, found = grow_until_proved(sequence, stop, pause)
    except ValueLimitError:
        values = sequence.values[:-1]
        facts = _facts(sequence, values, periodicity(sequence.code, values))
        return values, {**facts, "value_limit": VALUE_LIMIT}
    return values, _facts(sequence, values, found)


def _facts(sequence: GrundySequence, values: Values, found: Periodicity) -> Facts:
    counts = rare_counts(sequence.rare_heaps, len(values))
    return {**counts, "periodicity": list(found), "is_proved": found.status == "proved"}


def probe(code: Code, heaps: int) -> Facts:
    """The facts of a first segment, without a store."""
    sequence = GrundySequence(code, np.empty(heaps, np.uint16))
    return _grow(sequence, heaps, lambda: None)[1]


def _runs(code: str, start: int, values: Values) -> pa.Table:
    firsts = np.arange(0, len(values), _RUN)
    bounds = np.append(firsts, len(values)).astype(np.int32)
    return SEQUENCES.from_columns(
        {
            "standard_code": [code] * len(firsts),
            "first_heap": start + firsts,
            "grundy_values": pa.ListArray.from_arrays(bounds, values.view(np.int16)),
        }
    )
