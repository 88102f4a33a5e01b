"""The vector steps of the octal kernel, each in plain Python and in LLVM. None checks bounds.

`mirror` has the values of the smaller parts backwards, and ends with heap 0. So the two parts of
consecutive splits lie in the same order, and no vector has to be reversed.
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

SPLITS_AT_ONCE = 64
VALUES_AT_ONCE = 512
BLOCK_WORDS = 8
BLOCK_BITS = 64 * BLOCK_WORDS
# A window is read from a whole byte and then shifted, which loses up to seven bits.
BLOCK = BLOCK_BITS - 8

_SUMS = ir.VectorType(INT16, SPLITS_AT_ONCE)
_BYTES = ir.VectorType(BYTE, SPLITS_AT_ONCE)
_TABLE = ir.VectorType(BYTE, 16)
_WINDOW = ir.VectorType(INT64, BLOCK_WORDS)


def any_split_gives(mirror: Any, values: Any, part: int, counters: int, target: int) -> bool:
    """Whether two heaps that share `counters`, one of `part` to `part` + 63, are worth `target`."""
    return target in _sums(mirror, values, part, counters)


def unseen_splits(
    mirror: Any, values: Any, part: int, counters: int, unseen: Any, base: int
) -> int:
    """A signed word with a bit for each of those 64 splits whose value is set in `unseen`.

    The largest part has the lowest bit. Only the `VALUES_AT_ONCE` values from `base`, a multiple
    of that number, count.
    """
    hits = sum(
        (int(unseen[value // 64]) >> value % 64 & 1) << lane
        for lane, value in enumerate(_sums(mirror, values, part, counters))
        if base <= value < base + VALUES_AT_ONCE
    )
    return hits - (hits >> 63 << 64)


def small_sums(mirror: Any, values: Any, last: int, counters: int) -> Any:
    """A bit for each value below 64 of a split with a part up to `last`, rounded up to 64."""
    parts = range(1, last + 1, SPLITS_AT_ONCE)
    sums = {value for part in parts for value in _sums(mirror, values, part, counters)}
    return np.uint64(sum(1 << value for value in sums if value < 64))


def or_windows(bits: Any, offsets: Any, position: int, union: Any) -> None:
    """Set the words of `union` to the OR of a window of `bits` for each offset.

    The offsets come in eights. The i-th of eight has its window at bit i of byte `position` +
    offset. The first `BLOCK` bits are complete.
    """
    total = 0
    for index, offset in enumerate(offsets):
        window = bits[position + int(offset) :][: BLOCK_BITS // 8]
        total |= int.from_bytes(window.tobytes(), "little") >> index % 8
    for place in range(BLOCK_WORDS):
        union[place] = (total >> 64 * place) % 2**64


def _sums(mirror: Any, values: Any, part: int, counters: int) -> list[int]:
    parts = reversed(range(part, part + SPLITS_AT_ONCE))
    return [int(mirror[-1 - size] ^ values[counters - size]) for size in parts]


def _emit_sums(builder: Any, mirror: Any, values: Any, part: Any, counters: Any, xor: Any) -> Any:
    largest = builder.add(part, INT64(SPLITS_AT_ONCE - 1))
    cell = values.data.type.pointee
    cells = ir.VectorType(cell, SPLITS_AT_ONCE)
    smaller, larger = (
        builder.load(vector_at(builder, array, builder.sub(end, largest), cells), align=2)
        for array, end in ((mirror, builder.sub(mirror.nitems, INT64(1))), (values, counters))
    )
    sums = builder.xor(
        builder.xor(smaller, larger), repeated(builder, builder.trunc(xor, cell), cells)
    )
    if cell == INT16:
        return sums
    # Every caller looks for small results only, so the large ones may all be alike.
    return builder.trunc(call(builder, "llvm.umin.v64i32", sums, cells(0xFFFF)), _SUMS)


@lowers(any_split_gives, types.boolean)
def _emit_any_split_gives(
    builder: Any, mirror: Any, values: Any, part: Any, counters: Any, target: Any
) -> Any:
    hits = builder.icmp_unsigned(
        "==", _emit_sums(builder, mirror, values, part, counters, target), _SUMS(0)
    )
    return builder.icmp_unsigned("!=", builder.bitcast(hits, INT64), INT64(0))


@lowers(unseen_splits, types.int64)
def _emit_unseen_splits(
    builder: Any, mirror: Any, values: Any, part: Any, counters: Any, unseen: Any, base: Any
) -> Any:
    sums = _emit_sums(builder, mirror, values, part, counters, base)
    first_word = builder.lshr(base, INT64(6))
    look_up = byte_lookup(builder)
    if look_up is None:
        return _emit_unseen_one_by_one(builder, sums, unseen, first_word)

    def table(number: int) -> Any:
        word = builder.add(first_word, INT64(2 * number))
        return builder.load(vector_at(builder, unseen, word, _TABLE), align=8)

    byte = call(builder, "llvm.umin.v64i16", builder.lshr(sums, _SUMS(3)), _SUMS(255))
    byte = builder.trunc(byte, _BYTES)
    # The low four bits of `byte` choose within a table, and the next two among the tables.
    found = [look_up(table(number), byte) for number in range(VALUES_AT_ONCE // 128)]
    for bit in (16, 32):
        is_odd = builder.icmp_unsigned("!=", builder.and_(byte, _BYTES(bit)), _BYTES(0))
        pairs = zip(found[::2], found[1::2], strict=True)
        found = [builder.select(is_odd, odd, even) for even, odd in pairs]
    powers = _TABLE([1 << lane % 8 for lane in range(16)])
    bit = look_up(powers, builder.and_(builder.trunc(sums, _BYTES), _BYTES(7)))
    hits = builder.icmp_unsigned("!=", builder.and_(found[0], bit), _BYTES(0))
    hits = builder.and_(hits, builder.icmp_unsigned("<", byte, _BYTES(VALUES_AT_ONCE // 8)))
    return builder.bitcast(hits, INT64)


def _emit_unseen_one_by_one(builder: Any, sums: Any, unseen: Any, first_word: Any) -> Any:
    stored = builder.bitcast(cgutils.alloca_once_value(builder, sums), INT16.as_pointer())
    hits = cgutils.alloca_once_value(builder, INT64(0))
    with cgutils.for_range(builder, INT64(SPLITS_AT_ONCE)) as lane:
        value = builder.zext(builder.load(builder.gep(stored, [lane.index])), INT64)
        place = builder.lshr(builder.urem(value, INT64(VALUES_AT_ONCE)), INT64(6))
        word = builder.load(builder.gep(unseen.data, [builder.add(first_word, place)]))
        counts = builder.zext(builder.icmp_unsigned("<", value, INT64(VALUES_AT_ONCE)), INT64)
        hit = builder.and_(builder.lshr(word, builder.urem(value, INT64(64))), counts)
        builder.store(builder.or_(builder.load(hits), builder.shl(hit, lane.index)), hits)
    return builder.load(hits)


@lowers(small_sums, types.uint64)
def _emit_small_sums(builder: Any, mirror: Any, values: Any, last: Any, counters: Any) -> Any:
    lanes = ir.VectorType(INT32, SPLITS_AT_ONCE // 4)
    halves = [cgutils.alloca_once_value(builder, lanes(0)) for _ in range(2)]
    stop = builder.add(last, INT64(1))
    with cgutils.for_range_slice(builder, INT64(1), stop, INT64(SPLITS_AT_ONCE)) as (part, _):
        sums = _emit_sums(builder, mirror, values, part, counters, INT64(0))
        for first in (0, SPLITS_AT_ONCE // 2):
            pairs = builder.bitcast(shuffled(builder, sums, range(first, first + 32)), lanes)
            for value in (builder.and_(pairs, lanes(0xFFFF)), builder.lshr(pairs, lanes(16))):
                for number, half in enumerate(halves):
                    place = builder.xor(value, lanes(32 * number))
                    fits = builder.icmp_unsigned("<", place, lanes(32))
                    bit = builder.select(fits, builder.shl(lanes(1), place), lanes(0))
                    builder.store(builder.or_(builder.load(half), bit), half)
    unions = (
        call(builder, "llvm.vector.reduce.or.v16i32", builder.load(half), result=INT32)
        for half in halves
    )
    low, high = (builder.zext(union, INT64) for union in unions)
    return builder.or_(low, builder.shl(high, INT64(32)))


@lowers(or_windows, types.none)
def _emit_or_windows(builder: Any, bits: Any, offsets: Any, position: Any, union: Any) -> None:
    totals = [cgutils.alloca_once_value(builder, _WINDOW(0)) for _ in range(8)]
    with cgutils.for_range_slice(builder, INT64(0), offsets.nitems, INT64(8)) as (first, _):
        for shift, total in enumerate(totals):
            offset = builder.load(builder.gep(offsets.data, [builder.add(first, INT64(shift))]))
            byte = builder.add(position, builder.sext(offset, INT64))
            window = builder.load(vector_at(builder, bits, byte, _WINDOW), align=1)
            builder.store(builder.or_(builder.load(total), window), total)
    result = _WINDOW(0)
    for shift, total in enumerate(totals):
        low = builder.load(total)
        high = shuffled(builder, low, range(1, BLOCK_WORDS + 1), _WINDOW(0))
        moved = call(builder, f"llvm.fshr.v{BLOCK_WORDS}i64", high, low, _WINDOW(shift))
        result = builder.or_(result, moved)
    builder.store(result, vector_at(builder, union, INT64(0), _WINDOW), align=8)
