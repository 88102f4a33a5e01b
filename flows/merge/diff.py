"""How the tables of two stores or releases differ."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import islice

import pyarrow as pa

from cgtatlas.base.advance import Advance
from cgtatlas.flows.release.bundle import Bundle
from cgtatlas.flows.study import Row
from cgtatlas.schemas.catalog import declared_tables
from cgtatlas.store.compare import differences, past_common_start
from cgtatlas.store.location import Location
from cgtatlas.store.release import Release
from cgtatlas.store.release_record import bundle_path
from cgtatlas.store.rows import Counting, Rows
from cgtatlas.store.tables import table_declarations, table_manifest, table_names


@dataclass
class TableDiff:
    added: int = 0
    removed: int = 0
    changed: int = 0
    key: Sequence[str] = ()
    """The columns by which rows were matched."""
    columns_added: Sequence[str] = ()
    columns_removed: Sequence[str] = ()
    first_added: list[Row] = field(default_factory=list)
    first_removed: list[Row] = field(default_factory=list)
    first_changed: list[dict[str, Row]] = field(default_factory=list)
    """Each has the row as `old` and as `new`."""

    @property
    def is_empty(self) -> bool:
        has_other_rows = self.added or self.removed or self.changed
        return not (has_other_rows or self.columns_added or self.columns_removed)


class _Side:
    def __init__(self, location: Location) -> None:
        self.location = location
        self.names = table_names(location)
        self._bundle = cache(Bundle)

    def content(self, name: str) -> str | None:
        if name not in self.names:
            return None
        if isinstance(self.location, Release):
            return self.location.tables[name].content
        return table_manifest(self.location, name).content

    def rows(self, name: str) -> Rows:
        if name not in self.names:
            return Rows(self.location, [])
        location, manifest = self.location, table_manifest(self.location, name)
        # Only its bundle says where a released table's parts begin, and it may not be fetched.
        if isinstance(location, Release) and location.is_there(bundle_path(manifest.study or "")):
            commit = self._bundle(location, manifest.study).index.commit
            if name in commit.tables:
                return Rows.within(location, manifest.parts[0], commit.parts(name))
        return Rows(location, manifest.parts)

    def key(self, name: str) -> Sequence[str]:
        if isinstance(self.location, Release):
            table = self.location.tables.get(name)
            return table.declaration.key if table else ()
        declared = table_declarations(self.location, [name] if name in self.names else []).get(name)
        return declared.key if declared else ()


def diff(old: Location, new: Location, shown: int, advance: Advance) -> dict[str, TableDiff]:
    """For each table that differs, with at most `shown` rows of each kind."""
    before, after, tables = _Side(old), _Side(new), {}
    for name in sorted({*before.names, *after.names}):
        if before.content(name) != after.content(name):
            declared = declared_tables().get(name)
            key = declared.key if declared else after.key(name) or before.key(name)
            found = _table_diff(name, before.rows(name), after.rows(name), key, shown, advance)
            if not found.is_empty:
                tables[name] = found
    return tables


def _table_diff(
    name: str, old: Rows, new: Rows, key: Sequence[str], shown: int, advance: Advance
) -> TableDiff:
    old, new = old.beyond(new), new.beyond(old)
    found, shared = TableDiff(key=key), []
    if old.count and new.count:
        shared = [column for column in new.columns if column in old.columns]
        found.columns_added = [column for column in new.columns if column not in shared]
        found.columns_removed = [column for column in old.columns if column not in shared]
    if not shared:
        # No row can match, so the manifests give the counts.
        found.removed, found.first_removed = old.count, _first_of(old, shown)
        found.added, found.first_added = new.count, _first_of(new, shown)
        return found
    found.key = key if key and set(key) <= set(shared) else shared
    count = Counting(advance, f"comparing: {name}", old.count + new.count)
    was, now = ((rows.select(shared) for rows in count(side.pieces())) for side in (old, new))
    for some in differences(*past_common_start(was, now), found.key):
        found.added += some.added.num_rows
        found.removed += some.removed.num_rows
        found.changed += some.after.num_rows
        found.first_added += _first(some.added, shown - len(found.first_added))
        found.first_removed += _first(some.removed, shown - len(found.first_removed))
        pairs = (
            _first(rows, shown - len(found.first_changed)) for rows in (some.before, some.after)
        )
        found.first_changed += [
            dict(zip(("old", "new"), pair, strict=True)) for pair in zip(*pairs, strict=True)
        ]
    return found


def _first(rows: pa.Table, count: int) -> list[Row]:
    first: list[Row] = rows.slice(0, count).to_pylist()
    return first


def _first_of(rows: Rows, count: int) -> list[Row]:
    return list(islice((row for piece in rows.pieces() for row in _first(piece, count)), count))
