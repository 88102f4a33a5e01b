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

from cgtatlas.kernels.intrinsics import INT32, INT64, call, lowers, repeated, shuffled, vector_at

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


def lanes_above_downward(counts: Counts, lane: int, level: int) -> int:
    """The same for the block that ends at `lane`, read from there down."""
    return sum(1 << i for i in range(LANES) if counts[lane - i] > level)


def block_sum(counts: Counts, lane: int) -> int:
    return int(counts[lane : lane + LANES].sum())


def greatest_lane(counts: Counts, lane: int, chosen: int) -> int:
    """The greatest count · 16 + place among the lanes whose bits are set in `chosen`."""
    return max(int(counts[lane + i]) * LANES + i for i in range(LANES) if chosen >> i & 1)


def least_lane(counts: Counts, lane: int, chosen: int) -> int:
    """The least count · 16 + place among the chosen lanes, of which there must be one."""
    return min(int(counts[lane + i]) * LANES + i for i in range(LANES) if chosen >> i & 1)


def bit(place: int) -> int:
    """The word with one bit, at the place modulo 64."""
    return -(2**63) if place % 64 == 63 else 1 << int(place) % 64


def prefetch(words: Words, index: int) -> None:
    """Start to load a word that is needed soon."""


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


def _bits_above(builder: Any, vector: Any, level: Any) -> Any:
    above = builder.icmp_unsigned(">", vector, _in_every_lane(builder, level, vector.type))
    return builder.zext(builder.bitcast(above, ir.IntType(LANES)), INT64)


@lowers(lanes_above, types.int64)
def _emit_lanes_above(builder: Any, counts: Any, lane: Any, level: Any) -> Any:
    return _bits_above(builder, _load(builder, counts, lane, _block_type(counts)), level)


@lowers(lanes_above_downward, types.int64)
def _emit_lanes_above_downward(builder: Any, counts: Any, lane: Any, level: Any) -> Any:
    block = _load(builder, counts, builder.sub(lane, INT64(LANES - 1)), _block_type(counts))
    return _bits_above(builder, shuffled(builder, block, reversed(range(LANES))), level)


def _widened(builder: Any, counts: Any, lane: Any) -> Any:
    block = _block_type(counts)
    wide = ir.VectorType(ir.IntType(2 * block.element.width), LANES)
    return builder.zext(_load(builder, counts, lane, block), wide)


def _reduced(builder: Any, operation: str, vector: Any) -> Any:
    element = vector.type.element
    name = f"llvm.vector.reduce.{operation}.v{LANES}i{element.width}"
    return builder.zext(call(builder, name, vector, result=element), INT64)


def _numbered(builder: Any, counts: Any, lane: Any, chosen: Any, otherwise: int) -> Any:
    wide = _widened(builder, counts, lane)
    numbered = builder.add(
        builder.mul(wide, wide.type([LANES] * LANES)), wide.type(list(range(LANES)))
    )
    bits = builder.trunc(chosen, ir.IntType(LANES))
    is_chosen = builder.bitcast(bits, ir.VectorType(ir.IntType(1), LANES))
    return builder.select(is_chosen, numbered, wide.type([otherwise] * LANES))


@lowers(block_sum, types.int64)
def _emit_block_sum(builder: Any, counts: Any, lane: Any) -> Any:
    return _reduced(builder, "add", _widened(builder, counts, lane))


@lowers(greatest_lane, types.int64)
def _emit_greatest_lane(builder: Any, counts: Any, lane: Any, chosen: Any) -> Any:
    return _reduced(builder, "umax", _numbered(builder, counts, lane, chosen, 0))


@lowers(least_lane, types.int64)
def _emit_least_lane(builder: Any, counts: Any, lane: Any, chosen: Any) -> Any:
    return _reduced(builder, "umin", _numbered(builder, counts, lane, chosen, -1))


@lowers(bit, types.int64)
def _emit_bit(builder: Any, place: Any) -> Any:
    return builder.shl(INT64(1), builder.and_(place, INT64(63)))


@lowers(prefetch, types.none)
def _emit_prefetch(builder: Any, words: Any, index: Any) -> None:
    address = builder.bitcast(builder.gep(words.data, [index]), cgutils.voidptr_t)
    for_reading, keep_close, data_cache = map(INT32, (0, 3, 1))
    operands = address, for_reading, keep_close, data_cache
    call(builder, "llvm.prefetch.p0", *operands, result=ir.VoidType())
