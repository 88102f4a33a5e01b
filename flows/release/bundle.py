"""All that a run needs to carry a study on, apart from its public tables, as one archive.

The archive starts with the study's commit, which has its shards' manifests. Their working tables
and arrays follow, each under its path in a store.
"""

from __future__ import annotations

import io
import json
import re
import tarfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

import pyarrow as pa

from cgtatlas.flows import format_1
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import KEY_DIGITS, ShardManifest, StoredFile
from cgtatlas.store.records import Commit, StudyRecord

_INDEX = "index.json"
_CHUNK_BYTES = 2**20


@dataclass(frozen=True)
class StudyIndex:
    study: str
    commit: Commit

    @classmethod
    def of(cls, store: Location, study: str) -> StudyIndex:
        commit = StudyRecord.read(store, study).commit
        assert commit is not None
        manifests = {key: ShardManifest.read(store, study, key) for key in commit.labels}
        return cls(study, replace(commit, manifests=manifests))

    def working_files(self) -> list[StoredFile]:
        public = {part.path for table in self.commit.tables for part in self.commit.parts(table)}
        files = (file for shard in self.commit.manifests.values() for file in shard.files)
        return sorted((f for f in files if f.path not in public), key=lambda file: file.path)

    def stays_within(self, study: str) -> bool:
        """Whether every name in it is one that a store gives to that study's files."""
        ours = re.compile(rf"shards/{study}/[0-9a-f]{{{KEY_DIGITS}}}\.\w[\w.+-]*")
        return self.study == study and all(
            ours.fullmatch(path)
            for shard in self.commit.manifests.values()
            for path in (shard.path, *(file.path for file in shard.files))
        )


def _add(archive: tarfile.TarFile, name: str, size: int, content: IO[bytes]) -> None:
    member = tarfile.TarInfo(name)
    member.size = size
    archive.addfile(member, content)


def write_bundle(
    store: Location, index: StudyIndex, target: Path, advance: Callable[[int, int], None]
) -> None:
    encoded = json.dumps(index, default=vars, sort_keys=True).encode()
    files = index.working_files()
    with (
        pa.CompressedOutputStream(str(target), "zstd") as stream,
        tarfile.open(fileobj=stream, mode="w|", bufsize=_CHUNK_BYTES) as archive,
    ):
        archive.copybufsize = _CHUNK_BYTES  # type: ignore[attr-defined]
        _add(archive, _INDEX, len(encoded), io.BytesIO(encoded))
        for done, file in enumerate(files, 1):
            with store.open(file.path) as content:
                _add(archive, file.path, file.bytes, content)
            advance(done, len(files))


@contextmanager
def read_bundle(
    source: IO[bytes], release_format: int
) -> Iterator[tuple[StudyIndex, Iterator[IO[bytes]]]]:
    """The index, and the content of each of its working files in turn."""
    stream = pa.CompressedInputStream(source, "zstd")
    with tarfile.open(fileobj=stream, mode="r|") as archive:
        # Nothing is ever extracted under a name that the archive gives.
        members = filter(None, (archive.extractfile(m) for m in archive if m.isfile()))
        fields = json.load(next(members))
        if release_format == 1:
            index = StudyIndex(*format_1.bundled_commit(fields))
        else:
            index = StudyIndex(fields["study"], Commit.of(fields["commit"]))
        yield index, members
