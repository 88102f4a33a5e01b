"""Flat arrays for hot loops: no reference count, and no test for a negative index."""

import operator
from typing import Any

from numba import types
from numba.core.datamodel.models import ArrayModel
from numba.extending import lower_builtin, register_model
from numpy.typing import NDArray

from cgtatlas.kernels.intrinsics import INT64, lowers


class _Unchecked(types.Array):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        super().__init__(dtype, 1, "C", name=f"unchecked({dtype})")

    def copy(self, *arguments: Any, **changes: Any) -> Any:
        return types.Array(self.dtype, 1, "C").copy(*arguments, **changes)


register_model(_Unchecked)(ArrayModel)


def unchecked(array: NDArray[Any]) -> NDArray[Any]:
    """The same array. Its caller keeps it alive, and indexes it only from 0 up."""
    return array


def item_bytes(array: NDArray[Any]) -> int:
    """`itemsize`, as a constant that the compiler knows."""
    return array.itemsize


@lowers(unchecked, lambda array: _Unchecked(array.dtype))
def _emit_unchecked(builder: Any, array: Any) -> Any:
    array.meminfo = array.meminfo.type(None)
    return array._getvalue()


@lowers(item_bytes, types.int64)
def _emit_item_bytes(builder: Any, array: Any) -> Any:
    return INT64(array.data.type.pointee.width // 8)


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, values[0])
    index = context.cast(builder, values[1], signature.args[1], types.int64)
    return builder.gep(array.data, [index])


@lower_builtin(operator.getitem, _Unchecked, types.Integer)  # type: ignore[untyped-decorator]
def _get(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.load(_address(context, builder, signature, values))


@lower_builtin(operator.setitem, _Unchecked, types.Integer, types.Any)  # type: ignore[untyped-decorator]
def _set(context: Any, builder: Any, signature: Any, values: Any) -> None:
    value = context.cast(builder, values[2], signature.args[2], signature.args[0].dtype)
    builder.store(value, _address(context, builder, signature, values))
