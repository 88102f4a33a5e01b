"""How a study is declared.

A declaration imports light Python only, so that planning never loads numba, numpy or Arrow. A
shard function whose module does import them is named by text.
"""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from cgtatlas.base.blame import package_of
from cgtatlas.base.sources import name_of
from cgtatlas.base.user_input import quoted
from cgtatlas.estimate import Estimate
from cgtatlas.flows.options import Option
from cgtatlas.schemas.table import Table
from cgtatlas.shard import Facts

if TYPE_CHECKING:
    from cgtatlas.base.shipped import SourceFile
    from cgtatlas.flows.selection import Selection
    from cgtatlas.store.manifest import ShardManifest

Params = Mapping[str, Any]
Budget = tuple[int, ...]
Row = Mapping[str, Any]
Agreement = Callable[[Row, Row], bool]
"""Whether two rows that have the same key, and differ, can both be right."""

_STUDY_NAME = re.compile(r"[a-z][a-z0-9_]*")


class NotComputedYetError(Exception):
    """A plan asked for facts, or for a table, that a run has yet to compute."""


@dataclass(frozen=True, init=False)
class Step:
    """A shard function and the tables that it may write."""

    compute: str
    """The function, as `module:function`."""
    writes: tuple[Table, ...]
    name: str
    """Its entry in `steps.lock.json`, which stays when the function moves or is renamed."""

    def __init__(
        self,
        compute: str | Callable[..., Any],
        writes: Table | Iterable[Table] = (),
        name: str = "",
    ) -> None:
        tables = (writes,) if isinstance(writes, Table) else tuple(writes)
        if not all(isinstance(table, Table) for table in tables):
            raise TypeError(f"a step writes a Table or several, not {writes!r}")
        vars(self).update(compute=name_of(compute), writes=tables, name=name)

    @property
    def module(self) -> str:
        return self.compute.partition(":")[0]

    @property
    def is_plugin(self) -> bool:
        return package_of(self.compute) != "cgtatlas"


def _check_label(rule: str, name: object) -> None:
    if not (isinstance(name, str) and name.isprintable()):
        raise TypeError(f"{rule}, as one line of text, not {quoted(name)}")


@dataclass(eq=False)
class Shard:
    """One call of a step. Its key covers the step's code, `params` and the inputs' keys."""

    step: Step
    name: str
    """For people, and unique in its stage. It is no part of the key."""
    params: Params = field(default_factory=dict)
    inputs: Mapping[str, Sequence[Shard] | Selection] = field(default_factory=dict, repr=False)
    """By role: shards of earlier stages, or rows of another study's table.

    Give many shards the same list, not copies of it.
    """
    cost: float = 1.0
    """Relative to its stage. The costliest start first."""
    published: bool = True
    """Whether its rows go into the study's tables. A plan may clear this at any time."""
    may_fail: bool = False
    """If it raises or kills its workers, set `failure` and go on with the plan."""
    temporary: bool = False
    """Whether only the run needs it, so that `gc` may then remove it. A plan may change this."""
    code: str = field(default="", init=False)
    key: str = field(default="", init=False)
    manifest: ShardManifest | None = field(default=None, init=False)
    failure: str | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        if not isinstance(self.step, Step):
            raise TypeError("a Shard takes a Step first, such as Step(function, writes=TABLE)")
        _check_label("a Shard takes its name second", self.name)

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

    def __post_init__(self) -> None:
        _check_label("a Stage takes its name first", self.name)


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


def _no_plan(params: Params) -> Iterable[Stage]:
    return ()


@dataclass(frozen=True)
class Study:
    """A plan, its options and its tables."""

    name: str
    summary: str
    options: Sequence[Option] = ()
    tables: Sequence[Table] = ()
    """The public tables, each the rows of the published shards in the plan's order.

    By default, all that the study's `steps` write.
    """
    plan: Callable[..., Iterable[Stage]] = _no_plan
    """Takes the parameters. It may go on to name `earlier`, `workers`, and other studies' tables.

    `workers` tells how many there are when it is called. No row may depend on that.
    """
    check: Callable[[Params], None] | None = None
    """Raises `InputError` for options that cannot go together."""
    estimate: Callable[[Params, Sequence[Shard], int], Estimate] | None = None
    """Takes the parameters, the shards that are stored already, and the workers on a host."""
    items: Items | None = None
    agreements: Mapping[Table, Agreement | None] = field(default_factory=dict)
    """The tables whose rows change with an extent, each with its rule, or None if any two agree.

    In every other table a key has one right row, and `cgtatlas seed` refuses a second.
    """
    version: str | int | None = None
    """Stands for its code in the keys of its shards, so that only a new version redoes them."""
    files: tuple[SourceFile, ...] = field(default=(), repr=False)
    """What a worker needs of its plugin. The loader fills this in."""

    def __post_init__(self) -> None:
        if not _STUDY_NAME.fullmatch(self.name):
            raise ValueError(f"a study's name is small letters, digits and _, not {self.name!r}")
        if self.plan is _no_plan or not inspect.isfunction(self.plan):
            raise TypeError(f"the study {self.name} needs a function as plan=")
        if not isinstance(self.summary, str):
            raise TypeError(f"the study {self.name} needs a summary after its name")
        if not inspect.signature(self.plan).parameters:
            raise TypeError(f"the plan of {self.name} must take the parameters")
        written = (table for step in self.steps for table in step.writes)
        tables = self._declared(Table, self.tables or list(dict.fromkeys(written)))
        if not tables:
            raise ValueError(f"{self.name} has no table; declare a Step that writes one above it")
        vars(self).update(options=self._declared(Option, self.options), tables=tables)

    def _declared(self, kind: type, given: Any) -> tuple[Any, ...]:
        items: tuple[Any, ...] = (given,) if isinstance(given, kind) else tuple(given)
        if not all(isinstance(item, kind) for item in items):
            raise TypeError(f"each of the {kind.__name__.lower()}s of {self.name} must be one")
        if len({item.name for item in items}) < len(items):
            raise ValueError(f"two {kind.__name__.lower()}s of {self.name} have one name")
        return items

    @property
    def steps(self) -> list[Step]:
        """Those at the top level of the plan's module."""
        return [item for item in self.plan.__globals__.values() if isinstance(item, Step)]

    @property
    def plan_takes(self) -> list[str]:
        """The plan's arguments after the parameters, unless they have defaults."""
        _, *rest = inspect.signature(self.plan).parameters.values()
        return [argument.name for argument in rest if argument.default is argument.empty]

    @property
    def reads(self) -> list[str]:
        """The tables of other studies that it needs first."""
        return [name for name in self.plan_takes if name not in ("earlier", "workers")]

    @property
    def package(self) -> str:
        return package_of(self.plan.__module__)

    @property
    def is_plugin(self) -> bool:
        return self.package != "cgtatlas"
