"""The numba settings that every kernel shares."""

import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from cgtatlas.base.cache_folder import cache_folder
from cgtatlas.base.digest import digest_of
from cgtatlas.base.sources import sources_of
from cgtatlas.kernels.cache_files import check_files_of

Function = TypeVar("Function", bound=Callable[..., Any])

_configuring = threading.Lock()


@cache
def _compiled_folder(module: str, file: Path) -> str:
    """numba misses an edit to a callee in another file, so the name covers all that is imported."""
    sources = sources_of(module, file=file)
    libraries = [(str(path), path.stat().st_mtime) for path in sorted(sources.libraries)]
    digest = digest_of([sources.digests, libraries])
    return str(cache_folder() / "numba" / f"{module}-{digest[:16]}")


def kernel(function: Function) -> Function:
    """An entry point: compiled once on each host, and run without the GIL."""
    compile_ = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)
    compiled = compile_(function)
    file = Path(function.__code__.co_filename)
    # Code in a notebook has no file to hash, and with NUMBA_DISABLE_JIT nothing is compiled.
    if file.is_file() and not numba.config.DISABLE_JIT:
        with _configuring:
            users_folder = numba.config.CACHE_DIR
            numba.config.CACHE_DIR = _compiled_folder(function.__module__, file)
            try:
                compiled.enable_caching()
            finally:
                numba.config.CACHE_DIR = users_folder
        check_files_of(compiled)
    return cast(Function, compiled)


def helper(function: Function) -> Function:
    """A function that only kernels call. With no Python wrapper it compiles sooner.

    Called from Python, it runs as plain Python.
    """
    return cast(Function, numba.extending.register_jitable(error_model="numpy")(function))


def inlined(function: Function) -> Function:
    """A small helper in a hot loop, which LLVM must inline."""
    register = numba.extending.register_jitable(error_model="numpy", forceinline=True)
    return cast(Function, register(function))
