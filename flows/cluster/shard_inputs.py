"""A shard's view of its stored inputs, on a worker."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from cgtatlas.base.digest import digest_of
from cgtatlas.flows.cluster.orders import Order
from cgtatlas.schemas.table import Table
from cgtatlas.shard import Facts
from cgtatlas.store.checksum import Checksum
from cgtatlas.store.host_cache import cached_file
from cgtatlas.store.location import DamagedFileError, Location
from cgtatlas.store.manifest import ShardManifest, StoredFile
from cgtatlas.store.part import read_parquet

# Many shards read the same inputs, so a worker caches them. Each run has a new `Location`,
# which is part of the cache key, so a repaired file is read afresh.


@lru_cache(maxsize=2**15)
def _manifest(location: Location, study: str, key: str) -> ShardManifest:
    return ShardManifest.read(location, study, key)


@lru_cache(maxsize=2**15)
def _checked_copy(location: Location, file: StoredFile) -> Path:
    path = location.local_copy(file.path, file.sha256)
    with path.open("rb") as stream:
        found = Checksum.of(stream)
    try:
        file.check(location, found)
    except DamagedFileError:
        if location.root is None:
            path.unlink(missing_ok=True)
        raise
    return path


def _local_path(location: Location, file: StoredFile) -> Path:
    path = _checked_copy(location, file)
    # Another run on this host may have trimmed the cache.
    return path if path.exists() else _checked_copy.__wrapped__(location, file)


def _mapped(path: Path) -> NDArray[Any]:
    return np.asarray(np.load(path, mmap_mode="r"))


@lru_cache(maxsize=1)
def _mapped_arrays(
    location: Location, study: str, keys: tuple[str, ...], name: str, is_fresh: bool
) -> list[NDArray[Any]]:
    """Only the latest list is kept, for each map holds a file open."""
    files = [_manifest(location, study, key).arrays[name] for key in keys]
    if is_fresh and location.root:
        # Not hashed: this run did that as it wrote them, and every worker maps them all.
        return [_mapped(location.local_copy(file.path, file.sha256)) for file in files]
    return [_mapped(_local_path(location, file)) for file in files]


@dataclass(frozen=True)
class StoredInputs:
    """The engine's `ShardContext`."""

    location: Location
    study: str
    order: Order
    check_cancelled: Callable[[], None]

    def _manifests(self, role: str) -> list[ShardManifest]:
        return [_manifest(self.location, self.study, key) for key in self.order.input_keys[role]]

    def read(self, role: str, table: Table, columns: Sequence[str] | None = None) -> pa.Table:
        nothing = table.arrow_schema().empty_table()
        parts = list(self.parts(role, table, columns))
        return pa.concat_tables(parts or [nothing if columns is None else nothing.select(columns)])

    def parts(
        self, role: str, table: Table, columns: Sequence[str] | None = None
    ) -> Iterator[pa.Table]:
        for manifest in self._manifests(role):
            if file := manifest.tables.get(table.name):
                yield read_parquet(_local_path(self.location, file), columns)

    def facts(self, role: str) -> list[Facts]:
        return [manifest.facts for manifest in self._manifests(role)]

    def arrays(self, role: str, name: str) -> list[NDArray[Any]]:
        keys, is_fresh = tuple(self.order.input_keys[role]), role in self.order.fresh_roles
        return list(_mapped_arrays(self.location, self.study, keys, name, is_fresh))

    def shared(self, role: str, name: str, build: Callable[[], NDArray[Any]]) -> NDArray[Any]:
        identity = digest_of([self.order.sources, name, self.order.input_keys[role]])
        return _mapped(cached_file(identity, lambda file: np.save(file, build())))

    def pause(self) -> None:
        self.check_cancelled()
