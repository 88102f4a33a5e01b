"""What figures and claims may read. Each read is noted, so none can go stale unseen."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from cgtatlas.figures.ranges import LIMITS
from cgtatlas.schemas.catalog import declared_tables
from cgtatlas.store.dataset import is_part
from cgtatlas.store.filters import Condition, Filters, conditions_of
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import TableManifest, table_path
from cgtatlas.store.tables import exact_frame, table_manifest

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

MAX_FRAME_ROWS = 5_000_000
MAX_REMEMBERED_ROWS = 500_000


class TooShallowError(Exception):
    """The store does not go far enough for this figure or claim."""


def require(condition: object, need: str) -> None:
    """Give up on a figure or claim, saying what it needs: "the census to genus 16"."""
    if not condition:
        raise TooShallowError(f"needs {need}")


class Tables:
    def __init__(self, location: Location, limits: Mapping[str, int] | None = None) -> None:
        self._location = location
        self._manifests: dict[str, TableManifest | None] = {}
        self._frames: dict[str, pd.DataFrame] = {}
        self.reads: dict[str, str | None] = {}
        """The content hash of each table asked for, or None if the store lacks it."""
        self.opened: set[str] = set()
        self.asked: dict[str, None] = {}
        """The tables whose rows were asked for, in order, since this was last cleared."""
        self.limits = limits or {}
        self.ranges: set[str] = set()
        """The limits that would change what has been read so far."""

    def has(self, name: str) -> bool:
        if name not in self._manifests:
            files = self._location.list(f"tables/{name}")
            is_there = any(map(is_part, files)) or self._location.exists(table_path(name))
            self._manifests[name] = table_manifest(self._location, name) if is_there else None
        manifest = self._manifests[name]
        self.reads[name] = manifest.content if manifest else None
        return manifest is not None

    def limit(self, name: str) -> int | None:
        """For a figure that applies one of `LIMITS` itself."""
        self.ranges.add(name)
        return self.limits.get(name)

    def meanings(self) -> dict[str, str]:
        """Of the columns of the tables that were read. The first table has the last word."""
        read = filter(None, map(declared_tables().get, reversed(self.asked)))
        return {column.name: column.description for table in read for column in table.columns}

    def rows(self, name: str) -> int:
        return self._manifest(name).rows

    def frame(
        self, name: str, columns: Sequence[str] | None = None, where: Filters | None = None
    ) -> pd.DataFrame:
        """The rows that match, in the table's order. Integers with gaps stay exact."""
        import pyarrow as pa

        self._manifest(name)
        conditions = conditions_of(where)
        key = repr((name, columns, conditions))
        if key in self._frames:
            return self._frames[key].copy()
        pieces, count = [], 0
        for piece in self._scan(name, columns, conditions):
            pieces.append(piece)
            count += piece.num_rows
            require(count <= MAX_FRAME_ROWS, f"at most {MAX_FRAME_ROWS:,} rows of {name}")
        frame = exact_frame(pa.concat_tables(pieces))
        if count <= MAX_REMEMBERED_ROWS:
            self._frames[key] = frame.copy()
        return frame

    def batches(
        self, name: str, columns: Sequence[str] | None = None, where: Filters | None = None
    ) -> Iterator[pa.Table]:
        """The rows that match, in pieces of bounded size. The first piece is empty."""
        return self._scan(name, columns, conditions_of(where))

    def pieces(
        self, name: str, columns: Sequence[str] | None = None, where: Filters | None = None
    ) -> Iterator[pd.DataFrame]:
        """The same as frames. Nothing is read until the first is wanted."""
        yield from map(exact_frame, self.batches(name, columns, where))

    def _scan(
        self, name: str, columns: Sequence[str] | None, conditions: Sequence[Condition]
    ) -> Iterator[pa.Table]:
        from cgtatlas.store.scan import scan

        read = partial(scan, self._location, self._manifest(name), on_open=self.opened.add)

        def has_rows(*tests: Condition) -> bool:
            return any(piece.num_rows for piece in read([tests[0].column], tests))

        cuts = self._cuts(name)
        for cut in cuts:
            reaches = Condition(cut.column, ">=", cut.values)
            require(has_rows(reaches), f"the table {name} to {cut.column} {cut.values[0]:,}")
        require(not cuts or has_rows(*cuts), "a wider range")
        return read(columns, [*conditions, *cuts])

    def _cuts(self, name: str) -> list[Condition]:
        declared = declared_tables().get(name)
        columns = {column.name for column in declared.columns} if declared else set()
        return [
            Condition(limit.column, limit.comparison, (value,))
            for key, limit in LIMITS.items()
            if limit.column in columns and (value := self.limit(key)) is not None
        ]

    def _manifest(self, name: str) -> TableManifest:
        self.asked[name] = None
        require(self.has(name), f"the table {name}")
        manifest = self._manifests[name]
        assert manifest is not None
        return manifest
