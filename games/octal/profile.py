"""The figures that describe a Grundy sequence so far."""

from itertools import islice
from typing import Any

import numpy as np

from cgtatlas.kernels.octal.state import Integers
from cgtatlas.octal.known import KnownValues
from cgtatlas.octal.sparse import sparsest_mask

_ZEROS_LISTED = 256
_VALUES_LISTED = 100


def profile(known: KnownValues) -> tuple[dict[str, Any], Integers]:
    """Columns of `octal_survey`, and how often each value occurs."""
    tallies = known.tallies()
    counts = tallies.counts
    histogram = counts[::2] + counts[1::2]
    histogram[0] += 1
    value_of = np.arange(len(counts)) // 2
    mask = sparsest_mask(known.code, counts)
    is_rare = mask.rare_values(known.code, len(histogram))
    largest = int(np.flatnonzero(histogram)[-1])
    columns = {
        "max_value": largest,
        "max_value_heap": largest and next(tallies.heaps_with(value_of == largest)),
        "value_sum": int(histogram @ np.arange(len(histogram))),
        "zero_count": int(histogram[0]),
        "last_zero_heap": next(tallies.heaps_with(value_of == 0, backwards=True), 0),
        "zero_heaps": [0, *islice(tallies.heaps_with(value_of == 0), _ZEROS_LISTED - 1)],
        "sparse_mask": mask.bits,
        "has_parity_mask": mask.has_parity,
        "rare_count": int(counts[is_rare].sum()),
        "last_rare_heap": next(tallies.heaps_with(is_rare, backwards=True), None),
        "first_values": known.between(0, min(known.heaps, _VALUES_LISTED)).tolist(),
    }
    return columns, histogram
