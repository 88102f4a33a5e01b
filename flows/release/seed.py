"""From a release to a store that a run can carry on from."""

import shutil
import tarfile
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import IO

import pyarrow as pa

from cgtatlas.base.advance import Advance
from cgtatlas.base.errors import InputError, StoreError
from cgtatlas.flows import format_1
from cgtatlas.flows.opening import for_writing
from cgtatlas.flows.progress import Watcher
from cgtatlas.flows.release.bundle import StudyIndex, read_bundle
from cgtatlas.flows.release.check import file_problems, is_release, versions_in
from cgtatlas.flows.release.compact import cut
from cgtatlas.flows.release.readiness import first_of
from cgtatlas.flows.release.record import RECORD, SUMS, ReleaseRecord, bundle_path
from cgtatlas.store.checksum import Checksum
from cgtatlas.store.content import content_hash
from cgtatlas.store.dataset import commit_table
from cgtatlas.store.location import Location, MissingFileError
from cgtatlas.store.manifest import DamagedFileError, StoredFile, format_of
from cgtatlas.store.parquet import write_parquet
from cgtatlas.store.records import Commit, StudyRecord, current_record
from cgtatlas.store.root import mark

_MALFORMED = (tarfile.TarError, pa.ArrowException, StopIteration, KeyError, TypeError, ValueError)


def _damaged(release: Location, problem: str) -> StoreError:
    return StoreError(f"the release {release.name} is damaged: {problem}; fetch it again")


def _checked_record(release: Location, advance: Advance) -> ReleaseRecord:
    """Only the files that seeding reads need to be there."""
    if not is_release(release):
        versions = versions_in(release)
        advice = f"; name a version, such as {release.describe(versions[-1])}" if versions else ""
        raise InputError(f"there is no release at {release.name}{advice}")
    try:
        record = ReleaseRecord.read(release)
    except MissingFileError:
        raise _damaged(release, f"{RECORD} is missing") from None
    except DamagedFileError as error:
        raise _damaged(release, f"{RECORD} is {error.problem}") from None
    if not release.exists(SUMS):
        raise _damaged(release, f"{SUMS} is missing")
    needed = [*map(bundle_path, record.studies), *(t.path for t in record.tables if t.study)]
    if problems := file_problems(release, {path: record.files[path] for path in needed}, advance):
        raise _damaged(release, first_of(problems))
    return record


def _read_index(
    release: Location, record: ReleaseRecord, release_format: int, study: str
) -> StudyIndex:
    problem = f"{bundle_path(study)} is not what cgtatlas writes"
    try:
        with (
            release.open(bundle_path(study)) as file,
            read_bundle(file, release_format) as (index, _),
        ):
            index.working_files()
            is_described = index.commit.tables.keys() <= {table.name for table in record.tables}
    except _MALFORMED:
        raise _damaged(release, problem) from None
    if not (is_described and index.stays_within(study)):
        raise _damaged(release, problem)
    return index


def _record_for(store: Location, index: StudyIndex) -> StudyRecord:
    """The same study with the same parameters is an earlier seeding, perhaps interrupted."""
    record = current_record(store, index.study, index.commit.tables)
    if record.goal not in (None, index.commit.params):
        raise InputError(f"{store.name} has its own run of {index.study}; seed a new store")
    return replace(record, goal=index.commit.params).releasing((), but=index.commit.labels)


def seed(release: Location, store: Location, watcher: Watcher) -> dict[str, StudyIndex]:
    """Returns what was seeded. As in a run, each goal is written first, and each commit last."""
    if is_release(store) or f"{store.name}/".startswith(f"{release.name}/"):
        raise InputError(f"{store.name} is in a release, which never changes; give another --store")
    advance = watcher.advance
    record = _checked_record(release, advance)
    release_format = format_of(release, RECORD)
    studies = {name: _read_index(release, record, release_format, name) for name in record.studies}
    with for_writing(store, watcher.note):
        mark(store)
        records = {study: _record_for(store, index) for study, index in studies.items()}
        for study_record in records.values():
            study_record.write(store)
        for study, index in studies.items():
            with (
                release.open(bundle_path(study)) as file,
                read_bundle(file, release_format) as (_, contents),
            ):
                _unpack(release, store, index, contents, advance)
            commit = _commit(
                store, record, index, _cut_parts(release, store, record, index, advance)
            )
            records[study].committing(commit, releases_last=False).write(store)
            if release_format == 1:
                format_1.convert_shards(store, study)
    return studies


def _unpack(
    release: Location,
    store: Location,
    index: StudyIndex,
    contents: Iterator[IO[bytes]],
    advance: Advance,
) -> None:
    files = index.working_files()
    for done, file in enumerate(files, 1):
        with store.writing(file.path) as temporary, temporary.open("w+b") as target:
            if content := next(contents, None):
                shutil.copyfileobj(content, target, 2**20)
            target.seek(0)
            if Checksum.of(target) != Checksum(file.bytes, file.sha256):
                raise _damaged(release, f"its copy of {file.path} does not match")
        advance(f"seeding: {index.study}", done, len(files))


def _cut_parts(
    release: Location, store: Location, record: ReleaseRecord, index: StudyIndex, advance: Advance
) -> dict[str, StoredFile]:
    """The parts as written now, by path. Another Arrow may give the same values other bytes."""
    written = {}
    for table in (table for table in record.tables if table.name in index.commit.tables):
        parts = index.commit.parts(table.name)
        with release.open(table.path) as file:
            pieces = cut(table.declaration, file, [part.rows for part in parts])
            for done, (part, rows) in enumerate(zip(parts, pieces, strict=True), 1):
                if content_hash(rows) != part.content:
                    raise _damaged(release, f"{table.path} has other rows than were computed")
                written[part.path] = write_parquet(store, part.path, table.declaration, rows)
                advance(f"seeding: {table.name}", done, len(parts))
    return written


def _commit(
    store: Location, record: ReleaseRecord, index: StudyIndex, written: Mapping[str, StoredFile]
) -> Commit:
    manifests = {}
    for key, shard in index.commit.manifests.items():
        tables = {name: written.get(file.path, file) for name, file in shard.tables.items()}
        manifests[key] = replace(shard, tables=tables)
        manifests[key].write(store)
    commit = replace(index.commit, manifests=manifests)
    for table in (table for table in record.tables if table.name in commit.tables):
        commit_table(store, table.declaration, commit.parts(table.name), index.study, commit.params)
    return commit
