"""Check every byte of a store's tables and shards."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from cgtatlas.base.advance import Advance
from cgtatlas.store.dataset import is_part
from cgtatlas.store.location import DamagedFileError, Location, MissingFileError
from cgtatlas.store.manifest import (
    SHARD_FILE,
    ShardManifest,
    StoredFile,
    TableManifest,
    read_record,
    shard_path,
    table_path,
)
from cgtatlas.store.records import StudyRecord, record_path, recorded_studies
from cgtatlas.store.root import MARKER
from cgtatlas.store.tables import table_names

Record = TypeVar("Record")


@dataclass
class Audit:
    location: Location
    problems: dict[str, str] = field(default_factory=dict)
    """What is wrong, by path."""
    studies: set[str] = field(default_factory=set)
    """The studies that have a problem."""

    def report(self, path: str, problem: str, study: str | None) -> None:
        self.problems[path] = problem
        if study:
            self.studies.add(study)

    def load(self, path: str, study: str | None, read: Callable[[], Record]) -> Record | None:
        try:
            return read()
        except MissingFileError:
            self.report(path, "missing", study)
        except DamagedFileError as error:
            self.report(path, error.problem, study)
        return None

    def check(self, file: StoredFile, study: str | None) -> None:
        if problem := file.problem_in(self.location):
            self.report(file.path, problem, study)


def _shard_files(audit: Audit, record: StudyRecord) -> Iterator[StoredFile]:
    for key in record.commit.labels if record.commit else ():
        manifest = audit.load(
            shard_path(record.study, key),
            record.study,
            partial(ShardManifest.read, audit.location, record.study, key),
        )
        yield from manifest.files if manifest else ()


def _uncommitted_files(audit: Audit, records: Iterable[StudyRecord]) -> Iterator[StoredFile]:
    """Of the shards that no table is made from yet. A later run would build on them.

    One that lacks a file is only unfinished, so removing what is damaged is all its repair.
    """
    committed = {shard_path(r.study, key) for r in records if r.commit for key in r.commit.labels}
    found = audit.location.list("shards")
    for match in filter(None, map(SHARD_FILE.fullmatch, sorted(found.keys() - committed))):
        if match[0] == shard_path(match["study"], match["key"]):
            read = partial(ShardManifest.read, audit.location, match["study"], match["key"])
            if manifest := audit.load(match[0], None, read):
                yield from (file for file in manifest.files if file.path in found)


def _table_manifests(audit: Audit, records: Iterable[StudyRecord]) -> Iterator[TableManifest]:
    location = audit.location
    owners = {table: r.study for r in records if r.commit for table in r.commit.tables}
    for name in sorted({*owners, *table_names(location)}):
        read = partial(TableManifest.read, location, name)
        if manifest := audit.load(table_path(name), owners.get(name), read):
            listed = {part.path for part in manifest.parts}
            for path in location.list(f"tables/{name}").keys() - listed:
                if is_part(path):
                    audit.report(path, "no part of its table", manifest.study)
            yield manifest


def audit_store(location: Location, advance: Advance = lambda stage, done, total: None) -> Audit:
    audit = Audit(location)
    audit.load(MARKER, None, partial(read_record, location, MARKER))

    def load_record(study: str) -> StudyRecord | None:
        return audit.load(record_path(study), study, partial(StudyRecord.read, location, study))

    records = {study: load_record(study) for study in recorded_studies(location)}
    whole = [record for record in records.values() if record]
    files: list[tuple[StoredFile, str | None]] = [
        (file, record.study) for record in whole for file in _shard_files(audit, record)
    ]
    files += [(file, None) for file in _uncommitted_files(audit, whole)]
    for manifest in _table_manifests(audit, whole):
        if manifest.study and manifest.study not in records:
            records[manifest.study] = load_record(manifest.study)
        files += [(part, manifest.study) for part in manifest.parts]
    for done, (file, study) in enumerate(files, 1):
        audit.check(file, study)
        advance("verify", done, len(files))
    return audit


def store_problems(
    location: Location, advance: Advance = lambda stage, done, total: None
) -> dict[str, str]:
    return audit_store(location, advance).problems
