"""All that a run needs to carry a study on, apart from its public tables, as one archive.

The archive starts with the study's commit, which has its shards' manifests. Their working tables
and arrays follow, each under its path in a store.
"""

from __future__ import annotations

import io
import json
import tarfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

import pyarrow as pa

from cgtatlas.flows import format_1
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import (
    MALFORMED,
    MAX_RECORD_BYTES,
    ShardManifest,
    StoredFile,
    well_formed,
)
from cgtatlas.store.records import Commit, StudyRecord
from cgtatlas.store.release import Release
from cgtatlas.store.release_record import bundle_path

_INDEX = "index.json"
_CHUNK_BYTES = 2**20
_FRAMING_BYTES = 2**19
"""For what tar adds between two files or at the end, and for reading ahead."""
_UNREADABLE = (*MALFORMED, tarfile.TarError, pa.ArrowException)
_INDEX_RATIO = 200
"""Nothing declares the size of the index. Being mostly hashes, it packs far less well than this."""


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


class _ExcessError(Exception):
    """The archive unpacks to more than it declares."""


class _Archive:
    """A tar stream that unpacks no more than is asked of it, whatever its headers say."""

    def __init__(self, packed: IO[bytes]) -> None:
        self._stream = pa.CompressedInputStream(packed, "zstd")
        self._ration = _FRAMING_BYTES
        self._tar = tarfile.open(fileobj=self, mode="r|", bufsize=2**17)  # type: ignore[call-overload]  # noqa: SIM115

    def read(self, size: int) -> bytes:
        try:
            content: bytes = self._stream.read(size)
        except OSError:
            raise tarfile.CompressionError from None
        self._ration -= len(content)
        if self._ration < 0:
            raise _ExcessError
        return content

    def next_file(self, name: str, most_bytes: int) -> IO[bytes]:
        member = self._tar.next()
        if member.size > most_bytes:
            raise _ExcessError
        if member.name != name or member.type != tarfile.REGTYPE:
            raise ValueError
        self._ration = member.size + _FRAMING_BYTES
        content: IO[bytes] = self._tar.extractfile(member)
        return content

    def check_end(self) -> None:
        if self._tar.next() is not None:
            raise _ExcessError
        while self.read(tarfile.RECORDSIZE):
            pass


class Bundle:
    """One study's archive in a release. Nothing is ever extracted under a name that it gives."""

    def __init__(self, release: Release, study: str) -> None:
        self._release, self._study, self.path = release, study, bundle_path(study)
        with self._naming_damage():
            fields = json.load(self._opened()[1])
            if release.format == 1:
                self.index = StudyIndex(*format_1.bundled_commit(fields))
            else:
                self.index = StudyIndex(fields["study"], Commit.of(fields["commit"]))
            self.files = self.index.working_files()
            if not self._fits_its_release():
                raise ValueError

    def _fits_its_release(self) -> bool:
        commit, tables = self.index.commit, self._release.tables
        return (
            self.index.study == self._study
            and commit.labels.keys() == commit.manifests.keys()
            and all((s.study, s.key) == (self._study, k) for k, s in commit.manifests.items())
            and all(
                (tables[name].study, tables[name].rows)
                == (self._study, sum(part.rows for part in commit.parts(name)))
                for name in commit.tables
            )
        )

    def unpacked(self) -> Iterator[tuple[StoredFile, Iterator[bytes]]]:
        """Each working file in turn, with its content, which is no longer than it declares."""
        with self._naming_damage():
            archive, _ = self._opened()
            for file in self.files:
                yield file, self._chunks(archive.next_file(file.path, file.bytes))
            archive.check_end()

    def _opened(self) -> tuple[_Archive, IO[bytes]]:
        """The archive, and its index."""
        packed_bytes = self._release.record.files[self.path].bytes
        archive = _Archive(self._release.open(self.path))
        most = min(_CHUNK_BYTES + _INDEX_RATIO * packed_bytes, MAX_RECORD_BYTES)
        return archive, archive.next_file(_INDEX, most)

    def _chunks(self, content: IO[bytes]) -> Iterator[bytes]:
        with self._naming_damage():
            while chunk := content.read(_CHUNK_BYTES):
                yield chunk

    @contextmanager
    def _naming_damage(self) -> Iterator[None]:
        try:
            with well_formed(self._release, self.path, _UNREADABLE):
                yield
        except _ExcessError:
            raise self._release.damaged(self.path, "packed from more than it declares") from None
