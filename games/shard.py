"""What a shard function receives and returns.

A shard function is `compute(context, **params)`. It returns a `ShardResult`, or just the rows if
its step writes one table. It is pure: its result depends on its parameters and on what it reads
through `context`, and on nothing else.

A result that is too large for memory is yielded as several `ShardResult`s. Their rows and chunks
are stored one after another, and their facts are merged.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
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
    chunks: Mapping[str, Sequence[NDArray[Any]]] = field(default_factory=dict)
    """Lists of flat arrays of one type. Each is compressed, and can be read without the others."""


class ShardContext(Protocol):
    """A shard's stored inputs, by the role that the plan gave them, in the plan's order."""

    @property
    def memory_bytes(self) -> int:
        """How much of its inputs the shard may hold at once. No result may depend on it."""

    def read(
        self, role: str, table: Table | None = None, columns: Sequence[str] | None = None
    ) -> pa.Table:
        """These inputs' rows. Name the table if they are shards that wrote several."""

    def parts(
        self, role: str, table: Table | None = None, columns: Sequence[str] | None = None
    ) -> Iterator[pa.Table]:
        """The same rows, one input at a time, or one piece of a selection."""

    def batches(
        self, role: str, table: Table | None = None, columns: Sequence[str] | None = None
    ) -> Iterator[pa.Table]:
        """The same rows, about a million at a time at most, however large an input is."""

    def facts(self, role: str) -> list[Facts]:
        """The facts of each input."""

    def arrays(self, role: str, name: str) -> list[NDArray[Any]]:
        """Each input's array of that name, as a read-only map that a host's workers share."""

    def chunks(self, role: str, name: str) -> Sequence[Sequence[NDArray[Any]]]:
        """Each input's chunks of that name. A host fetches an input when one of them is read."""

    def fetch(self, role: str, name: str, inputs: Iterable[int]) -> None:
        """Fetch the chunks of the inputs at these places all at once, sooner than one by one."""

    def shared(self, role: str, name: str, build: Callable[[], NDArray[Any]]) -> NDArray[Any]:
        """An array derived from these inputs alone: built once on each host, then mapped."""

    def pause(self) -> None:
        """Call between slices of long work. It raises if the run was cancelled."""
