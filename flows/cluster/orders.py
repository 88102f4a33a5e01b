"""The small messages that send shards to workers."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace

from cgtatlas.base.shipped import SourceFile
from cgtatlas.flows.planning.plan import InputDigests
from cgtatlas.flows.planning.step_codes import step_sources
from cgtatlas.flows.selection import Selection
from cgtatlas.flows.study import Params, Shard, Step
from cgtatlas.store.manifest import as_stored


@dataclass(frozen=True)
class Order:
    key: str
    name: str
    step: Step
    code: str
    sources: str
    """The hash of the step's code on the driver, which the worker's must equal."""
    params: Params
    input_keys: Mapping[str, Sequence[str]]
    selections: Mapping[str, Selection]
    input_digests: Mapping[str, str]
    fresh_roles: Sequence[str]
    """The roles whose inputs were all computed by this run."""
    may_fail: bool


def order_for(shard: Shard, digests: InputDigests, fresh_keys: Set[str] = frozenset()) -> Order:
    keys, selections = {}, {}
    for role, inputs in shard.inputs.items():
        if isinstance(inputs, Selection):
            selections[role] = replace(inputs, bounds={})
        else:
            keys[role] = digests.keys(inputs)
    return Order(
        key=shard.key,
        name=shard.name,
        step=shard.step,
        code=shard.code,
        sources=step_sources(shard.step),
        params=as_stored(shard.params),
        input_keys=keys,
        selections=selections,
        input_digests=digests.of(shard),
        fresh_roles=[role for role in keys if all(key in fresh_keys for key in keys[role])],
        may_fail=shard.may_fail,
    )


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
