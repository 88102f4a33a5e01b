"""A shard's view of its stored inputs, on a worker."""

import os
import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from cgtatlas.base.digest import digest_of
from cgtatlas.base.user_input import unknown_name
from cgtatlas.flows.cluster.memory_budget import memory_budget
from cgtatlas.flows.cluster.orders import Order
from cgtatlas.flows.selection import Selection
from cgtatlas.schemas.table import Table
from cgtatlas.shard import Facts
from cgtatlas.store.checksum import Checksum
from cgtatlas.store.chunks import UNREADABLE, ChunkReader
from cgtatlas.store.host_cache import cached_file
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import ShardManifest, StoredFile, TableManifest, well_formed
from cgtatlas.store.part import row_groups

Loaded = TypeVar("Loaded")

# Many shards read the same inputs, so a worker caches them. Each run has a new `Location`,
# which is part of the cache key, so a repaired file is read afresh.


@lru_cache(maxsize=2**15)
def _manifest(location: Location, study: str, key: str) -> ShardManifest:
    return ShardManifest.read(location, study, key)


def _whole_copy(
    location: Location, file: StoredFile, load: Callable[[Path], tuple[Loaded, Checksum]]
) -> Loaded:
    # The fault may be in this host's copy, so that is fetched once more.
    for _ in range(1 if location.root else 2):
        path = location.local_copy(file.path, file.sha256)
        loaded, found = load(path)
        if not (problem := file.checksum.problem(found)):
            return loaded
        if location.root is None:
            path.unlink(missing_ok=True)
    raise location.damaged(file.path, problem or "")


def _content(location: Location, file: StoredFile) -> bytes:
    """These very bytes have the file's hash, however long ago it was fetched."""
    return _whole_copy(location, file, lambda p: (data := p.read_bytes(), Checksum.of_bytes(data)))


@lru_cache(maxsize=8)
def _listed_manifests(location: Location, file: StoredFile) -> list[ShardManifest]:
    # Safe to unpickle, since the hash came with the order.
    manifests: list[ShardManifest] = pickle.loads(_content(location, file))
    return manifests


@lru_cache(maxsize=2**15)
def _checked_copy(location: Location, file: StoredFile) -> Path:
    def hashed(path: Path) -> tuple[Path, Checksum]:
        with path.open("rb") as stream:
            return path, Checksum.of(stream)

    return _whole_copy(location, file, hashed)


def _local_path(location: Location, file: StoredFile) -> Path:
    path = _checked_copy(location, file)
    if location.root:
        return path
    with suppress(FileNotFoundError):
        # The host's cache drops the files that were used longest ago.
        os.utime(path)
        return path
    return _checked_copy.__wrapped__(location, file)


def _mapped(path: Path) -> NDArray[Any]:
    return np.asarray(np.load(path, mmap_mode="r"))


@lru_cache(maxsize=1)
def _mapped_arrays(location: Location, files: tuple[StoredFile, ...]) -> list[NDArray[Any]]:
    """Only the latest list is kept, for each map holds a file open."""
    return [_mapped(_local_path(location, file)) for file in files]


@lru_cache(maxsize=64)
def _chunk_reader(location: Location, file: StoredFile) -> ChunkReader:
    return ChunkReader(_local_path(location, file))


def _chunk(location: Location, file: StoredFile, place: int) -> NDArray[Any]:
    with suppress(*UNREADABLE):
        return _chunk_reader(location, file).read(place)
    # The copy has changed since it was hashed, or else the file is a forgery.
    _chunk_reader.cache_clear()
    path = _checked_copy.__wrapped__(location, file)
    with well_formed(location, file.path, UNREADABLE):
        return ChunkReader(path).read(place)


@dataclass(frozen=True)
class _Chunks(Sequence[NDArray[Any]]):
    location: Location
    file: StoredFile

    def __len__(self) -> int:
        return self.file.rows

    def __getitem__(self, place: Any) -> Any:
        found, read = range(len(self))[place], partial(_chunk, self.location, self.file)
        return list(map(read, found)) if isinstance(found, range) else read(found)


