"""What runs on a Dask worker: compute a shard, write its files, then its manifest."""

import gc
import hashlib
import json
import pkgutil
import resource
import socket
from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np
from distributed import get_worker
from numpy.typing import NDArray

from cgtatlas.base.errors import AtlasError, StoreError
from cgtatlas.flows.cluster.orders import Batch, Order
from cgtatlas.flows.cluster.shard_inputs import StoredInputs
from cgtatlas.flows.cluster.usage import Usage
from cgtatlas.flows.planning.step_codes import step_sources
from cgtatlas.shard import ShardResult
from cgtatlas.store.address import open_location
from cgtatlas.store.location import Location, MissingFileError
from cgtatlas.store.manifest import DamagedFileError, ShardManifest, StoredFile, shard_path
from cgtatlas.store.parquet import write_parquet
from cgtatlas.store.root import is_marked

_OPEN_FILES = 10_240


class _CancelledError(AtlasError):
    pass


def _check_cancelled() -> None:
    worker = get_worker()
    task = worker.state.tasks.get(worker.get_current_task())
    if task is None or task.state == "cancelled":
        raise _CancelledError("the run was cancelled")


def _allow_many_open_files() -> None:
    """Each mapped input holds a file open, and the usual limit is 256 or 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


@lru_cache(maxsize=4)
def _location(run: str, url: str) -> Location:
    """Opens the store, once in each run."""
    _allow_many_open_files()
    location = open_location(url)
    # A worker that joined late has not been checked, and must not write to a disk of its own.
    if not is_marked(location):
        raise StoreError(f"a worker on {socket.gethostname()} finds no store at {location.name}")
    return location


def warm_up(function: str) -> None:
    pkgutil.resolve_name(function)()
    # A full collection over all that numba has made takes longer than a small shard.
    gc.freeze()


def run_batch(batch: Batch) -> list[ShardManifest]:
    location = _location(batch.run, batch.store)
    manifests = []
    for order in batch.orders:
        _check_cancelled()
        try:
            manifests.append(_finished(location, batch, order) or _run(location, batch, order))
        except AtlasError:
            raise
        except Exception as error:
            cause = "it ran out of memory" if isinstance(error, MemoryError) else repr(error)
            raise AtlasError(
                f"{batch.study}, {batch.stage}: shard {order.name} failed"
                f" on {socket.gethostname()}: {cause}"
            ) from error
    return manifests


def _finished(location: Location, batch: Batch, order: Order) -> ShardManifest | None:
    """Dask sends a whole batch again when its worker dies, though part of it may be done."""
    with suppress(MissingFileError, DamagedFileError):
        return ShardManifest.read(location, batch.study, order.key)
    return None


def _run(location: Location, batch: Batch, order: Order) -> ShardManifest:
    if step_sources(order.step) != order.sources:
        raise AtlasError(
            f"a worker on {socket.gethostname()} has other code for {order.step.compute};"
            " install the same cgtatlas everywhere, and restart the workers"
        )
    compute = pkgutil.resolve_name(order.step.compute)
    usage = Usage()
    context = StoredInputs(location, batch.study, order, _check_cancelled)
    result: ShardResult = compute(context, **order.params)
    tables = {}
    for table, rows in result.tables.items():
        if table.name not in (declared.name for declared in order.step.writes):
            raise ValueError(f"the step does not declare the table {table.name}")
        path = shard_path(batch.study, order.key, f"{table.name}.parquet")
        tables[table.name] = write_parquet(location, path, table, rows)
    arrays = {
        name: write_array(location, shard_path(batch.study, order.key, f"{name}.npy"), array)
        for name, array in result.arrays.items()
    }
    manifest = ShardManifest(
        study=batch.study,
        key=order.key,
        stage=batch.stage,
        name=order.name,
        compute=order.step.compute,
        code=order.code,
        params=order.params,
        inputs=order.input_digests,
        tables=tables,
        arrays=arrays,
        facts=json.loads(json.dumps(result.facts, sort_keys=True, default=lambda n: n.tolist())),
        cpu_seconds=usage.cpu_seconds(),
        peak_bytes=usage.peak_bytes(),
    )
    manifest.write(location)
    return manifest


class _Hashing:
    """A file that hashes what is written to it."""

    def __init__(self, file: Any) -> None:
        self._file = file
        self.sha256 = hashlib.sha256()

    def write(self, data: bytes) -> None:
        self.sha256.update(data)
        self._file.write(data)


def write_array(location: Location, path: str, array: NDArray[Any]) -> StoredFile:
    with location.writing(path) as temporary, temporary.open("wb") as file:
        hashing = _Hashing(file)
        np.save(hashing, np.ascontiguousarray(array), allow_pickle=False)
        size = file.tell()
    sha256 = hashing.sha256.hexdigest()
    return StoredFile(path, size, sha256, len(array), content=sha256)
