"""Stores and releases that are wrong, under checksums that are right."""

import io
import json
import shutil
import tarfile
from dataclasses import replace

import pyarrow as pa

from cgtatlas.schemas.catalog import declared_tables
from cgtatlas.store.address import open_location
from cgtatlas.store.checksum import Checksum
from cgtatlas.store.dataset import commit_table
from cgtatlas.store.manifest import read_record, write_record
from cgtatlas.store.parquet import write_parquet
from cgtatlas.store.part import Part
from cgtatlas.store.records import StudyRecord
from cgtatlas.store.release_record import RECORD
from cgtatlas.store.shards import StoredShards


def miscomputed(store, target, study, name, change, *, only_unpublished=False):
    """A copy of the store, as a faulty machine would have made it. `change` takes a row."""
    location, table = open_location(shutil.copytree(store, target)), declared_tables()[name]
    record, shards = StudyRecord.read(location, study), StoredShards(location, study).manifests()
    for key, shard in shards.items():
        if name in shard.tables and not (only_unpublished and key in record.commit.tables[name]):
            rows = Part(location, shard.tables[name]).read().to_pylist()
            rows = table.from_rows(filter(None, map(change, rows)))
            file = write_parquet(location, shard.tables[name].path, table, rows)
            shards[key] = replace(shard, tables={**shard.tables, name: file})
            shards[key].write(location)
    commit = replace(record.commit, manifests={key: shards[key] for key in record.commit.labels})
    keys = [key for key in commit.tables[name] if shards[key].tables[name].rows]
    commit = replace(commit, tables={**commit.tables, name: keys})
    commit_table(location, table, commit.parts(name), study, commit.params)
    replace(record, commit=commit).write(location)
    return target


def where(**wanted):
    """`where(genus=3)(lost=9)` is a change to that one row."""
    return lambda **new: lambda row: row | new if wanted.items() <= row.items() else row


def edit_record(place, path, edit):
    location = open_location(place)
    record = read_record(location, path)
    edit(record)
    write_record(location, path, record)


def vouch_for(release, path):
    """Make the release's record agree with a file that was changed."""
    checksum = Checksum.of_bytes((release / path).read_bytes())
    edit_record(release, RECORD, lambda record: record["files"].update({path: checksum}))


class Zeros(io.RawIOBase):
    def read(self, size):
        return bytes(size)


def repack(release, study, edit):
    """`edit` changes the index, and the list of members, each a `TarInfo` and its content."""
    path = f"seed/{study}.tar.zst"
    with pa.input_stream(release / path) as stream:
        content = io.BytesIO(stream.read())
    with tarfile.open(fileobj=content) as archive:
        (first, index), *members = ((m, archive.extractfile(m).read()) for m in archive)
    index, members = json.loads(index), [(member, io.BytesIO(data)) for member, data in members]
    encoded = edit(index, members) or json.dumps(index).encode()
    first.size = len(encoded)
    with (
        pa.output_stream(release / path) as stream,
        tarfile.open(fileobj=stream, mode="w|", bufsize=2**20) as archive,
    ):
        archive.copybufsize = 2**20
        for member, data in [(first, io.BytesIO(encoded)), *members]:
            archive.addfile(member, data)
    vouch_for(release, path)
