"""A file of a store that is hashed as it is written."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

from cgtatlas.store.location import Location
from cgtatlas.store.manifest import StoredFile


class NewFile:
    """As much of a file as Arrow and numpy need to write one."""

    closed = False

    def __init__(self, path: str, target: BinaryIO) -> None:
        self._path, self._target = path, target
        self._sha256 = hashlib.sha256()

    def write(self, data: Any) -> None:
        # A writer that is dropped after an error still writes its footer.
        if not self._target.closed:
            self._sha256.update(data)
            self._target.write(data)

    def stored(self, rows: int, content: str | None = None) -> StoredFile:
        """By default, the hash of its values is that of its bytes."""
        sha256 = self._sha256.hexdigest()
        return StoredFile(self._path, self._target.tell(), sha256, rows, content or sha256)


@contextmanager
def new_file(location: Location, path: str) -> Iterator[NewFile]:
    """It comes into the store when the block ends, unless that raises."""
    with location.writing(path) as temporary, temporary.open("wb") as target:
        yield NewFile(path, target)
