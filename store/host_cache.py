"""Files that all the workers of a host share: fetched inputs, and arrays built from them."""

import math
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from cgtatlas.base.atomic import UNFINISHED_NAME, beside, sync
from cgtatlas.base.cache_folder import cache_folder
from cgtatlas.base.errors import FatalError, StoreError
from cgtatlas.base.file_lock import NoLocksError, locked
from cgtatlas.base.user_input import quoted
from cgtatlas.store.folder import FULL_DISK, write_failure

LIMIT_VARIABLE = "CGTATLAS_CACHE_GB"
DEFAULT_GB = 20
KEPT_BYTES = 2 * 2**30
"""How much stays after a run, for the next one to use."""
_LEFT_BY_TRIM = 0.9
"""Of the limit. Trimming lists every file, so it makes room for many more."""
_STALE_SECONDS = 86_400


class CacheLimitError(StoreError, FatalError):
    """The variable is no size."""


def _asked_bytes() -> float:
    text = os.environ.get(LIMIT_VARIABLE) or str(DEFAULT_GB)
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text) * 1e9
    raise CacheLimitError(f"{LIMIT_VARIABLE} must be a positive number of GB, not {quoted(text)}")


def _limit(folder: Path, held: int) -> float:
    """The cache leaves at least as much of the disk free as it takes."""
    return min(_asked_bytes(), (shutil.disk_usage(folder).free + held) / 2)


@contextmanager
def _locked_if_possible(path: Path) -> Iterator[bool]:
    """Without locks two workers may fetch one file, which only costs time."""
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(path))
            is_locked = True
        except NoLocksError:
            is_locked = False
        yield is_locked


@contextmanager
def _naming_failures(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise write_failure(folder, error) from None


def cached_file(name: str, fill: Callable[[BinaryIO], object]) -> Path:
    """The file of that name. The first to ask fills it, while the others wait.

    A later call may remove it to make room, so open it at once.
    """
    path = cache_folder() / "inputs" / name
    with suppress(FileNotFoundError):
        os.utime(path)
        return path
    lock = path.with_name(f"{name}.lock")
    with _naming_failures(path.parent), _locked_if_possible(lock):
        try:
            if not path.exists():
                _add(path, fill)
        except OSError as error:
            if error.errno not in FULL_DISK:
                raise
            # A quota does not show in the free space, and other programs fill the disk too.
            trim_cache(0)
            _add(path, fill)
        finally:
            lock.unlink(missing_ok=True)
    return path


def _add(path: Path, fill: Callable[[BinaryIO], object]) -> None:
    """The host's workers keep a running total, so that most calls need not list the folder."""
    folder, total = path.parent, path.parent.with_suffix(".bytes")
    with beside(path) as temporary:
        with temporary.open("wb") as file:
            fill(file)
        sync(temporary)
        with _locked_if_possible(folder.with_suffix(".lock")) as is_locked:
            held = _total(total) if is_locked else None
            held = _trim(folder, math.inf) if held is None else held + temporary.stat().st_size
            if held > (limit := _limit(folder, held)):
                held = _trim(folder, _LEFT_BY_TRIM * limit)
            total.write_text(f"{held}\n")
            temporary.replace(path)


def _total(path: Path) -> int | None:
    with suppress(FileNotFoundError, ValueError):
        return int(path.read_text())
    return None


def _trim(folder: Path, kept_bytes: float) -> int:
    """Remove the files that were used longest ago. Returns the bytes that are left."""
    held, whole = 0, []
    for path in folder.iterdir():
        with suppress(FileNotFoundError):
            status = path.stat()
            if not (UNFINISHED_NAME.fullmatch(path.name) or path.suffix == ".lock"):
                whole.append((status.st_mtime_ns, status.st_size, path))
            elif time.time() - status.st_mtime > _STALE_SECONDS:
                path.unlink()
                continue
            held += status.st_size
    for _, size, path in sorted(whole):
        if held > kept_bytes:
            path.unlink(missing_ok=True)
            held -= size
    return held


def trim_cache(kept_bytes: int = KEPT_BYTES) -> None:
    """Anything removed can be made again."""
    folder = cache_folder() / "inputs"
    # The host's workers all ask at once.
    with suppress(FileNotFoundError), _locked_if_possible(folder.with_suffix(".lock")):
        folder.with_suffix(".bytes").unlink(missing_ok=True)
        _trim(folder, kept_bytes)


@contextmanager
def staging_file() -> Iterator[Path]:
    """An unused path for a file on its way to S3, which is removed afterwards."""
    folder = cache_folder() / "uploads"
    with _naming_failures(folder), beside(folder / "upload") as path:
        # This removes what killed processes left.
        _trim(folder, 0)
        yield path
