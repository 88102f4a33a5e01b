"""Sequences that go on from a window, and exact values to compare them with."""

from functools import cache
from unittest.mock import patch

import numpy as np

from cgtatlas.octal import sequence
from cgtatlas.octal.code import Code
from cgtatlas.octal.history import History
from cgtatlas.octal.recurrence import Recurrence, least_bound
from cgtatlas.octal.sparse import count_values, sparsest_mask
from tests.octal import naive


@cache
def searched(code, heaps):
    """By the kernel that never guesses."""
    exact = sequence.GrundySequence(Code.of(code), np.empty(heaps, np.uint16))
    with patch.object(sequence, "_FIRST_GUESS", heaps):
        exact.grow(heaps, lambda: None)
    return exact.values


def windowed(code, values):
    """A history of these values, which goes on as if their last rare heap were the last of all."""
    rules, counts = Code.of(code), count_values(values[1:], 1)
    mask = sparsest_mask(rules, counts)
    rare = naive.rare_heaps(code, values.tolist(), mask.bits, mask.has_parity)
    rare = np.array(rare if rules.takes(2) else [], int)
    history = History([values.copy()])
    history.recurrence = Recurrence(
        rules, mask, least_bound(counts), rare, values[rare].astype(int)
    )
    return history


def joined(stretches):
    return np.concatenate([values for _, values in stretches])


def first_guesses():
    """Few enough for plain Python."""
    start = np.array(naive.grundy("0.167", 4096), np.uint16)
    return joined(windowed("0.167", start).guesses(4096, 4500))
