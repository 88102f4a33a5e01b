"""How a study is declared.

A declaration imports schemas and light Python only. It names its shard functions by text, so
that planning never loads numba, numpy or Arrow.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from cgtatlas.estimate import Estimate
from cgtatlas.flows.options import Option
from cgtatlas.schemas.table import Table
from cgtatlas.shard import Facts

if TYPE_CHECKING:
    from cgtatlas.store.manifest import ShardManifest

Params = Mapping[str, Any]
Budget = tuple[int, ...]
Row = Mapping[str, Any]
Agreement = Callable[[Row, Row], bool]
"""Whether two rows that have the same key, and differ, can both be right."""


class NotComputedYetError(Exception):
    """A plan asked for the facts of a shard that a dry run does not compute."""


@dataclass(frozen=True)
class Step:
    """A shard function, as `module:function`, and the tables that it may write."""

    compute: str
    writes: tuple[Table, ...] = ()
    name: str = ""
    """Its entry in `steps.lock.json`, which stays when the function moves or is renamed."""


@dataclass(eq=False)
class Shard:
    """One call of a step. Its key covers the step's code, `params` and the inputs' keys."""

    step: Step
    name: str
    """For people, and unique in its stage. It is no part of the key."""
    params: Params = field(default_factory=dict)
    inputs: Mapping[str, Sequence[Shard]] = field(default_factory=dict, repr=False)
    """Shards of earlier stages, by role. Give many shards the same list, not copies of it."""
    cost: float = 1.0
    """Relative to its stage. The costliest start first."""
    published: bool = True
    """Whether its rows go into the study's tables. A plan may clear this at any time."""
    may_fail: bool = False
    """If it raises or kills its workers, set `failure` and go on with the plan."""
    key: str = field(default="", init=False)
    manifest: ShardManifest | None = field(default=None, init=False)
    failure: str | None = field(default=None, init=False)

    @property
    def facts(self) -> Facts:
        """What the shard reported. A plan may read this once it has yielded the shard's stage."""
        if self.manifest is None:
            raise NotComputedYetError(self.name)
        return self.manifest.facts


@dataclass(frozen=True)
class Stage:
    """Shards that may run at once. They finish before the plan goes on."""

    name: str
    shards: Sequence[Shard]
    failures: Mapping[str, str] = field(default_factory=dict)
    """Why some of the study's `Items` failed, by their names. The run then exits 1."""


@dataclass(frozen=True)
class Earlier:
    """What earlier runs left, for a plan that goes on from there."""

    shards: Callable[[Sequence[Step]], list[Shard]]
    """The steps' stored shards, in order of key. Yield those that you use, to keep them."""
    failures: Mapping[str, str]
    """The items that failed and are not to be tried again, with the cause."""


@dataclass(frozen=True)
class Items:
    """A list option, such as the octal codes, whose items each keep a budget of their own."""

    option: str
    budget: tuple[str, ...]
    """The options that make up a budget. For each, more is never worse."""
    unpack: Callable[[Params], dict[str, Budget]]
    """From the study's parameters to each item's budget, by the item's name."""
    pack: Callable[[Params, Mapping[str, Budget]], Params]
    """The parameters, with these items in place of their own."""

    @property
    def options(self) -> tuple[str, ...]:
        return self.option, *self.budget


@dataclass(frozen=True)
class Study:
    name: str
    summary: str
    options: tuple[Option, ...]
    tables: tuple[Table, ...]
    """The public tables. Each is the rows of the published shards, in the plan's order."""
    plan: Callable[..., Iterator[Stage]]
    """Takes the parameters, and also an `Earlier` if `reads_earlier` is set."""
    warm_up: str | None = None
    """A `module:function` that compiles the kernels by running them on a tiny input."""
    check: Callable[[Params], None] | None = None
    """Raises `InputError` for options that cannot go together."""
    estimate: Callable[[Params, Sequence[Shard], int], Estimate] | None = None
    """Takes the parameters, the shards that are stored already, and the workers on a host."""
    items: Items | None = None
    reads_earlier: bool = False
    agreements: Mapping[Table, Agreement | None] = field(default_factory=dict)
    """The tables whose rows change with an extent, each with its rule, or None if any two agree.

    In every other table a key has one right row, and `cgtatlas seed` refuses a second.
    """
