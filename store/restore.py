"""Making lost shards again from the tables' parts, which are copies of their files."""

from collections.abc import Mapping
from dataclasses import replace

from cgtatlas.schemas.table import Table
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import StoredFile
from cgtatlas.store.records import StudyRecord
from cgtatlas.store.shards import StoredShards


def restore_shards(location: Location, record: StudyRecord, declared: Mapping[str, Table]) -> int:
    """Returns how many were restored. One that has lost a working file cannot be."""
    commit = record.commit
    if commit is None:
        return 0
    declared = {**declared, **commit.declarations}
    stored = StoredShards(location, record.study)
    lost = commit.manifests.keys() - stored.manifests(commit.manifests).keys()
    copies, restored = commit.copies(), 0
    for manifest in (commit.manifests[key] for key in sorted(lost)):
        gone = {file for file in manifest.files if stored.sizes.get(file.path) != file.bytes}
        # A file of no rows is no part of its table, but the declaration is enough to write it.
        empty = {
            name: file
            for name, file in manifest.tables.items()
            if file in gone and not file.rows and name in declared
        }
        gone -= {*empty.values()}
        if gone <= copies.keys() and all(copies[file].is_in(location) for file in gone):
            for file in gone:
                location.copy(copies[file].path, file.path)
            rewritten = {
                name: _write_empty(location, f, declared[name]) for name, f in empty.items()
            }
            replace(manifest, tables={**manifest.tables, **rewritten}).write(location)
            restored += 1
    return restored


def _write_empty(location: Location, file: StoredFile, table: Table) -> StoredFile:
    from cgtatlas.store.parquet import write_parquet

    return write_parquet(location, file.path, table, table.arrow_schema().empty_table())
