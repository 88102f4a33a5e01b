"""The decorators of compiled code. numba is imported only when a kernel is first called."""

import sys
import threading
from collections.abc import Callable
from functools import cache, update_wrapper
from pathlib import Path
from typing import Any, TypeVar, cast

from cgtatlas.base.cache_folder import cache_folder
from cgtatlas.base.digest import digest_of
from cgtatlas.base.sources import Sources, fingerprint, sources_of
from cgtatlas.kernels.compile_watch import compile_watcher

Function = TypeVar("Function", bound=Callable[..., Any])

_setting_up = threading.RLock()
_unregistered: list[tuple[Callable[..., Any], bool]] = []
"""The helpers that were declared before numba was imported, and whether each is inlined."""


@cache
def _compiled_folder(module: str, sources: Sources) -> Path:
    """numba misses an edit to a callee in another file, so the name covers all that is imported."""
    libraries = [(str(path), path.stat().st_mtime) for path in sorted(sources.libraries)]
    digest = digest_of([sources.digests, libraries, fingerprint(__name__)])
    return cache_folder() / "numba" / f"{module}-{digest[:16]}"


class Kernel:
    """Stands for numba's dispatcher, in Python and in other kernels."""

    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)
        self.py_func = function
        self._dispatcher: Any = None
        file, module = Path(function.__code__.co_filename), function.__module__
        # Code in a notebook has no file to hash.
        sources = sources_of(module, file=file) if file.is_file() else None
        self._folder = _compiled_folder(module, sources) if sources else None

    @property
    def dispatcher(self) -> Any:
        if self._dispatcher is None:
            with compile_watcher.get().preparing(), _setting_up:
                from cgtatlas.kernels.compiler import dispatcher_of

                _register_helpers()
                self._dispatcher = self._dispatcher or dispatcher_of(self.py_func, self._folder)
        return self._dispatcher

    @property
    def _numba_type_(self) -> Any:
        return self.dispatcher._numba_type_

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self.dispatcher(*arguments, **named)


def _register_helpers() -> None:
    from cgtatlas.kernels.compiler import register_helper

    with _setting_up:
        while _unregistered:
            register_helper(*_unregistered.pop())


def _declare_helper(function: Function, *, is_inlined: bool) -> Function:
    _unregistered.append((function, is_inlined))
    if "numba" in sys.modules:
        _register_helpers()
    return function


def kernel(function: Function) -> Function:
    """An entry point: compiled once on each host, and run without the GIL."""
    return cast(Function, Kernel(function))


def helper(function: Function) -> Function:
    """A function that only kernels call. With no Python wrapper it compiles sooner.

    Called from Python, it runs as plain Python.
    """
    return _declare_helper(function, is_inlined=False)


def inlined(function: Function) -> Function:
    """A small helper in a hot loop, which LLVM must inline."""
    return _declare_helper(function, is_inlined=True)
