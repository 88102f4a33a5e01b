"""A store as it would be after some changes, which are kept in memory and never written."""

import io
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import BinaryIO

from cgtatlas.base.errors import StoreError
from cgtatlas.store.checksum import Checksum
from cgtatlas.store.host_cache import cached_file
from cgtatlas.store.location import Location, MissingFileError


class Overlay(Location):
    """Lets a dry run, or a reader of a read-only store, see it upgraded and mended."""

    def __init__(self, base: Location) -> None:
        self.url, self.name, self.root = base.url, base.name, base.root
        self._base = base
        self._changes: dict[str, bytes | str | None] = {}
        """By path: the content, or the base's file that it is a copy of, or None if removed."""

    def open(self, path: str) -> AbstractContextManager[BinaryIO]:
        found = self._changes.get(path, path)
        if found is None:
            raise MissingFileError(f"{self.describe(path)} is missing")
        return io.BytesIO(found) if isinstance(found, bytes) else self._base.open(found)

    def checked(self, path: str, expected: Checksum) -> BinaryIO:
        if path in self._changes:
            return super().checked(path, expected)
        return self._base.checked(path, expected)

    def declared_unpacked_bytes(self, path: str) -> float:
        return self._base.declared_unpacked_bytes(path)

    def damaged(self, path: str, problem: str) -> StoreError:
        return self._base.damaged(path, problem)

    def checksum(self, path: str) -> Checksum:
        # A bucket has its own way, with far fewer requests.
        found = self._changes.get(path, path)
        return self._base.checksum(found) if isinstance(found, str) else super().checksum(path)

    @contextmanager
    def writing(self, path: str) -> Iterator[Path]:
        with tempfile.TemporaryDirectory(prefix="cgtatlas-") as folder:
            yield Path(folder, "file")
            self.write(path, Path(folder, "file").read_bytes())

    def write(self, path: str, content: bytes | memoryview) -> None:
        self._changes[path] = bytes(content)

    def list(self, folder: str = "") -> dict[str, int]:
        sizes = self._base.list(folder)
        for path, found in self._changes.items():
            if found is None:
                sizes.pop(path, None)
            elif not folder or path.startswith(f"{folder}/"):
                with self.open(path) as file:
                    sizes[path] = file.seek(0, io.SEEK_END)
        return sizes

    def listed_version(self, path: str) -> str | None:
        return None if path in self._changes else self._base.listed_version(path)

    def exists(self, path: str) -> bool:
        return self._changes[path] is not None if path in self._changes else self._base.exists(path)

    def copy(self, source: str, target: str) -> None:
        self._changes[target] = self._changes.get(source, source)

    def remove(self, path: str) -> None:
        self._changes[path] = None

    def local_copy(self, path: str, sha256: str) -> Path:
        if isinstance(found := self._changes.get(path, path), str):
            return self._base.local_copy(found, sha256)
        return cached_file(sha256, lambda file: file.write(self.read(path)))
