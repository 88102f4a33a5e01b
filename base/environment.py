"""Hiding the user's variables, working folder and script from libraries that would use them."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager
from importlib.machinery import ModuleSpec

from cgtatlas.base.temporary import temporary_folder


@contextmanager
def changed_environment(changes: Mapping[str, str | None]) -> Iterator[None]:
    """Set these variables for the length of the block. `None` removes one."""
    earlier = {name: os.environ.get(name) for name in changes}
    _apply(changes)
    try:
        yield
    finally:
        _apply(earlier)


def _apply(changes: Mapping[str, str | None]) -> None:
    for name, value in changes.items():
        if value is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value


@contextmanager
def hiding_files(*names: str) -> Iterator[None]:
    """For importing a library that would read these from the working folder.

    Leaving the folder moves every thread, so that is done only if one of them is there.
    """
    if not any(map(os.path.exists, names)):
        yield
        return
    with temporary_folder("empty") as folder, chdir(folder):
        yield


@contextmanager
def without_main_script() -> Iterator[None]:
    """A spawned process would run the user's script again, and few scripts guard against that."""
    main = sys.modules["__main__"]
    spec = getattr(main, "__spec__", None)
    # multiprocessing never imports a main module of this name.
    main.__spec__ = ModuleSpec("__main__", None)
    try:
        yield
    finally:
        main.__spec__ = spec
