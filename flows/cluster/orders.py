"""The small messages that send shards to workers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cgtatlas.flows.study import Params, Step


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
    input_digests: Mapping[str, str]
    fresh_roles: Sequence[str]
    """The roles whose inputs were all computed by this run."""


@dataclass(frozen=True)
class Batch:
    """Shards that travel as one Dask task. Each is still committed on its own."""

    run: str
    store: str
    study: str
    stage: str
    orders: Sequence[Order]
