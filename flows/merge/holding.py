"""What a release, or another store, holds of one study, and how that is copied."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

import pyarrow as pa

from cgtatlas.base.advance import Advance
from cgtatlas.flows.format_5 import declaration_of
from cgtatlas.flows.release.bundle import Bundle
from cgtatlas.schemas.catalog import declared_tables
from cgtatlas.schemas.table import Table
from cgtatlas.store.blocks import BLOCK_BYTES
from cgtatlas.store.checksum import Checksum
from cgtatlas.store.dataset import commit_table, remove_table
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import MALFORMED, ShardManifest, StoredFile, well_formed
from cgtatlas.store.parquet import SchemaError, write_parquet
from cgtatlas.store.part import Part
from cgtatlas.store.records import StudyRecord, record_path
from cgtatlas.store.release import Release
from cgtatlas.store.rows import Rows
from cgtatlas.store.tables import table_manifest

Files = Collection[StoredFile]


@dataclass
class Holding:
    """One study in a store."""

    source: Location
    record: StudyRecord
    shards: Mapping[str, ShardManifest]
    """All that are finished, by key."""
    is_outdated: bool = field(default=True, kw_only=True)
    """Until it is found that today's code would make its tables."""

    @property
    def expected(self) -> Mapping[str, Table]:
        """The declarations that its rows must fit."""
        return self._own_declarations or ({} if self.is_outdated else declared_tables())

    @property
    def _own_declarations(self) -> Mapping[str, Table]:
        return self.record.commit.declarations if self.record.commit else {}

    @property
    def path(self) -> str:
        """Of the file that says what the study was asked for."""
        return record_path(self.record.study)

    def rows(self, table: str) -> Rows:
        return Rows(self.source, table_manifest(self.source, table).parts)

    def declaration(self, table: str) -> Table | None:
        return self._own_declarations.get(table) or declared_tables().get(table)

    def check(self, files: Files, advance: Advance) -> None:
        """Raise now for any damage that copying these would meet."""
        for done, file in enumerate(files, 1):
            file.check(self.source, self.source.checksum(file.path))
            advance(f"checking: {self.record.study}", done, len(files))

    def copy(self, files: Files, target: Location, advance: Advance) -> Iterator[StoredFile]:
        """Write each under its own path, and yield it as it is there."""
        for done, file in enumerate(files, 1):
            self._write(file, self._chunks(file), target)
            yield file
            advance(f"seeding: {self.record.study}", done, len(files))

    def _chunks(self, file: StoredFile) -> Iterator[bytes]:
        with self.source.open(file.path) as content:
            for start in range(0, file.bytes, BLOCK_BYTES):
                yield content.read(min(BLOCK_BYTES, file.bytes - start))

    def _write(self, file: StoredFile, chunks: Iterable[bytes], target: Location) -> None:
        """Never a link, through which the source's owner could change the store later."""
        with target.writing(file.path) as temporary, temporary.open("w+b") as copy:
            copy.writelines(chunks)
            copy.seek(0)
            file.check(self.source, Checksum.of(copy))
            _, name, suffix = file.path.rsplit(".", 2)
            if suffix == "parquet":
                part, table = Part(self.source, file, copy), self.expected.get(name)
                part.check_sizes()
                if table and not part.schema.equals(
                    declaration_of(table, part.schema).arrow_schema()
                ):
                    raise self.source.damaged(file.path, f"without the columns of {name}")


@dataclass
class ReleasedHolding(Holding):
    """One study in a release: parts that are cut from its tables, and files in its bundle."""

    source: Release
    bundle: Bundle

    @property
    def path(self) -> str:
        return self.bundle.path

    def rows(self, table: str) -> Rows:
        whole = self.source.file_of(table)
        return Rows.within(self.source, whole, self.bundle.index.commit.parts(table))

    def declaration(self, table: str) -> Table:
        if expected := self.expected.get(table):
            released = self.source.tables.get(table)
            return (
                declaration_of(expected, released.declaration.arrow_schema())
                if released
                else expected
            )
        return self.source.tables[table].declaration

    def _parts_among(self, files: Files) -> dict[str, Rows]:
        """By table, those of its parts that are these files."""
        wanted = set(files).__contains__
        tables = {name: self.rows(name).only(wanted) for name in self.bundle.index.commit.tables}
        return {name: rows for name, rows in tables.items() if rows.parts}

    def check(self, files: Files, advance: Advance) -> None:
        for done, _ in enumerate(self.bundle.unpacked(), 1):
            advance(f"checking: {self.record.study}", done, len(self.bundle.files))
        for name in self._parts_among(files):
            whole = self.source.file_of(name)
            self.source.check(whole.path, partial(advance, f"checking: {name}"))
            Part(self.source, whole)  # Checks its footer.

    def copy(self, files: Files, target: Location, advance: Advance) -> Iterator[StoredFile]:
        wanted, study = set(files), self.record.study
        for done, (file, content) in enumerate(self.bundle.unpacked(), 1):
            if file in wanted:
                self._write(file, content, target)
                yield file
            advance(f"seeding: {study}", done, len(self.bundle.files))
        for name, rows in self._parts_among(files).items():
            for done, (part, cut) in enumerate(rows.each_part(), 1):
                yield self._write_part(name, part, cut, target)
                advance(f"seeding: {name}", done, len(rows.parts))

    def _write_part(
        self, name: str, part: StoredFile, cut: pa.Table, target: Location
    ) -> StoredFile:
        """Another Arrow may give the same values other bytes, so parts are known by content."""
        table, path = self.declaration(name), self.source.tables[name].path
        with well_formed(self.source, path, (*MALFORMED, SchemaError, pa.ArrowException)):
            # The declaration's schema has none of the descriptions that a released file carries.
            rows = pa.Table.from_arrays(cut.columns, schema=table.arrow_schema())
            written = write_parquet(target, part.path, table, rows)
        if written.content != part.content:
            target.remove(part.path)
            raise self.source.damaged(path, "made of other rows than were computed")
        return written


def with_files(shard: ShardManifest, written: Mapping[str, StoredFile]) -> ShardManifest:
    """The manifest of a shard's copy, given by path the files that were written for it."""
    tables = {name: written.get(file.path, file) for name, file in shard.tables.items()}
    return replace(shard, tables=tables)


def adopt(
    store: Location, holding: Holding, record: StudyRecord, shards: Mapping[str, ShardManifest]
) -> None:
    """Make the source's tables the store's as they are, from the store's copies of its shards."""
    theirs = holding.record.commit
    assert theirs is not None
    tables = {
        name: keys for name, keys in theirs.tables.items() if keys or holding.declaration(name)
    }
    commit = replace(theirs, tables=tables, manifests={key: shards[key] for key in theirs.labels})
    for name in (record.commit.tables.keys() - tables.keys()) if record.commit else ():
        remove_table(store, name)
    for name in tables:
        # Only an empty table needs its columns declared.
        table = holding.declaration(name) or Table(name, "", (), ())
        commit_table(store, table, commit.parts(name), record.study, commit.params)
    record.committing(commit, releases_last=False).write(store)
