"""What figures and claims may read. Each read is noted, so none can go stale unseen."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from cgtatlas.store.dataset import is_part
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import StoredFile, TableManifest, table_path
from cgtatlas.store.parquet import open_parquet
from cgtatlas.store.tables import BATCH_ROWS, exact_frame, table_manifest

MAX_FRAME_ROWS = 5_000_000
MAX_REMEMBERED_ROWS = 500_000

Where = Mapping[str, Any]
"""By column: one value, a `range` of integers, or a list of values."""


class TooShallowError(Exception):
    """The store does not go far enough for this figure or claim."""


def require(condition: object, need: str) -> None:
    """Give up on a figure or claim, saying what it needs: "the census to genus 16"."""
    if not condition:
        raise TooShallowError(f"needs {need}")


class Tables:
    def __init__(self, location: Location) -> None:
        self._location = location
        self._manifests: dict[str, TableManifest | None] = {}
        self._frames: dict[str, pd.DataFrame] = {}
        self.reads: dict[str, str | None] = {}
        """The content hash of each table asked for, or None if the store lacks it."""
        self.opened: set[str] = set()

    def has(self, name: str) -> bool:
        if name not in self._manifests:
            files = self._location.list(f"tables/{name}")
            is_there = table_path(name) in files or any(map(is_part, files))
            self._manifests[name] = table_manifest(self._location, name) if is_there else None
        manifest = self._manifests[name]
        self.reads[name] = manifest.content if manifest else None
        return manifest is not None

    def rows(self, name: str) -> int:
        return self._manifest(name).rows

    def frame(
        self, name: str, columns: Sequence[str] | None = None, where: Where | None = None
    ) -> pd.DataFrame:
        """The rows that match, in the table's order. Integers with gaps stay exact."""
        self._manifest(name)
        key = repr((name, columns, where))
        if key in self._frames:
            return self._frames[key].copy()
        pieces, count = [], 0
        for piece in self.batches(name, columns, where):
            pieces.append(piece)
            count += piece.num_rows
            require(count <= MAX_FRAME_ROWS, f"at most {MAX_FRAME_ROWS:,} rows of {name}")
        frame = exact_frame(pa.concat_tables(pieces))
        if count <= MAX_REMEMBERED_ROWS:
            self._frames[key] = frame.copy()
        return frame

    def batches(
        self, name: str, columns: Sequence[str] | None = None, where: Where | None = None
    ) -> Iterator[pa.Table]:
        """The rows that match, in pieces of bounded size. The first piece is empty."""
        where = where or {}
        for index, part in enumerate(self._manifest(name).parts):
            if index and not self._may_match(part, where):
                continue
            file = open_parquet(self._location, part)
            self.opened.add(part.path)
            kept = list(columns or file.schema_arrow.names)
            if index == 0:
                yield file.schema_arrow.empty_table().select(kept)
            read = list(dict.fromkeys([*kept, *where]))
            groups = _row_groups(file.metadata, where)
            for batch in file.iter_batches(BATCH_ROWS, groups, read, use_threads=False):
                rows = pa.Table.from_batches([batch])
                for column, wanted in where.items():
                    rows = rows.filter(_matches(rows[column], wanted))
                yield rows.select(kept)

    def _manifest(self, name: str) -> TableManifest:
        require(self.has(name), f"the table {name}")
        manifest = self._manifests[name]
        assert manifest is not None
        return manifest

    def _may_match(self, part: StoredFile, where: Where) -> bool:
        """Judged by the footer alone. If that is unreadable, the full read names the damage."""
        if where:
            with suppress(pa.ArrowException, OSError), self._location.open(part.path) as file:
                return bool(_row_groups(pq.read_metadata(file), where))
        return True


def _listed(wanted: Any) -> list[Any]:
    return list(wanted) if isinstance(wanted, list | tuple) else [wanted]


def _overlaps(wanted: Any, least: Any, greatest: Any) -> bool:
    if isinstance(wanted, range):
        return bool(wanted.start <= greatest and least < wanted.stop)
    return any(least <= value <= greatest for value in _listed(wanted))


def _row_groups(metadata: pq.FileMetaData, where: Where) -> list[int]:
    def may_match(group: pq.RowGroupMetaData) -> bool:
        for column in map(group.column, range(group.num_columns)):
            bounds, name = column.statistics, column.path_in_schema
            is_bounded = name in where and bounds is not None and bounds.has_min_max
            if is_bounded and not _overlaps(where[name], bounds.min, bounds.max):
                return False
        return bool(group.num_rows)

    return [i for i in range(metadata.num_row_groups) if may_match(metadata.row_group(i))]


def _matches(values: pa.ChunkedArray, wanted: Any) -> pa.ChunkedArray:
    if isinstance(wanted, range):
        return pc.and_(pc.greater_equal(values, wanted.start), pc.less(values, wanted.stop))
    # Left untyped, a value too large for the column matches nothing, and is no error.
    listed = _listed(wanted)
    return pc.is_in(values, pa.array(listed, None if listed else values.type))
