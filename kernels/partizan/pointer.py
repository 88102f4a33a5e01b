"""An array as a bare pointer in a kernel, and as itself outside one.

numba counts references to an array at each call that passes it on, which costs more than a
comparison of two games. The caller of the kernel keeps the array alive.
"""

from typing import Any

from numba import types

from cgtatlas.kernels.intrinsics import lowers


def pointer(array: Any) -> Any:
    """The elements of a contiguous array of one dimension, with no index counted from the end."""
    return array


def _pointer_type(array: Any) -> Any:
    is_flat = isinstance(array, types.Array) and array.ndim == 1 and array.layout == "C"
    return types.CPointer(array.dtype) if is_flat else None


lowers(pointer, _pointer_type)(lambda builder, array: array.data)
