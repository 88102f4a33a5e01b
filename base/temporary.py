"""Temporary folders that can be removed even when a run has no time to unwind."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

_open: set[str] = set()


@contextmanager
def temporary_folder(purpose: str) -> Iterator[str]:
    folder = tempfile.mkdtemp(prefix=f"cgtatlas-{purpose}-")
    _open.add(folder)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        _open.discard(folder)


def remove_temporary_folders() -> None:
    for folder in list(_open):
        shutil.rmtree(folder, ignore_errors=True)
