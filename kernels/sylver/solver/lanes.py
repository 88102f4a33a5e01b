"""Blocks of 16 counts as portable LLVM vectors in a kernel, and as numpy slices outside one.

`counts` is an array of unsigned lanes, and its type sets the width of a lane. `words` holds
blocks of the same lanes, addressed by 64-bit word.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numpy.typing import NDArray

from cgtatlas.kernels.intrinsics import INT32, INT64, call, lowers, repeated, vector_at

LANES = 16

Words = NDArray[np.int64]
Counts = NDArray[Any]


def unpack_block(counts: Counts, lane: int, words: Words, source: int, extra: int) -> None:
    """Copy a block into `counts`, adding `extra` to each lane."""
    counts[lane : lane + LANES] = words[source:].view(counts.dtype)[:LANES] + int(extra)


def lower_block(
    counts: Counts, lane: int, words: Words, source: int, target: int, extra: int
) -> None:
    """Store the lane-wise least of a block and of `counts` plus `extra`."""
    raised = counts[lane : lane + LANES].astype(np.int64) + extra
    block = words[source:].view(counts.dtype)[:LANES]
    words[target:].view(counts.dtype)[:LANES] = np.minimum(block, raised)


def lanes_above(counts: Counts, lane: int, level: int) -> int:
    """A bit for each lane whose count exceeds `level`."""
    return sum(1 << i for i in range(LANES) if counts[lane + i] > level)


def prefetch(words: Words, index: int) -> None:
    """Start to load a word that is needed soon."""


def borrowed(array: NDArray[Any]) -> NDArray[Any]:
    """The same array with no owner, so that passing it on touches no reference count."""
    return array


def _block_type(counts: Any) -> Any:
    return ir.VectorType(counts.data.type.pointee, LANES)


def _load(builder: Any, array: Any, index: Any, block: Any) -> Any:
    return builder.load(vector_at(builder, array, index, block), align=1, typ=block)


def _in_every_lane(builder: Any, word: Any, block: Any) -> Any:
    return repeated(builder, builder.trunc(word, block.element), block)


@lowers(unpack_block, types.none)
def _emit_unpack_block(
    builder: Any, counts: Any, lane: Any, words: Any, source: Any, extra: Any
) -> None:
    block = _block_type(counts)
    raised = builder.add(
        _load(builder, words, source, block), _in_every_lane(builder, extra, block)
    )
    builder.store(raised, vector_at(builder, counts, lane, block), align=1)


@lowers(lower_block, types.none)
def _emit_lower_block(
    builder: Any, counts: Any, lane: Any, words: Any, source: Any, target: Any, extra: Any
) -> None:
    block = _block_type(counts)
    suffix = f"v{LANES}i{block.element.width}"
    addends = _load(builder, counts, lane, block), _in_every_lane(builder, extra, block)
    raised = call(builder, f"llvm.uadd.sat.{suffix}", *addends)
    least = call(builder, f"llvm.umin.{suffix}", _load(builder, words, source, block), raised)
    builder.store(least, vector_at(builder, words, target, block), align=1)


@lowers(lanes_above, types.int64)
def _emit_lanes_above(builder: Any, counts: Any, lane: Any, level: Any) -> Any:
    block = _block_type(counts)
    levels = _in_every_lane(builder, level, block)
    above = builder.icmp_unsigned(">", _load(builder, counts, lane, block), levels)
    return builder.zext(builder.bitcast(above, ir.IntType(LANES)), INT64)


@lowers(prefetch, types.none)
def _emit_prefetch(builder: Any, words: Any, index: Any) -> None:
    address = builder.bitcast(builder.gep(words.data, [index]), cgutils.voidptr_t)
    for_reading, keep_close, data_cache = map(INT32, (0, 3, 1))
    operands = address, for_reading, keep_close, data_cache
    call(builder, "llvm.prefetch.p0", *operands, result=ir.VoidType())


@lowers(borrowed, lambda array: array)
def _emit_borrowed(builder: Any, array: Any) -> Any:
    array.meminfo = array.meminfo.type(None)
    return array._getvalue()
