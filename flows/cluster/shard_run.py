"""One shard: compute it, write its files, and then its manifest."""

import hashlib
import json
import pkgutil
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cgtatlas.flows.cluster.orders import Order
from cgtatlas.flows.cluster.shard_inputs import StoredInputs
from cgtatlas.flows.cluster.usage import Usage
from cgtatlas.shard import ShardResult
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import ShardManifest, StoredFile, shard_path
from cgtatlas.store.parquet import write_parquet


def run_shard(
    location: Location,
    study: str,
    stage: str,
    order: Order,
    check_cancelled: Callable[[], None] = lambda: None,
) -> ShardManifest:
    compute = pkgutil.resolve_name(order.step.compute)
    usage = Usage()
    context = StoredInputs(location, study, order, check_cancelled)
    result: ShardResult = compute(context, **order.params)
    tables = {}
    for table, rows in result.tables.items():
        if table.name not in (declared.name for declared in order.step.writes):
            raise ValueError(f"the step does not declare the table {table.name}")
        path = shard_path(study, order.key, f"{table.name}.parquet")
        tables[table.name] = write_parquet(location, path, table, rows)
    arrays = {
        name: write_array(location, shard_path(study, order.key, f"{name}.npy"), array)
        for name, array in result.arrays.items()
    }
    manifest = ShardManifest(
        study=study,
        key=order.key,
        stage=stage,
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
