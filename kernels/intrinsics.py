"""The one way in which kernels call LLVM, and helpers for writing vector code.

An *emitter* generates a function's code: `emit(builder, *operands)`. It receives integers and
booleans as signed 64-bit words, arrays as numba's structs (`.data`, `.nitems`), and anything else
as it is. LLVM cuts wide vectors to the registers that the CPU has.
"""

import inspect
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import lower_builtin, type_callable

BYTE, INT16, INT32, INT64 = (ir.IntType(bits) for bits in (8, 16, 32, 64))

Emitter = Callable[..., Any]


def lowers(
    function: Callable[..., Any],
    result: Any,
    accepted: Sequence[tuple[Any, ...]] = ((types.VarArg(types.Any),),),
) -> Callable[[Emitter], Emitter]:
    """Make an emitter the compiled form of `function`, which Python still calls as it is.

    `result` is a numba type, or a function from the operands' types to one, or to None to refuse
    them. `accepted` narrows the operands, where numba has its own forms of the function.
    """

    def typer(*kinds: Any) -> Any:
        return result if isinstance(result, types.Type) else result(*kinds)

    def register(emit: Emitter) -> Emitter:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            def operand(kind: Any, value: Any) -> Any:
                if isinstance(kind, types.Array):
                    return context.make_array(kind)(context, builder, value)
                is_word = isinstance(kind, types.Integer | types.Boolean)
                return context.cast(builder, value, kind, types.int64) if is_word else value

            returned = emit(builder, *map(operand, signature.args, values))
            return context.get_dummy_value() if returned is None else returned

        typer.pysig = inspect.signature(function)  # type: ignore[attr-defined]
        type_callable(function)(lambda context: typer)
        for kinds in accepted:
            lower_builtin(function, *kinds)(generate)
        return emit

    return register


def instruction(result: Any) -> Callable[[Emitter], Callable[..., Any]]:
    """Turn an emitter into a function that has no Python form, so only kernels can call it."""

    def declare(emit: Emitter) -> Callable[..., Any]:
        def function(*values: Any) -> Any:
            raise TypeError(f"{emit.__name__} can only be called from a compiled kernel")

        _builder, *operands = inspect.signature(emit).parameters.values()
        function.__signature__ = inspect.Signature(operands)  # type: ignore[attr-defined]
        function.__name__ = function.__qualname__ = emit.__name__
        lowers(function, result)(emit)
        return function

    return declare


def call(builder: Any, name: str, *operands: Any, result: Any = None) -> Any:
    """An LLVM intrinsic. By default its result has the type of its first operand."""
    kind = ir.FunctionType(result or operands[0].type, [operand.type for operand in operands])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), operands)


def has_feature(name: str) -> bool:
    """Whether the CPU that code is compiled for has, say, `avx2`."""
    return f"+{name}" in cpu_target.target_context.codegen().magic_tuple()[2].split(",")


def vector_at(builder: Any, array: Any, index: Any, vector: Any) -> Any:
    """The address of an element, as a pointer to a vector."""
    return builder.bitcast(builder.gep(array.data, [index]), vector.as_pointer())


def shuffled(builder: Any, first: Any, lanes: Iterable[int], second: Any = None) -> Any:
    places = list(lanes)
    order = ir.Constant(ir.VectorType(INT32, len(places)), places)
    return builder.shuffle_vector(first, second or first, order)


def repeated(builder: Any, scalar: Any, vector: Any) -> Any:
    """A vector with the scalar in every lane."""
    first = builder.insert_element(ir.Constant(vector, None), scalar, INT32(0))
    return shuffled(builder, first, [0] * vector.count)
