"""A release where it lies, read as a store's tables are. Every byte that is read is checked."""

import io
import math
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from typing import BinaryIO, NoReturn, cast

from cgtatlas.base.errors import InputError, StoreError
from cgtatlas.store.address import open_location
from cgtatlas.store.blocks import BLOCK_BYTES, BlockFile, block_count, hashed_blocks
from cgtatlas.store.checksum import Checksum
from cgtatlas.store.location import DamagedFileError, Location, MissingFileError, UnwritableError
from cgtatlas.store.manifest import StoredFile, TableManifest, encode_record, format_of, table_path
from cgtatlas.store.release_record import RECORD, SUMS, ReleaseRecord, bundle_path
from cgtatlas.store.root import MARKER, is_store


def is_release(location: Location) -> bool:
    """Whether the location holds a release, be it whole or damaged."""
    if location.exists(RECORD):
        return True
    has_signs = location.exists(SUMS) and location.exists("provenance.json")
    return has_signs and not location.exists(MARKER)


def versions_in(location: Location) -> list[str]:
    """The releases in a folder that `publish` was given."""
    return sorted(name for name in location.folders() if location.exists(f"{name}/{RECORD}"))


class Release(Location):
    """It has the data and the descriptions that its record lists, and a manifest for each table."""

    def __init__(self, place: Location) -> None:
        self.url, self.name, self._place = place.url, place.name, place
        try:
            self.record = ReleaseRecord.read(place)
        except MissingFileError:
            raise self.damaged(RECORD, "missing") from None
        except DamagedFileError as error:
            raise self.damaged(RECORD, error.problem) from None
        if not place.exists(SUMS):
            raise self.damaged(SUMS, "missing")
        self.tables = {table.name: table for table in self.record.tables}
        self._hashes = dict(self.record.blocks)
        self._checked: set[str] = set()
        # Anything else could pass for a store's records, or for verdicts on its claims.
        data = {
            *(table.path for table in self.tables.values()),
            *map(bundle_path, self.record.studies),
        }
        self._files = {
            p: file for p, file in self.record.files.items() if p in data or "/" not in p
        }
        self._manifests = {table_path(name): table for name, table in self.tables.items()}

    @cached_property
    def format(self) -> int:
        return format_of(self._place, RECORD)

    @property
    def identity(self) -> str:
        """The SHA-256 of its record, as in its sums. It covers every other file."""
        return self._place.checksum(RECORD).sha256

    def damaged(self, path: str, problem: str) -> StoreError:
        return StoreError(
            f"the release {self.name} is damaged: {path} is {problem}; fetch it again"
        )

    def file_of(self, name: str) -> StoredFile:
        table = self.tables[name]
        checksum = self._files[table.path]
        return StoredFile(table.path, checksum.bytes, checksum.sha256, table.rows, table.content)

    def sizes_found(self, folder: str) -> dict[str, int]:
        """Of the files that are really there."""
        return self._place.list(folder)

    def is_there(self, path: str) -> bool:
        return path in self._files and self._place.exists(path)

    def check(self, path: str, advance: Callable[[int, int], None] = lambda *_: None) -> None:
        """Read a whole file, unless that has been done."""
        if path in self._checked:
            return
        expected = self._files[path]
        with self._opened(path) as file:
            blocks = block_count(expected.bytes)
            found, hashes = hashed_blocks(file, lambda done: advance(done, blocks))
        if problem := expected.problem(found):
            raise self.damaged(path, problem)
        self._hashes[path] = hashes
        self._checked.add(path)

    @contextmanager
    def _opened(self, path: str) -> Iterator[BinaryIO]:
        """The raw file, if it has the size that is declared."""
        expected = self._files[path]
        try:
            with self._place.open(path) as file:
                size = file.seek(0, io.SEEK_END)
                if size != expected.bytes:
                    raise self.damaged(path, str(expected.problem(Checksum(size, ""))))
                file.seek(0)
                yield file
        except MissingFileError:
            raise self.damaged(path, "missing") from None

    def _block_hashes(self, path: str) -> Sequence[str]:
        expected = self._files[path]
        if expected.bytes <= BLOCK_BYTES:
            return [expected.sha256]
        if path not in self._hashes:
            self.check(path)
        return self._hashes[path]

    def _block(self, path: str, index: int) -> bytes:
        expected = self._block_hashes(path)[index]
        with self._opened(path) as file:
            file.seek(index * BLOCK_BYTES)
            block = file.read(BLOCK_BYTES)
        if problem := Checksum(len(block), expected).problem(Checksum.of_bytes(block)):
            raise self.damaged(path, problem)
        return block

    def open(self, path: str) -> BinaryIO:
        if table := self._manifests.get(path):
            manifest = TableManifest(table.name, table.study, {}, (self.file_of(table.name),))
            return io.BytesIO(encode_record(vars(manifest)))
        if path not in self._files:
            raise MissingFileError(f"{self.describe(path)} is missing")
        return cast(BinaryIO, BlockFile(self._files[path].bytes, partial(self._block, path)))

    def checked(self, path: str, expected: Checksum) -> BinaryIO:
        return self.open(path)

    def declared_unpacked_bytes(self, path: str) -> float:
        return self.record.unpacked.get(path, math.inf)

    def list(self, folder: str = "") -> dict[str, int]:
        sizes = {path: file.bytes for path, file in self._files.items()}
        sizes |= dict.fromkeys(self._manifests, 0)
        return {path: n for path, n in sizes.items() if not folder or path.startswith(f"{folder}/")}

    def exists(self, path: str) -> bool:
        return path in self._manifests or path in self._files

    def _refuse(self, *arguments: object, **named: object) -> NoReturn:
        raise UnwritableError(f"{self.name} is a release, which never changes")

    writing = copy = remove = local_copy = _refuse


def release_or_store(location: Location) -> Location | None:
    """For reading. None if the place holds neither."""
    if is_release(location):
        return Release(location)
    if is_store(location):
        return location
    if versions := versions_in(location):
        example = location.describe(versions[-1])
        raise InputError(f"{location.name} holds releases; name a version, such as {example}")
    return None


def open_readable(url: str | os.PathLike[str]) -> Location:
    """A release, or a store that is there already."""
    place = open_location(url)
    if location := release_or_store(place):
        return location
    raise InputError(
        f"there is no store at {place.name}, and no release; `cgtatlas run` makes a store"
    )
