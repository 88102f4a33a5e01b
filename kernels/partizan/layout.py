"""How the engine keeps canonical forms. A form is an id, and its options have smaller ids."""

from typing import Any, NamedTuple

import numpy as np

from cgtatlas.kernels.jit import inlined
from cgtatlas.kernels.partizan.pointer import pointer


class Tables(NamedTuple):
    """Flat arrays of int64 that the caller allocates and grows."""

    state: Any
    """Counters and capacities, then the two option lists of the form in the making."""
    forms: Any
    """`FIELDS` words for each form."""
    options: Any
    index: Any
    """Open addressing over (key, id): hashes of forms below zero, pairs of summands above."""
    verdicts: Any
    """Comparisons, each overwriting whichever held its slot."""
    stack: Any


MAX_BIRTHDAY = 100_000
MAX_OPTIONS = 4096
ID_BITS = 26
MAX_FORMS = 1 << ID_BITS
STOP_BITS = 48
"""Stops count units of 2^-48, apart from the large ones that `stops` describes."""
RICHMAN_BITS = 60
"""Richman values count units of 2^-60, so they are exact for birthdays below 60."""

LEFT, RIGHT = 0, 1

# A side's options are options[forms[BOUNDS + side] : forms[BOUNDS + side + 1]].
FIELDS = 8
LEFT_STOP, RIGHT_STOP, BOUNDS, BIRTHDAY, FLAGS, RICHMAN = 0, 1, 2, 5, 6, 7
LEFT_WINS_FIRST, RIGHT_WINS_FIRST, IS_NUMBER, IS_ALL_SMALL = 1, 2, 4, 8

STATUS, FUEL, DRAFT_SERIAL, FORM_COUNT, OPTION_COUNT, INDEX_COUNT = range(6)
FORM_ROOM, OPTION_ROOM, INDEX_MASK, VERDICT_MASK, LIST_SIZES = range(6, 11)
LISTS = LIST_SIZES + 2
STATE_WORDS = LISTS + 2 * MAX_OPTIONS

# Each frame of a sum or a comparison lowers one of two birthdays, and the two may nest.
FRAME = 3
STACK_HALF = FRAME * (2 * MAX_BIRTHDAY + 4)

FINE, OUT_OF_FUEL, FULL, TOO_DEEP, TOO_WIDE, TOO_FINE = range(6)

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


@inlined
def opened(arrays: Tables) -> Tables:
    return Tables(
        pointer(arrays.state),
        pointer(arrays.forms),
        pointer(arrays.options),
        pointer(arrays.index),
        pointer(arrays.verdicts),
        pointer(arrays.stack),
    )


@inlined
def scatter(key: int) -> int:
    """56 bits that depend on all of the key. Only unsigned products may overflow in LLVM."""
    mixed = np.uint64(key) * _GOLDEN
    return int(np.int64((mixed ^ mixed >> np.uint64(32)) * _GOLDEN >> np.uint64(8)))


@inlined
def append(state: Any, side: int, option: int) -> None:
    """Add an option to the form in the making."""
    size = state[LIST_SIZES + side]
    if size == MAX_OPTIONS:
        state[STATUS] = TOO_WIDE
    else:
        state[LISTS + side * MAX_OPTIONS + size] = option
        state[LIST_SIZES + side] = size + 1