@dataclass(frozen=True)
class StoredInputs:
    """The engine's `ShardContext`."""

    location: Location
    study: str
    order: Order
    check_cancelled: Callable[[], None] = lambda: None

    @property
    def memory_bytes(self) -> int:
        return memory_budget()

    def _manifests(self, role: str) -> list[ShardManifest]:
        if role not in self.order.input_shards:
            raise unknown_name("input of shards", role, self.order.input_shards)
        if isinstance(shards := self.order.input_shards[role], StoredFile):
            return _listed_manifests(self.location, shards)
        return [_manifest(self.location, self.study, key) for key in shards]

    def read(
        self, role: str, table: Table | None = None, columns: Sequence[str] | None = None
    ) -> pa.Table:
        if parts := list(self.parts(role, table, columns)):
            return pa.concat_tables(parts)
        nothing = table.arrow_schema().empty_table() if table else pa.table({})
        return nothing.select(columns) if table and columns is not None else nothing

    def parts(
        self, role: str, table: Table | None = None, columns: Sequence[str] | None = None
    ) -> Iterator[pa.Table]:
        return map(pa.concat_tables, self._by_input(role, table, columns))

    def batches(
        self, role: str, table: Table | None = None, columns: Sequence[str] | None = None
    ) -> Iterator[pa.Table]:
        return chain.from_iterable(self._by_input(role, table, columns))

    def _by_input(
        self, role: str, table: Table | None, columns: Sequence[str] | None
    ) -> Iterator[Iterable[pa.Table]]:
        if not isinstance(table, Table | None):
            raise TypeError("give a Table or none, and the columns as columns=")
        if role not in self.order.input_digests:
            raise unknown_name("input", role, self.order.input_digests)
        if role in self.order.selections:
            yield from ([rows] for rows in self._selected(self.order.selections[role], columns))
            return
        manifests = self._manifests(role)
        names = {table.name} if table else {name for m in manifests for name in m.tables}
        if len(names) > 1:
            raise ValueError(f"the input {role} has the tables {sorted(names)}, so name one")
        for file in (m.tables[name] for m in manifests for name in names if name in m.tables):
            yield row_groups(_content(self.location, file), columns)

    def _selected(self, rows: Selection, columns: Sequence[str] | None) -> Iterator[pa.Table]:
        from cgtatlas.store.scan import scan, scan_parts

        if not rows.files:
            whole = TableManifest.read(self.location, rows.table)
            yield next(scan(self.location, whole, columns, rows.conditions))
            return
        for piece in scan_parts(self.location, rows.table, rows.files, columns, rows.conditions):
            self.pause()
            yield piece

    def facts(self, role: str) -> list[Facts]:
        return [manifest.facts for manifest in self._manifests(role)]

    def arrays(self, role: str, name: str) -> list[NDArray[Any]]:
        files = tuple(manifest.arrays[name] for manifest in self._manifests(role))
        return list(_mapped_arrays(self.location, files))

    def chunks(self, role: str, name: str) -> Sequence[Sequence[NDArray[Any]]]:
        return [_Chunks(self.location, shard.chunks[name]) for shard in self._manifests(role)]

    def fetch(self, role: str, name: str, inputs: Iterable[int]) -> None:
        manifests = self._manifests(role)
        files = [manifests[place].chunks[name] for place in inputs]
        self.location.for_each(partial(_local_path, self.location), files)

    def shared(self, role: str, name: str, build: Callable[[], NDArray[Any]]) -> NDArray[Any]:
        identity = digest_of([self.order.sources, name, self.order.input_digests[role]])
        return _mapped(cached_file(identity, lambda file: np.save(file, build())))

    def pause(self) -> None:
        self.check_cancelled()
