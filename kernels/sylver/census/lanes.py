"""Several signed 64-bit words as one value, with the operators of a word.

They become LLVM's portable vector instructions: one instruction each with AVX-512 or AVX2, and
whatever does the same on any other CPU. A plain integer beside lanes stands for copies of itself.
`>>` brings in zeros, since AVX2 has no other shift.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, register_model

from cgtatlas.kernels.intrinsics import (
    INT32,
    INT64,
    call,
    has_feature,
    instruction,
    lowers,
    repeated,
)

WIDTH = 8 if has_feature("avx512f") else 4

_VECTOR = ir.VectorType(INT64, WIDTH)
_HALVES = ir.VectorType(INT32, 8)
_ZEROS = ir.Constant(_VECTOR, None)
_PLACES = ir.Constant(_VECTOR, list(range(WIDTH)))


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="Lanes")


_LANES = _LanesType()
register_model(_LanesType)(lambda owner, lanes: models.PrimitiveModel(owner, lanes, _VECTOR))


def _spread(builder: Any, value: Any) -> Any:
    return value if value.type == _VECTOR else repeated(builder, value, _VECTOR)


def _is_set(builder: Any, lanes: Any) -> Any:
    return builder.icmp_signed("!=", lanes, _ZEROS)


def _operator(function: Any, name: str) -> None:
    def emit(builder: Any, left: Any, right: Any) -> Any:
        return getattr(builder, name)(_spread(builder, left), _spread(builder, right))

    accepted = (_LANES, _LANES), (_LANES, types.Integer), (types.Integer, _LANES)
    lowers(function, lambda *kinds: _LANES if _LANES in kinds else None, accepted)(emit)


for _function, _name in {
    operator.and_: "and_",
    operator.or_: "or_",
    operator.xor: "xor",
    operator.add: "add",
    operator.sub: "sub",
    operator.lshift: "shl",
    operator.rshift: "lshr",
}.items():
    _operator(_function, _name)


@instruction(_LANES)
def spread(builder: Any, word: Any) -> Any:
    return _spread(builder, word)


@instruction(_LANES)
def signed_shift(builder: Any, lanes: Any, places: Any) -> Any:
    """A right shift that repeats the sign."""
    return builder.ashr(lanes, _spread(builder, places))


@instruction(_LANES)
def lane_numbers(builder: Any, first: Any) -> Any:
    """`first`, `first` + 1, and so on."""
    return builder.add(_spread(builder, first), _PLACES)


@instruction(_LANES)
def where(builder: Any, condition: Any, when_set: Any, otherwise: Any) -> Any:
    choices = _spread(builder, when_set), _spread(builder, otherwise)
    return builder.select(_is_set(builder, condition), *choices)


@instruction(_LANES)
def popcounts(builder: Any, lanes: Any) -> Any:
    return call(builder, f"llvm.ctpop.v{WIDTH}i64", lanes)


@instruction(types.int64)
def count_set(builder: Any, lanes: Any) -> Any:
    """How many lanes are not zero."""
    flags = builder.bitcast(_is_set(builder, lanes), ir.IntType(WIDTH))
    return builder.ctpop(builder.zext(flags, INT64))


@instruction(types.int64)
def union(builder: Any, lanes: Any) -> Any:
    return call(builder, f"llvm.vector.reduce.or.v{WIDTH}i64", lanes, result=INT64)


@instruction(types.int64)
def total(builder: Any, lanes: Any) -> Any:
    return call(builder, f"llvm.vector.reduce.add.v{WIDTH}i64", lanes, result=INT64)


@instruction(_LANES)
def load_lanes(builder: Any, address: Any) -> Any:
    return builder.load(builder.inttoptr(address, _VECTOR.as_pointer()), align=8, typ=_VECTOR)


@instruction(_LANES)
def gather(builder: Any, addresses: Any, wanted: Any) -> Any:
    """The words at the wanted addresses, and zeros in the other lanes.

    Plain loads beat the gather instruction, and need no branch on a CPU that has none.
    """
    zero = builder.module.globals.get("zero_word")
    if zero is None:
        zero = cgutils.global_constant(builder, "zero_word", INT64(0))
    nowhere = _spread(builder, builder.ptrtoint(zero, INT64))
    spilled = cgutils.alloca_once(builder, INT64, WIDTH)
    chosen = builder.select(_is_set(builder, wanted), addresses, nowhere)
    builder.store(chosen, builder.bitcast(spilled, _VECTOR.as_pointer()), align=8)
    words = _ZEROS
    for lane in range(WIDTH):
        # Atomic, so that LLVM does not turn these loads back into slower shuffles.
        address = builder.load_atomic(builder.gep(spilled, [INT32(lane)]), "monotonic", 8)
        word = builder.load(builder.inttoptr(address, INT64.as_pointer()), typ=INT64)
        words = builder.insert_element(words, word, INT32(lane))
    return words


def _packing_orders(builder: Any) -> Any:
    """For each set of four lanes, the order of their 32-bit halves that puts them first."""
    table = builder.module.globals.get("packing_orders")
    if table is None:
        orders = []
        for wanted in range(16):
            lanes = sorted(range(4), key=lambda lane: not wanted >> lane & 1)
            orders.append(ir.Constant(_HALVES, [2 * n + half for n in lanes for half in (0, 1)]))
        table = ir.Constant(ir.ArrayType(_HALVES, 16), orders)
        table = cgutils.global_constant(builder, "packing_orders", table)
    return table


@instruction(types.int64)
def store_lanes(builder: Any, address: Any, lanes: Any) -> Any:
    builder.store(_spread(builder, lanes), builder.inttoptr(address, _VECTOR.as_pointer()), align=8)
    return INT64(0)


@instruction(_LANES)
def packed(builder: Any, lanes: Any, wanted: Any) -> Any:
    """The wanted lanes side by side, and then any words at all."""
    flags = _is_set(builder, wanted)
    if WIDTH == 8 or not has_feature("avx2"):
        rest = ir.Constant(_VECTOR, ir.Undefined)
        return call(builder, f"llvm.experimental.vector.compress.v{WIDTH}i64", lanes, flags, rest)
    # AVX2 cannot compress, and LLVM would go lane by lane through memory.
    chosen = builder.zext(builder.bitcast(flags, ir.IntType(WIDTH)), INT64)
    order = builder.load(builder.gep(_packing_orders(builder), [INT32(0), chosen]))
    halves = call(builder, "llvm.x86.avx2.permd", builder.bitcast(lanes, _HALVES), order)
    return builder.bitcast(halves, _VECTOR)
