"""One shard: compute it, write its files, and then its manifest."""

import json
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import chain, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cgtatlas.flows.cluster.shard_inputs import StoredInputs
from cgtatlas.flows.cluster.usage import Usage
from cgtatlas.flows.study import Step
from cgtatlas.shard import ShardResult
from cgtatlas.store.chunks import ChunkWriter
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import ShardManifest, StoredFile, file_path
from cgtatlas.store.new_file import NewFile, new_file
from cgtatlas.store.parquet import TableWriter


def run_shard(
    context: StoredInputs, stage: str, compute: Callable[..., Any], usage: Usage
) -> ShardManifest:
    location, study, order = context.location, context.study, context.order
    tables: dict[str, TableWriter] = {}
    chunks: dict[str, ChunkWriter] = {}
    facts: dict[str, Any] = {}
    arrays, files = {}, ExitStack()

    def path_of(kind: str, name: str) -> str:
        if not name.isidentifier():
            raise ValueError(f"the name of an array is letters, digits and _, not {name!r}")
        return file_path(study, order.key, kind, name)

    def opened(kind: str, name: str) -> NewFile:
        return files.enter_context(new_file(location, path_of(kind, name)))

    with files:
        for result in _results(compute(context, **order.params), order.step):
            for table, rows in result.tables.items():
                if table.name not in (declared.name for declared in order.step.writes):
                    raise ValueError(f"the step does not declare the table {table.name}")
                if table.name not in tables:
                    tables[table.name] = TableWriter(opened("tables", table.name), table)
                tables[table.name].add(table.from_any(rows))
            for name, listed in result.chunks.items():
                if name not in chunks:
                    chunks[name] = ChunkWriter(opened("chunks", name))
                for chunk in listed:
                    chunks[name].add(chunk)
            for name, array in result.arrays.items():
                if name in arrays:
                    raise ValueError(f"the array {name} is yielded twice; use chunks")
                arrays[name] = write_array(location, path_of("arrays", name), array)
            facts.update(result.facts)
        table_files = {name: writer.close() for name, writer in tables.items()}
        chunk_files = {name: writer.close() for name, writer in chunks.items()}
    manifest = ShardManifest(
        study=study,
        key=order.key,
        stage=stage,
        name=order.name,
        compute=order.step.compute,
        code=order.code,
        params=order.params,
        inputs=order.input_digests,
        tables=table_files,
        arrays=arrays,
        chunks=chunk_files,
        facts=json.loads(json.dumps(facts, sort_keys=True, default=lambda n: n.tolist())),
        cpu_seconds=usage.cpu_seconds(),
        peak_bytes=usage.peak_bytes(),
    )
    manifest.write(location)
    return manifest


def _results(returned: Any, step: Step) -> Iterator[ShardResult]:
    if isinstance(returned, Iterator):
        # A generator gives either results or single rows.
        first = list(islice(returned, 1))
        returned = chain(first, returned)
        if first and isinstance(first[0], ShardResult):
            return (_as_result(result, step) for result in returned)
    return iter([_as_result(returned, step)])


def _as_result(returned: Any, step: Step) -> ShardResult:
    if isinstance(returned, ShardResult):
        return returned
    if len(step.writes) != 1:
        raise TypeError("unless its step writes one table, a shard must return a ShardResult")
    return ShardResult({step.writes[0]: returned})


def write_array(location: Location, path: str, array: NDArray[Any]) -> StoredFile:
    with new_file(location, path) as file:
        np.save(file, np.ascontiguousarray(array), allow_pickle=False)
        return file.stored(len(array))
