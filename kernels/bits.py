"""Bit counts as single instructions in a kernel, and as plain Python outside one."""

from typing import Any

from llvmlite import ir
from numba import types

from cgtatlas.kernels.intrinsics import lowers


def popcount(word: Any) -> int:
    """How many of the 64 bits are set."""
    return (int(word) % 2**64).bit_count()


def trailing_zeros(word: Any) -> int:
    """The place of the lowest set bit, or 64 if there is none."""
    bits = int(word) % 2**64
    return (bits & -bits).bit_length() - 1 if bits else 64


def leading_zeros(word: Any) -> int:
    """How many of the 64 bits lie above the highest set one."""
    return 64 - (int(word) % 2**64).bit_length()


_ZERO_IS_POISON = ir.Constant(ir.IntType(1), False)
lowers(popcount, types.int64)(lambda builder, word: builder.ctpop(word))
lowers(trailing_zeros, types.int64)(lambda builder, word: builder.cttz(word, _ZERO_IS_POISON))
lowers(leading_zeros, types.int64)(lambda builder, word: builder.ctlz(word, _ZERO_IS_POISON))
