"""The vector steps on a block of 64 heaps, each in plain Python and in LLVM. None checks bounds.

`options` has a bit for each rank and each heap of the block, in the word at `word * LANES + lane`.
A word has 16, 32 or 64 bits.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from cgtatlas.kernels.intrinsics import (
    BYTE,
    INT16,
    INT32,
    INT64,
    call,
    lowers,
    repeated,
    shuffled,
    vector_at,
)
from cgtatlas.kernels.octal.byte_lookup import byte_lookup

LANES = 64
RUN_BYTES = 128
GROUP_RANKS = 16
PAGE_RANKS = 128

_BYTES = ir.VectorType(BYTE, LANES)
_TABLE = ir.VectorType(BYTE, GROUP_RANKS)


def strike_group(ranks: Any, cell: int, offsets: Any, xors: Any, options: Any, group: int) -> None:
    """Set the group's bits in `options` for what these probes find from each of 64 cells.

    The first group of a word clears the rest of it.
    """
    word, shift = divmod(group * GROUP_RANKS, 8 * options.itemsize)
    words = options[word * LANES :][:LANES]
    words *= shift > 0
    for offset, xor in zip(offsets, xors, strict=True):
        places = ranks[cell + offset :][:LANES] ^ np.uint8(xor & 0xFF)
        is_found = places < GROUP_RANKS
        words[is_found] |= options.dtype.type(1 << shift) << places[is_found]


def word_bits(options: Any) -> int:
    """A constant for the compiler."""
    return int(8 * options.itemsize)


def or_run(options: Any, first: int, marks: Any, first_mark: int) -> None:
    """OR the words of `RUN_BYTES` of the marks into the options."""
    words = RUN_BYTES // options.itemsize
    options[first : first + words] |= marks[first_mark : first_mark + words]


def _emit_one_hot(builder: Any, places: Any) -> list[Any]:
    """The low and the high byte of 1 << place, or 0 from 16 on."""
    if look_up := byte_lookup(builder):
        # This sets the top bit of each place from 16 on, and keeps the low four bits of the rest.
        indices = call(builder, "llvm.uadd.sat.v64i8", places, _BYTES(0x70))
        tables = ([1 << place >> shift & 0xFF for place in range(GROUP_RANKS)] for shift in (0, 8))
        return [look_up(_TABLE(table), indices) for table in tables]
    bit = builder.shl(_BYTES(1), builder.and_(places, _BYTES(7)))
    eighth = builder.and_(places, _BYTES(0xF8))
    halves = (builder.icmp_unsigned("==", eighth, _BYTES(first)) for first in (0, 8))
    return [builder.select(is_in_half, bit, _BYTES(0)) for is_in_half in halves]


@lowers(strike_group, types.none)
def _emit_strike_group(
    builder: Any, ranks: Any, cell: Any, offsets: Any, xors: Any, options: Any, group: Any
) -> None:
    halves = [cgutils.alloca_once_value(builder, _BYTES(0)) for _ in range(2)]
    first = builder.gep(ranks.data, [cell])
    with cgutils.for_range(builder, offsets.nitems) as probe:
        offset, xor = (builder.load(builder.gep(a.data, [probe.index])) for a in (offsets, xors))
        address = builder.bitcast(builder.gep(first, [offset]), _BYTES.as_pointer())
        xor = builder.bitcast(repeated(builder, xor, ir.VectorType(INT32, LANES // 4)), _BYTES)
        places = builder.xor(builder.load(address, align=1), xor)
        for half, bits in zip(halves, _emit_one_hot(builder, places), strict=True):
            builder.store(builder.or_(builder.load(half), bits), half)
    low, high = map(builder.load, halves)
    pairs = shuffled(builder, low, (n // 2 + n % 2 * LANES for n in range(2 * LANES)), high)
    word = options.data.type.pointee
    vector = ir.VectorType(word, LANES)
    found = builder.bitcast(pairs, ir.VectorType(INT16, LANES))
    found = found if word == INT16 else builder.zext(found, vector)
    rank = builder.mul(group, INT64(GROUP_RANKS))
    place, shift = builder.udiv(rank, INT64(word.width)), builder.urem(rank, INT64(word.width))
    words = vector_at(builder, options, builder.mul(place, INT64(LANES)), vector)
    with builder.if_else(builder.icmp_unsigned("==", shift, INT64(0))) as (is_first, is_later):
        with is_first:
            builder.store(found, words, align=2)
        with is_later:
            moved = builder.shl(found, repeated(builder, builder.trunc(shift, word), vector))
            builder.store(builder.or_(builder.load(words, align=2), moved), words, align=2)


@lowers(word_bits, types.int64)
def _emit_word_bits(builder: Any, options: Any) -> Any:
    return INT64(options.data.type.pointee.width)


@lowers(or_run, types.none)
def _emit_or_run(builder: Any, options: Any, first: Any, marks: Any, first_mark: Any) -> None:
    run = ir.VectorType(BYTE, RUN_BYTES)
    words = vector_at(builder, options, first, run)
    more = builder.load(vector_at(builder, marks, first_mark, run), align=2)
    builder.store(builder.or_(builder.load(words, align=2), more), words, align=2)
