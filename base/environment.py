"""Hiding the user's variables and working folder from libraries that take settings from them."""

import os
from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager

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
def in_empty_folder() -> Iterator[None]:
    """For importing a library that reads files such as `.env`. It moves every thread."""
    with temporary_folder("empty") as folder, chdir(folder):
        yield
