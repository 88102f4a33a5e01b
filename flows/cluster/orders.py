"""The small messages that send shards to workers."""

import pickle
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from cgtatlas.base.errors import StoreError
from cgtatlas.base.shipped import SourceFile
from cgtatlas.flows.planning.plan import InputDigests
from cgtatlas.flows.planning.step_codes import step_sources
from cgtatlas.flows.selection import Selection
from cgtatlas.flows.study import Params, Shard, Step
from cgtatlas.store.folder import scratch_path
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import StoredFile, as_stored
from cgtatlas.store.new_file import new_file

_MOST_KEYS = 64


@dataclass(frozen=True)
class Order:
    key: str
    name: str
    step: Step
    code: str
    sources: str
    """The hash of the step's code on the driver, which the worker's must equal."""
    params: Params
    input_shards: Mapping[str, Sequence[str] | StoredFile]
    """By role, their keys, or else a file with their manifests."""
    selections: Mapping[str, Selection]
    input_digests: Mapping[str, str]
    may_fail: bool


class Orders:
    """Makes the orders of one stage, which are good until `close`."""

    def __init__(self, location: Location) -> None:
        self._location, self._digests = location, InputDigests()
        self._lists: dict[str, StoredFile] = {}

    def of(self, shard: Shard) -> Order:
        digests, shards, selections = self._digests.of(shard), {}, {}
        for role, inputs in shard.inputs.items():
            if isinstance(inputs, Selection):
                selections[role] = replace(inputs, bounds={})
            else:
                shards[role] = self._named(inputs, digests[role])
        return Order(
            key=shard.key,
            name=shard.name,
            step=shard.step,
            code=shard.code,
            sources=step_sources(shard.step),
            params=as_stored(shard.params),
            input_shards=shards,
            selections=selections,
            input_digests=digests,
            may_fail=shard.may_fail,
        )

    def _named(self, inputs: Sequence[Shard], digest: str) -> Sequence[str] | StoredFile:
        """A long list would weigh on the scheduler, and cost each worker a request for each key."""
        if digest not in self._lists:
            if len(inputs) <= _MOST_KEYS or not all(given.manifest for given in inputs):
                return self._digests.keys(inputs)
            with new_file(self._location, scratch_path()) as file:
                file.write(pickle.dumps([given.manifest for given in inputs]))
                self._lists[digest] = file.stored(len(inputs))
        return self._lists[digest]

    def close(self) -> None:
        # `gc` removes what is left.
        with suppress(StoreError):
            for file in self._lists.values():
                self._location.remove(file.path)


@dataclass(frozen=True)
class Batch:
    """Shards that travel as one Dask task. Each is still committed on its own."""

    run: str
    store: str
    study: str
    stage: str
    orders: Sequence[Order]
    files: Sequence[SourceFile]
    """Of the study's plugin."""


@dataclass(frozen=True)
class Failure:
    """What a worker returns for a shard that may fail, and did."""

    key: str
    cause: str
