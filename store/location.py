"""A folder or a bucket, behind one interface. Paths are relative, with forward slashes."""

from __future__ import annotations

import io
import math
import shutil
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from pathlib import Path
from typing import BinaryIO, TypeVar

from cgtatlas.base.errors import FatalError, StoreError
from cgtatlas.store.checksum import Checksum

Item = TypeVar("Item")
Result = TypeVar("Result")

REMOTE_READERS = 16


class MissingFileError(StoreError):
    """The file is not there, though its store is."""


class DamagedFileError(StoreError):
    def __init__(self, place: str, problem: str) -> None:
        super().__init__(place, problem)
        self.problem = problem

    def __str__(self) -> str:
        return f"{self.args[0]} is {self.problem}; `cgtatlas verify --repair` mends a store"


class UnreachableError(StoreError, FatalError):
    """The store does not answer. A retry may succeed."""


class UnwritableError(StoreError, FatalError):
    """The store is read-only, or its disk is full."""


class Location(ABC):
    url: str
    """What `open_location` needs to open it again, on any host."""
    name: str
    """What to call it in messages."""
    root: Path | None = None
    """Where it is, if that is on a disk."""

    @abstractmethod
    def open(self, path: str) -> AbstractContextManager[BinaryIO]:
        """A seekable stream of the file."""

    @abstractmethod
    def writing(self, path: str) -> AbstractContextManager[Path]:
        """A local file to fill. It becomes `path` in one step, unless the block raises."""

    @abstractmethod
    def list(self, folder: str = "") -> dict[str, int]:
        """The size of every file at any depth under `folder`, by its path."""

    def listed_version(self, path: str) -> str | None:
        """A tag that changes with the file's content, if the last listing of it gave one."""
        return None

    def folders(self) -> set[str]:
        """The names of the folders at the top."""
        return {path.partition("/")[0] for path in self.list() if "/" in path}

    @abstractmethod
    def exists(self, path: str) -> bool: ...

    @abstractmethod
    def copy(self, source: str, target: str) -> None:
        """On a disk the copy is a read-only hard link."""

    @abstractmethod
    def remove(self, path: str) -> None:
        """Remove a file, if it is there."""

    @abstractmethod
    def local_copy(self, path: str, sha256: str) -> Path:
        """The file on this host's disk. A remote one is fetched once on each host."""

    def read(self, path: str) -> bytes:
        with self.open(path) as file:
            return file.read()

    def for_each(self, work: Callable[[Item], Result], items: Iterable[Item]) -> Sequence[Result]:
        """For many small requests, in order. Remote ones overlap, since each mostly waits."""
        if self.root is not None:
            return [work(item) for item in items]
        with ThreadPoolExecutor(REMOTE_READERS) as readers:
            return tuple(readers.map(work, items))

    def checked(self, path: str, expected: Checksum) -> BinaryIO:
        """A seekable stream of the file, whose every byte has been checked. It needs no closing."""
        content = self.read(path)
        if problem := expected.problem(Checksum.of_bytes(content)):
            raise self.damaged(path, problem)
        return io.BytesIO(content)

    def declared_unpacked_bytes(self, path: str) -> float:
        """The most that a Parquet file says it takes in memory."""
        return math.inf

    def checksum(self, path: str) -> Checksum:
        with self.open(path) as file:
            return Checksum.of(file)

    def problem(self, path: str, expected: Checksum) -> str | None:
        """Read the whole file, and say what is wrong with it, if anything."""
        try:
            return expected.problem(self.checksum(path))
        except MissingFileError:
            return "missing"

    def write(self, path: str, content: bytes | memoryview) -> None:
        with self.writing(path) as temporary:
            temporary.write_bytes(content)

    def free_bytes(self) -> float:
        if self.root is None:
            return math.inf
        return shutil.disk_usage(
            next(p for p in (self.root, *self.root.parents) if p.exists())
        ).free

    def protect(self, path: str) -> None:  # noqa: B027 (only a disk has links)
        """Make a file read-only, since writing into a hard link would change its twin too."""

    def check_lock(self) -> None:  # noqa: B027 (a disk's lock lasts as long as its process)
        """Raise if this process has locked the store, and has since lost the lock."""

    def abort_uploads(self, folder: str) -> None:  # noqa: B027 (`gc` finds them on a disk)
        """Drop the parts that killed writers have sent for files there. No listing shows them."""

    def swap_folder(self, folder: str, copies: Mapping[str, str], last: tuple[str, bytes]) -> bool:
        """Replace a folder at once by copies of files, then write `last`. False if unsupported."""
        return False

    def damaged(self, path: str, problem: str) -> StoreError:
        return DamagedFileError(self.describe(path), problem)

    def describe(self, path: str) -> str:
        return f"{self.name}/{path}"
