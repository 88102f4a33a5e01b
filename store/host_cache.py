"""Files that all the workers of a host share: fetched inputs, and arrays built from them."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock

from cgtatlas.base.cache_folder import cache_folder
from cgtatlas.store.folder import write_failure

KEPT_BYTES = 2 * 2**30
"""How much stays after a run, for the next one to use."""


def cached_file(name: str, fill: Callable[[BinaryIO], None]) -> Path:
    """The file of that name. The first to ask fills it, while the others wait."""
    path = cache_folder() / "inputs" / name
    with suppress(FileNotFoundError):
        os.utime(path)
        return path
    unfinished = path.with_suffix(".part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                try:
                    with unfinished.open("wb") as file:
                        fill(file)
                        file.flush()
                        os.fsync(file.fileno())
                    unfinished.replace(path)
                finally:
                    unfinished.unlink(missing_ok=True)
    except OSError as error:
        raise write_failure(path.parent, error) from None
    return path


def trim_cache(kept_bytes: int = KEPT_BYTES) -> None:
    """Remove the files that were used longest ago. Anything removed can be made again."""
    folder = cache_folder() / "inputs"
    # The host's workers all ask at once.
    with suppress(FileNotFoundError), FileLock(folder.with_suffix(".lock")):
        files = [(path.stat(), path) for path in folder.iterdir() if not path.suffix]
        for status, path in sorted(files, key=lambda file: -file[0].st_mtime):
            kept_bytes -= status.st_size
            if kept_bytes < 0:
                path.unlink()
                path.with_suffix(".lock").unlink(missing_ok=True)
