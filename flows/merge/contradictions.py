"""Results of a store and of a source that cannot both be right."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from cgtatlas.base.advance import Advance
from cgtatlas.base.errors import AtlasError
from cgtatlas.base.temporary import temporary_folder
from cgtatlas.flows.format_5 import EARLIER, declaration_of, upgraded
from cgtatlas.flows.merge.row_text import row_text, rows_apart
from cgtatlas.flows.merge.union import Union
from cgtatlas.flows.study import Agreement, Row
from cgtatlas.schemas.catalog import declared_tables
from cgtatlas.schemas.table import Table
from cgtatlas.store.compare import differences
from cgtatlas.store.content import ContentHash
from cgtatlas.store.folder import Folder
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import ShardManifest, StoredFile, well_formed
from cgtatlas.store.rows import Counting, Rows
from cgtatlas.store.tables import table_manifest

_ROWS_AT_ONCE = 1024


@dataclass(frozen=True)
class _Contradiction:
    subject: str
    ours: str
    theirs: str


def refuse_contradictions(store: Location, union: Union, advance: Advance) -> None:
    holding = union.holding
    with well_formed(holding.source, holding.path), temporary_folder("seed") as folder:
        scratch = Folder(Path(folder))
        found = next(_in_equal_shards(store, union, scratch), None) or next(
            _in_tables(store, union, scratch, advance), None
        )
    if found:
        raise AtlasError(
            f"two results contradict each other in {found.subject}, so nothing was changed\n"
            f"  {store.name}: {found.ours}\n"
            f"  {holding.source.name}: {found.theirs}\n"
            f"Add --skip {union.record.study} to take the other studies."
        )


def _fetched(union: Union, files: Sequence[StoredFile], scratch: Location) -> dict[str, StoredFile]:
    """The copies, by path. Each call unpacks a release's whole bundle."""
    copies = union.holding.copy(files, scratch, lambda *_: None) if files else ()
    return {copy.path: copy for copy in copies}


def _in_equal_shards(store: Location, union: Union, scratch: Location) -> Iterator[_Contradiction]:
    """A shard is a pure function, so equal keys must have equal values."""
    pairs = [(union.own[k], shard) for k, shard in union.holding.shards.items() if k in union.own]
    unlike = [theirs.tables[name] for ours, theirs in pairs for name in _unlike(ours, theirs)]
    copies = _fetched(union, unlike, scratch)
    for ours, theirs in pairs:
        own, other = _contents(ours, theirs), _contents(theirs, ours)
        for name in _unlike(ours, theirs):
            rows = Rows(store, [ours.tables[name]])
            their_rows = Rows(scratch, [copies[theirs.tables[name].path]])
            if name in EARLIER:
                own[name], other[name] = (_upgraded_content(name, r) for r in (rows, their_rows))
            if own[name] != other[name]:
                yield from _first_difference(
                    name, union.holding.declaration(name), rows, their_rows
                )
        if names := [name for name in own | other if own.get(name) != other.get(name)]:
            name = min(names)
            hashes = (f"the hash {side[name]}" if name in side else "none" for side in (own, other))
            yield _Contradiction(f"{name!r} of {ours.study}, {ours.stage}: {ours.name}", *hashes)


def _unlike(ours: ShardManifest, theirs: ShardManifest) -> list[str]:
    """The tables that both have, with different hashes."""
    shared = (name for name in ours.tables if name in theirs.tables)
    return [name for name in shared if ours.tables[name].content != theirs.tables[name].content]


def _upgraded_content(name: str, rows: Rows) -> str:
    table = declared_tables()[name]
    content = ContentHash([column.name for column in table.columns])
    for piece in rows.pieces():
        content.add(upgraded(table, piece))
    return content.hexdigest()


