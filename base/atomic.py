"""Writing a file so that readers find either the old one or the whole new one."""

import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

UNFINISHED_NAME = re.compile(r"\.cgtatlas-[0-9a-f]{24}")
"""What a killed process may leave behind. Parquet readers skip names that start with a dot."""


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def beside(target: Path) -> Iterator[Path]:
    """An unused path for a file or a folder, which is removed afterwards.

    It is in the target's own folder, since a rename cannot cross from one disk to another.
    """
    temporary = target.with_name(f".cgtatlas-{secrets.token_hex(12)}")
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        yield temporary
    finally:
        with suppress(OSError):
            if temporary.is_dir():
                shutil.rmtree(temporary)
            else:
                temporary.unlink()


@contextmanager
def replacing(target: Path, *, is_durable: bool = True) -> Iterator[Path]:
    """A path to fill. It becomes `target` in one step, unless the block raises."""
    with beside(target) as temporary:
        yield temporary
        if is_durable:
            sync(temporary)
        temporary.replace(target)
