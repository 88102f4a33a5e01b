"""What figures and claims may read. Each read is noted, so none can go stale unseen."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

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
            is_there = any(map(is_part, files)) or self._location.exists(table_path(name))
            self._manifests[name] = table_manifest(self._location, name) if is_there else None
        manifest = self._manifests[name]
        self.reads[name] = manifest.content if manifest else None
        return manifest is not None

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

    def _scan(
        self, name: str, columns: Sequence[str] | None, conditions: Sequence[Condition]
    ) -> Iterator[pa.Table]:
        from cgtatlas.store.scan import scan

        return scan(self._location, self._manifest(name), columns, conditions, self.opened.add)

    def _manifest(self, name: str) -> TableManifest:
        require(self.has(name), f"the table {name}")
        manifest = self._manifests[name]
        assert manifest is not None
        return manifest
