"""Look-ups in a table of 16 bytes, by the CPU's byte shuffle."""

from collections.abc import Callable
from typing import Any

from cgtatlas.kernels.intrinsics import call, has_feature, shuffled

_BYTE_SHUFFLES = (
    ("avx512bw", "llvm.x86.avx512.pshuf.b.512", 64),
    ("avx2", "llvm.x86.avx2.pshuf.b", 32),
)


def byte_lookup(builder: Any) -> Callable[[Any, Any], Any] | None:
    """Emits 64 look-ups in a table of 16 bytes, if the CPU has an instruction for that.

    An index counts modulo 16, and one of 128 or more gives 0.
    """
    usable = [(name, width) for feature, name, width in _BYTE_SHUFFLES if has_feature(feature)]
    if not usable:
        return None
    name, width = usable[0]

    def look_up(table: Any, indices: Any) -> Any:
        tables = shuffled(builder, table, [lane % 16 for lane in range(width)])
        pieces = [
            call(builder, name, tables, shuffled(builder, indices, range(first, first + width)))
            for first in range(0, 64, width)
        ]
        return shuffled(builder, pieces[0], range(64), pieces[-1])

    return look_up
