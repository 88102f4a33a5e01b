"""Access to words that several threads share. Outside a kernel, a lock does the same."""

import threading
from typing import Any

import numpy as np
from numba import types
from numpy.typing import NDArray

from cgtatlas.kernels.intrinsics import lowers

Words = NDArray[np.int64]

_turn = threading.Lock()


def load_acquire(words: Words, index: int) -> int:
    """The word. All that its writer stored before `store_release` can then be read."""
    return int(words[index])


def store_release(words: Words, index: int, value: int) -> None:
    words[index] = value


def set_if_zero(words: Words, index: int, value: int) -> bool:
    """Returns whether this thread was the one to set it."""
    with _turn:
        if words[index]:
            return False
        words[index] = value
        return True


def set_bits(words: Words, index: int, bits: int) -> None:
    with _turn:
        words[index] |= bits


def count_down(words: Words, index: int) -> int:
    """Subtract one. Returns what is left."""
    with _turn:
        words[index] -= 1
        return int(words[index])


@lowers(load_acquire, types.int64)
def _emit_load_acquire(builder: Any, words: Any, index: Any) -> Any:
    return builder.load_atomic(builder.gep(words.data, [index]), "acquire", 8, typ=index.type)


@lowers(store_release, types.none)
def _emit_store_release(builder: Any, words: Any, index: Any, value: Any) -> None:
    builder.store_atomic(value, builder.gep(words.data, [index]), "release", 8)


@lowers(set_if_zero, types.boolean)
def _emit_set_if_zero(builder: Any, words: Any, index: Any, value: Any) -> Any:
    result = builder.cmpxchg(builder.gep(words.data, [index]), value.type(0), value, "acquire")
    return builder.extract_value(result, 1)


@lowers(set_bits, types.none)
def _emit_set_bits(builder: Any, words: Any, index: Any, bits: Any) -> None:
    builder.atomic_rmw("or", builder.gep(words.data, [index]), bits, "monotonic")


@lowers(count_down, types.int64)
def _emit_count_down(builder: Any, words: Any, index: Any) -> Any:
    one = index.type(1)
    before = builder.atomic_rmw("sub", builder.gep(words.data, [index]), one, "monotonic")
    return builder.sub(before, one)
