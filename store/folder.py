"""A store in a folder, which may be shared between hosts."""

import errno
import os
import secrets
import shutil
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from cgtatlas.base.atomic import beside, replacing, sync
from cgtatlas.base.errors import InputError, StoreError
from cgtatlas.store.location import Location, MissingFileError, UnwritableError
from cgtatlas.store.lookup import looked_up, refresh_folder

SCRATCH = ".cgtatlas-scratch"
"""For files that are needed only for a moment."""
FULL_DISK = (errno.ENOSPC, errno.EDQUOT)
_WRITABLE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def scratch_path() -> str:
    return f"{SCRATCH}/{secrets.token_hex(12)}"


def write_failure(place: object, error: OSError) -> UnwritableError:
    if error.errno in FULL_DISK:
        cause = "the disk is full. Free some space and run again; finished work is kept"
    elif error.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
        cause = f"it is read-only ({error.strerror})"
    else:
        cause = error.strerror or str(error)
    return UnwritableError(f"cannot write to {place}: {cause}")


def _protect(path: Path) -> None:
    # Some file systems have no modes, and in a shared store the file may be a colleague's.
    with suppress(OSError):
        path.chmod(stat.S_IMODE(path.stat().st_mode) & ~_WRITABLE)


def _link_or_copy(source: Path, target: Path) -> None:
    try:
        target.hardlink_to(source)
    except OSError:
        shutil.copyfile(source, target)
        sync(target)
    _protect(target)


class Folder(Location):
    root: Path

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.url = self.name = str(self.root)
        if any(os.path.isfile(place) for place in (self.root, *self.root.parents)):  # noqa: PTH113
            raise InputError(f"{root} cannot be a folder: a file is in its place")

    def _at(self, path: str) -> Path:
        return looked_up(self.root / path)

    def _source(self, path: str) -> Path:
        """A file to link to. Another host may have replaced it since this one last looked."""
        refresh_folder((self.root / path).parent)
        return self.local_copy(path, "")

    @contextmanager
    def open(self, path: str) -> Iterator[BinaryIO]:
        try:
            # A link to a device or a pipe, in someone else's store, would never end.
            if not stat.S_ISREG(self._at(path).stat().st_mode):
                raise StoreError(f"cannot read {self.describe(path)}: it is not a plain file")
            file = (self.root / path).open("rb")
        except (FileNotFoundError, NotADirectoryError):
            raise MissingFileError(f"{self.describe(path)} is missing") from None
        except OSError as error:
            raise StoreError(f"cannot read {self.describe(path)}: {error.strerror}") from None
        with file:
            yield file

    @contextmanager
    def writing(self, path: str) -> Iterator[Path]:
        with self._naming_failures(), replacing(self.root / path) as temporary:
            yield temporary

    def list(self, folder: str = "") -> dict[str, int]:
        sizes = {}
        # A study's shards, or a table, may be linked to another disk. Other links could loop.
        follows_links = folder in ("shards", "tables")
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(self._at(folder)) as it:
            for entry in it:
                path = f"{folder}/{entry.name}" if folder else entry.name
                if entry.is_dir(follow_symlinks=follows_links):
                    sizes.update(self.list(path))
                else:
                    with suppress(FileNotFoundError):
                        sizes[path] = self._size(entry)
        return sizes

    @staticmethod
    def _size(entry: os.DirEntry[str]) -> int:
        try:
            return entry.stat().st_size
        except FileNotFoundError:
            return looked_up(Path(entry)).stat().st_size

    def folders(self) -> set[str]:
        return {path.name for path in self.root.glob("*/")}

    def exists(self, path: str) -> bool:
        return self._at(path).is_file()

    def copy(self, source: str, target: str) -> None:
        with self.writing(target) as temporary:
            _link_or_copy(self._source(source), temporary)

    def protect(self, path: str) -> None:
        _protect(self.root / path)

    def remove(self, path: str) -> None:
        with self._naming_failures():
            self._at(path).unlink(missing_ok=True)

    def local_copy(self, path: str, sha256: str) -> Path:
        with self.open(path):
            return self.root / path

    def swap_folder(self, folder: str, copies: Mapping[str, str], last: tuple[str, bytes]) -> bool:
        target = self.root / folder
        if target.is_symlink():
            return False
        # The new file comes into place last of the three, before the old folder is deleted.
        with (
            self._naming_failures(),
            beside(target) as old,
            self.writing(last[0]) as record,
            beside(target) as new,
        ):
            new.mkdir()
            for name, source in copies.items():
                _link_or_copy(self._source(source), new / name)
            record.write_bytes(last[1])
            sync(record)
            sync(new)
            # Between the renames a reader finds no table, and never a wrong one.
            with suppress(FileNotFoundError):
                target.rename(old)
            new.rename(target)
        return True

    @contextmanager
    def _naming_failures(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise write_failure(self.name, error) from None
