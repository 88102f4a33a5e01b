"""Eight signed 64-bit words as one value, with the operators of a word.

They become LLVM's portable vector instructions: one instruction each with AVX-512, and whatever
does the same on any other CPU. A plain integer beside lanes stands for eight copies of itself.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, register_model

from cgtatlas.kernels.intrinsics import INT32, INT64, call, instruction, lowers, repeated

WIDTH = 8

_VECTOR = ir.VectorType(INT64, WIDTH)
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
    operator.rshift: "ashr",
}.items():
    _operator(_function, _name)


@instruction(_LANES)
def spread(builder: Any, word: Any) -> Any:
    return _spread(builder, word)


@instruction(_LANES)
def lane_numbers(builder: Any, first: Any) -> Any:
    """`first`, `first` + 1, and so on."""
    return builder.add(_spread(builder, first), _PLACES)


@instruction(_LANES)
def first_lanes(builder: Any, count: Any) -> Any:
    """All ones in the first `count` lanes, and zeros in the rest."""
    return builder.sext(builder.icmp_signed("<", _PLACES, _spread(builder, count)), _VECTOR)


@instruction(_LANES)
def where(builder: Any, condition: Any, when_set: Any, otherwise: Any) -> Any:
    choices = _spread(builder, when_set), _spread(builder, otherwise)
    return builder.select(_is_set(builder, condition), *choices)


@instruction(_LANES)
def popcounts(builder: Any, lanes: Any) -> Any:
    return call(builder, "llvm.ctpop.v8i64", lanes)


@instruction(types.int64)
def count_set(builder: Any, lanes: Any) -> Any:
    """How many lanes are not zero."""
    flags = builder.bitcast(_is_set(builder, lanes), ir.IntType(WIDTH))
    return builder.ctpop(builder.zext(flags, INT64))


@instruction(types.int64)
def union(builder: Any, lanes: Any) -> Any:
    return call(builder, "llvm.vector.reduce.or.v8i64", lanes, result=INT64)


@instruction(types.int64)
def total(builder: Any, lanes: Any) -> Any:
    return call(builder, "llvm.vector.reduce.add.v8i64", lanes, result=INT64)


@instruction(_LANES)
def load_lanes(builder: Any, address: Any) -> Any:
    return builder.load(builder.inttoptr(address, _VECTOR.as_pointer()), align=8, typ=_VECTOR)


@instruction(_LANES)
def gather(builder: Any, addresses: Any, wanted: Any) -> Any:
    """The words at the wanted addresses, and zeros in the other lanes.

    Eight plain loads beat the gather instruction, and need no branch on a CPU that has none.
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


@instruction(types.int64)
def store_packed(builder: Any, address: Any, lanes: Any, wanted: Any) -> Any:
    """Store the wanted lanes side by side. The words up to the eighth are overwritten too."""
    values = lanes, _is_set(builder, wanted), ir.Constant(_VECTOR, ir.Undefined)
    packed = call(builder, "llvm.experimental.vector.compress.v8i64", *values)
    builder.store(packed, builder.inttoptr(address, _VECTOR.as_pointer()), align=8)
    return INT64(0)
