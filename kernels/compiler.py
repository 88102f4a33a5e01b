"""The numba settings that every kernel shares."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.core.registry import cpu_target
from numba.core.typing.templates import infer, infer_global, make_overload_template

from cgtatlas.kernels.cache_files import check_files_of
from cgtatlas.kernels.compile_watch import compile_watcher

_SETTINGS = {"error_model": "numpy", "no_cfunc_wrapper": True}


def start() -> None:
    """Do now what the first kernel would otherwise wait for."""
    cpu_target.target_context.refresh()


def dispatcher_of(function: Callable[..., Any], cache: Path | None) -> Any:
    if numba.config.DISABLE_JIT:
        return function
    dispatcher = numba.njit(nogil=True, **_SETTINGS)(function)
    if cache:
        users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache)
        try:
            dispatcher.enable_caching()
        finally:
            numba.config.CACHE_DIR = users_folder
        check_files_of(dispatcher, cache / f"{function.__name__}.lock")
    compile_unwatched = dispatcher.compile

    def compile_watched(signature: Any) -> Any:
        with compile_watcher.get().preparing():
            return compile_unwatched(signature)

    dispatcher.compile = compile_watched
    return dispatcher


def register_helper(function: Callable[..., Any], is_inlined: bool) -> None:
    """As `register_jitable`, which would compile it again for each caller that has other flags."""
    dispatcher = numba.njit(no_cpython_wrapper=True, forceinline=is_inlined, **_SETTINGS)(function)
    template: Any = make_overload_template(
        function, lambda *arguments, **named: function, {}, strict=False, inline="never"
    )

    class Shared(template):  # type: ignore[misc]
        def _get_jit_decorator(self) -> Callable[..., Any]:
            return lambda **options: lambda function: dispatcher

    infer_global(function, numba.types.Function(infer(Shared)))