def _contents(shard: ShardManifest, other: ShardManifest) -> dict[str, str]:
    """Not its chunks, which a migration may have cut otherwise, or the array that they replace."""
    arrays = {name: file for name, file in shard.arrays.items() if name in other.arrays}
    return {name: file.content for name, file in {**shard.tables, **arrays}.items()}


def _first_difference(
    name: str, table: Table | None, ours: Rows, theirs: Rows
) -> Iterator[_Contradiction]:
    columns = ours.columns
    if columns != theirs.columns or not (ours.count and theirs.count):
        return
    key = table.key if table and table.key else columns
    for found in differences(ours.pieces(), theirs.pieces(), key):
        if found.before.num_rows:
            was, now = (side.slice(0, 1).to_pylist()[0] for side in (found.before, found.after))
            yield _Contradiction(name, *rows_apart(was, now, key))
        own, other = (
            row_text(side.slice(0, 1).to_pylist()[0]) if side.num_rows else "no such row"
            for side in (found.removed, found.added)
        )
        if own != other:
            yield _Contradiction(name, own, other)


def _in_tables(
    store: Location, union: Union, scratch: Location, advance: Advance
) -> Iterator[_Contradiction]:
    """Other shards may still speak of the same game: a longer sequence, or another batch."""
    study, holding, own_commit = union.study, union.holding, union.stored.commit
    if study is None or own_commit is None or not union.own_rows_count:
        return
    commit = holding.record.commit
    listed = commit.tables if commit and union.their_rows_count else {}
    rules = {
        table: rule
        for table in study.tables
        if (rule := study.agreements.get(table, _never))
        and table.key
        and own_commit.tables.get(table.name)
    }
    unlisted = {table: _unlisted(union, table.name, listed.get(table.name, ())) for table in rules}
    copies = _fetched(union, [file for files in unlisted.values() for file in files], scratch)
    for table, rule in rules.items():
        ours = _own_rows(store, union, table.name, own_commit.tables[table.name])
        if listed.get(table.name):
            yield from _disagreeing(table, rule, ours, holding.rows(table.name), advance)
        theirs = Rows(scratch, [copies[file.path] for file in unlisted[table]])
        yield from _disagreeing(table, rule, ours, theirs, advance)


def _unlisted(union: Union, table: str, listed: Sequence[str]) -> list[StoredFile]:
    """The rows of a taken shard may come into our table, though theirs does not show them."""
    keys = set(listed)
    files = (shard.tables.get(table) for key, shard in union.taken.items() if key not in keys)
    return [file for file in files if file and file.rows]


def _own_rows(store: Location, union: Union, table: str, keys: Sequence[str]) -> Rows:
    """From the shards, if they are there: an interrupted commit leaves the table unreadable."""
    if union.own.keys() >= set(keys):
        return Rows(store, [union.own[key].tables[table] for key in keys])
    return Rows(store, table_manifest(store, table).parts)


def _never(one: Row, other: Row) -> bool:
    return False


def _disagreeing(
    table: Table, rule: Agreement, ours: Rows, theirs: Rows, advance: Advance
) -> Iterator[_Contradiction]:
    ours, theirs = ours.beyond(theirs), theirs.beyond(ours)
    if not (ours.count and theirs.count):
        return
    # Other code may have had other columns.
    if any(
        declaration_of(table, r.schema).arrow_schema().names != r.columns for r in (ours, theirs)
    ):
        return
    count = Counting(advance, f"comparing: {table.name}", ours.count + theirs.count)
    old, new = (map(partial(upgraded, table), count(rows.pieces())) for rows in (ours, theirs))
    for found in differences(old, new, table.key):
        for start in range(0, found.before.num_rows, _ROWS_AT_ONCE):
            sides = (rows.slice(start, _ROWS_AT_ONCE) for rows in (found.before, found.after))
            for own, other in zip(*(rows.to_pylist() for rows in sides), strict=True):
                if not rule(own, other):
                    yield _Contradiction(table.name, *rows_apart(own, other, table.key))
