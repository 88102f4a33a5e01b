"""What a shard function receives and returns.

A shard function is `compute(context, **params)`. It returns a `ShardResult`, or just the rows if
its step writes one table. It is pure: its result depends on its parameters and on what it reads
through `context`, and on nothing else.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    import pyarrow as pa
    from numpy.typing import NDArray

    from cgtatlas.schemas.table import Table

Facts = Mapping[str, Any]


@dataclass(frozen=True)
class ShardResult:
    """Rows for each table, small JSON facts for the plan, and raw arrays for later shards."""

    tables: Mapping[Table, Any] = field(default_factory=dict)
    """Each as `Table.from_any` takes them."""
    facts: Facts = field(default_factory=dict)
    arrays: Mapping[str, NDArray[Any]] = field(default_factory=dict)


class ShardContext(Protocol):
    """A shard's stored inputs, by the role that the plan gave them, in the plan's order."""

    def read(
        self, role: str, table: Table | None = None, columns: Sequence[str] | None = None
    ) -> pa.Table:
        """These inputs' rows. Name the table if they are shards that wrote several."""

    def parts(
        self, role: str, table: Table | None = None, columns: Sequence[str] | None = None
    ) -> Iterator[pa.Table]:
        """The same rows, one piece at a time."""

    def facts(self, role: str) -> list[Facts]:
        """The facts of each input."""

    def arrays(self, role: str, name: str) -> list[NDArray[Any]]:
        """Each input's array of that name, as a read-only map that a host's workers share."""

    def shared(self, role: str, name: str, build: Callable[[], NDArray[Any]]) -> NDArray[Any]:
        """An array derived from these inputs alone: built once on each host, then mapped."""

    def pause(self) -> None:
        """Call between slices of long work. It raises if the run was cancelled."""
