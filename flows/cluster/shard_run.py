"""One shard: compute it, write its files, and then its manifest."""

import hashlib
import json
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cgtatlas.flows.cluster.shard_inputs import StoredInputs
from cgtatlas.flows.cluster.usage import Usage
from cgtatlas.flows.study import Step
from cgtatlas.shard import ShardResult
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import ShardManifest, StoredFile, shard_path
from cgtatlas.store.parquet import write_parquet


def run_shard(
    context: StoredInputs, stage: str, compute: Callable[..., Any], usage: Usage
) -> ShardManifest:
    location, study, order = context.location, context.study, context.order
    result = _as_result(compute(context, **order.params), order.step)
    tables = {}
    for table, rows in result.tables.items():
        if table.name not in (declared.name for declared in order.step.writes):
            raise ValueError(f"the step does not declare the table {table.name}")
        path = shard_path(study, order.key, f"{table.name}.parquet")
        tables[table.name] = write_parquet(location, path, table, table.from_any(rows))
    for name in result.arrays:
        if not name.isidentifier():
            raise ValueError(f"the name of an array is letters, digits and _, not {name!r}")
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


def _as_result(returned: Any, step: Step) -> ShardResult:
    if isinstance(returned, ShardResult):
        return returned
    if len(step.writes) != 1:
        raise TypeError("unless its step writes one table, a shard must return a ShardResult")
    return ShardResult({step.writes[0]: returned})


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
