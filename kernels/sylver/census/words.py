"""Operations on signed 64-bit words that numba lacks. They exist only inside kernels."""

from typing import Any

from numba import types

from cgtatlas.kernels.intrinsics import INT64, instruction


@instruction(types.uint64)
def at(builder: Any, index: Any) -> Any:
    """An index that is known not to be negative, which saves numba's test for one."""
    return index


@instruction(types.int64)
def load(builder: Any, address: Any) -> Any:
    """The word at an address. The trie spans many mapped files, so no one array can index it."""
    return builder.load(builder.inttoptr(address, INT64.as_pointer()), typ=INT64)


@instruction(types.int64)
def store(builder: Any, address: Any, word: Any) -> Any:
    builder.store(word, builder.inttoptr(address, INT64.as_pointer()))
    return word


@instruction(types.int64)
def shift_down(builder: Any, word: Any, places: Any) -> Any:
    """A right shift by 0 to 63 places that brings in zeros."""
    return builder.lshr(word, builder.and_(places, INT64(63)))


@instruction(types.int64)
def reverse_bits(builder: Any, word: Any) -> Any:
    return builder.bitreverse(word)


@instruction(types.int64)
def choose(builder: Any, condition: Any, when_true: Any, when_false: Any) -> Any:
    """A conditional expression that LLVM may not turn into a branch."""
    chosen = builder.select(builder.icmp_signed("!=", condition, INT64(0)), when_true, when_false)
    chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
    return chosen
