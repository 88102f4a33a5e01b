"""The migration of the octal survey from formats 1 to 5. Its shards keep their keys and values.

There, `octal_sequences` had cells of 16 bits, and `octal_survey` had no published periods. A
read-only store and a release stay as they are, so those declarations are still met.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from cgtatlas.base.advance import Advance
from cgtatlas.flows.progress import Watcher
from cgtatlas.octal.code import Code
from cgtatlas.octal.published import published
from cgtatlas.schemas.catalog import declared_tables
from cgtatlas.schemas.octal import SEQUENCES, SURVEY
from cgtatlas.schemas.table import Table
from cgtatlas.store.dataset import commit_table
from cgtatlas.store.location import DamagedFileError, Location, MissingFileError
from cgtatlas.store.manifest import MALFORMED, ShardManifest, StoredFile, well_formed
from cgtatlas.store.records import current_record
from cgtatlas.store.restore import restore_shards
from cgtatlas.store.shards import StoredShards

if TYPE_CHECKING:
    import pyarrow as pa

_STUDY = "octal"
_STEP_IDS = (
    "22a47a94632b3149b225b41cbbc4b4fb1f95e0b0c09ac3edd9f5079656779503",
    "fb47c7688e00b76ecbb5770ac9cb5ff09984f01a7fe83fa67fa0352911466510",
    "437ae8f5717a39838c15507b92084b7b2ea142a3761073423c56c2cd9d775567",
)
"""Of `octal.segment`, `.describe` and `.gather`. What other code stored is left as it is."""

_NARROW_VALUES = replace(SEQUENCES.columns[-1], type="list<int16>")
EARLIER = {
    SEQUENCES.name: replace(SEQUENCES, columns=(*SEQUENCES.columns[:-1], _NARROW_VALUES)),
    SURVEY.name: replace(
        SURVEY, columns=tuple(c for c in SURVEY.columns if not c.name.startswith("published_"))
    ),
}


def declaration_of(table: Table, schema: pa.Schema) -> Table:
    """Today's declaration, or the earlier one if a file with this schema was made by that."""
    earlier = EARLIER.get(table.name)
    return earlier if earlier and schema.equals(earlier.arrow_schema()) else table


def upgraded(table: Table, rows: pa.Table) -> pa.Table:
    """Rows of the earlier declaration as today's. Any others stay as they are."""
    if declaration_of(table, rows.schema) is table:
        return rows
    if table.name == SURVEY.name:
        return table.from_rows(row | published(Code.of(row["code"])) for row in rows.to_pylist())
    return rows.cast(table.arrow_schema())


def upgrade(location: Location, watcher: Watcher) -> None:
    """It can be repeated after an interruption."""
    record = current_record(location, _STUDY, ())
    last = record.commit
    # An interrupted conversion is finished before a shard could be taken for lost.
    _convert_all(location, StoredShards(location, _STUDY).keys(), {}, watcher.advance)
    if last is None:
        return
    restore_shards(location, record, declared_tables())
    _convert_all(location, last.labels, last.copies())
    shards = StoredShards(location, _STUDY).manifests(last.labels)
    # With a shard lost, the tables stay as they are until a run has computed it again.
    if shards.keys() == last.labels.keys() and shards != last.manifests:
        last = replace(last, manifests=shards)
        for table in (t for t in (SEQUENCES, SURVEY) if t.name in last.tables):
            if all(part.is_in(location) for part in last.parts(table.name)):
                commit_table(location, table, last.parts(table.name), _STUDY, last.params)
        replace(record, commit=last).write(location)


def upgrade_strays(location: Location) -> None:
    """Convert the shards that were copied in by hand, which no record lists."""
    if keys := StoredShards(location, _STUDY).keys():
        record = current_record(location, _STUDY, ())
        listed = {*record.released, *(record.commit.labels if record.commit else ())}
        _convert_all(location, keys - listed, {})


def _convert_all(
    location: Location,
    keys: Iterable[str],
    copies: Mapping[StoredFile, StoredFile],
    advance: Advance = lambda *_: None,
) -> None:
    keys = sorted(keys)
    for done, key in enumerate(keys, 1):
        # A shard that is not whole is computed again.
        with suppress(MissingFileError, DamagedFileError):
            shard = ShardManifest.read(location, _STUDY, key)
            for file in shard.tables.values():
                if file in copies and not file.is_in(location) and copies[file].is_in(location):
                    location.copy(copies[file].path, file.path)
            if (new := converted(location, shard)) != shard:
                new.write(location)
        advance("converting the octal survey", done, len(keys))


def converted(location: Location, shard: ShardManifest) -> ShardManifest:
    """Rewrite a shard's tables of the earlier declarations. Returns the manifest to write."""
    if shard.study != _STUDY or shard.code not in _STEP_IDS:
        return shard
    tables = {
        table.name: _converted_file(location, table, shard.tables[table.name])
        for table in (SEQUENCES, SURVEY)
        if table.name in shard.tables
    }
    return replace(shard, tables={**shard.tables, **tables})


def _converted_file(location: Location, table: Table, file: StoredFile) -> StoredFile:
    import pyarrow as pa

    from cgtatlas.store.content import content_hash
    from cgtatlas.store.parquet import write_parquet
    from cgtatlas.store.part import Part

    found, earlier = location.checksum(file.path), EARLIER[table.name].arrow_schema()
    part = Part(location, replace(file, **vars(found)))
    if found == file.checksum and not part.schema.equals(earlier):
        return file
    # The file may be the new one already, under the old manifest. Its values tell it from damage.
    with well_formed(location, file.path, (*MALFORMED, pa.ArrowException)):
        rows = part.read(earlier.names).cast(earlier)
        if content_hash(rows) != file.content:
            raise ValueError("other rows than were computed")
        return write_parquet(location, file.path, table, upgraded(table, rows))
