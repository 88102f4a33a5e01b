"""Whether a sequence can go on from a window of its values."""

import numpy as np

from cgtatlas.octal.code import Code
from cgtatlas.octal.history import History
from cgtatlas.octal.layout import WINDOWS_IN_A_SEQUENCE
from cgtatlas.octal.recurrence import LARGEST_BOUND, Recurrence, least_bound
from cgtatlas.octal.sparse import sparsest_mask
from cgtatlas.octal.tallies import Tallies


def recurrence_of(code: Code, history: History) -> Recurrence | None:
    """None unless the rare heaps of these values ended long ago."""
    tallies = Tallies(history.values, history.heaps)
    bound = len(tallies.counts) // 2
    mask = sparsest_mask(code, tallies.counts)
    is_rare = mask.searched_values(code, bound)
    last = next(tallies.heaps_with(is_rare, backwards=True), 0)
    if (
        bound > LARGEST_BOUND
        or WINDOWS_IN_A_SEQUENCE * (last + code.most_taken + 1) > history.heaps
    ):
        return None
    heaps = np.fromiter(tallies.heaps_with(is_rare), np.int64)
    values = history.values(0, last + 1)[heaps].astype(np.int64)
    return Recurrence(code, mask, least_bound(tallies.counts), heaps, values)
