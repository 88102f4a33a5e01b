"""Files that all the workers of a host share: fetched inputs, and arrays built from them."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from cgtatlas.base.atomic import UNFINISHED_NAME, replacing
from cgtatlas.base.cache_folder import cache_folder
from cgtatlas.store.folder import write_failure

KEPT_BYTES = 2 * 2**30
"""How much stays after a run, for the next one to use."""
_STALE_SECONDS = 86_400


def cached_file(name: str, fill: Callable[[BinaryIO], object]) -> Path:
    """The file of that name. The first to ask fills it, while the others wait."""
    from filelock import FileLock

    path = cache_folder() / "inputs" / name
    with suppress(FileNotFoundError):
        os.utime(path)
        return path
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                with replacing(path) as temporary, temporary.open("wb") as file:
                    fill(file)
    except OSError as error:
        raise write_failure(path.parent, error) from None
    return path


def _is_being_filled(path: Path, modified: float) -> bool:
    return bool(UNFINISHED_NAME.fullmatch(path.name)) and time.time() - modified < _STALE_SECONDS


def trim_cache(kept_bytes: int = KEPT_BYTES) -> None:
    """Remove the files that were used longest ago. Anything removed can be made again."""
    from filelock import FileLock

    folder = cache_folder() / "inputs"
    # The host's workers all ask at once.
    with suppress(FileNotFoundError), FileLock(folder.with_suffix(".lock")):
        files = [(path.stat(), path) for path in folder.iterdir() if not path.suffix]
        for status, path in sorted(files, key=lambda file: -file[0].st_mtime):
            kept_bytes -= status.st_size
            if kept_bytes < 0 and not _is_being_filled(path, status.st_mtime):
                path.unlink()
                path.with_suffix(".lock").unlink(missing_ok=True)
