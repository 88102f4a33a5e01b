"""The JSON records that say what a store holds. Each carries its format and a checksum."""

from __future__ import annotations

import io
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from cgtatlas.base.digest import digest_of
from cgtatlas.base.errors import StoreError
from cgtatlas.store.checksum import Checksum
from cgtatlas.store.filters import Bounds
from cgtatlas.store.location import DamagedFileError, Location, MissingFileError

FORMAT = 6
KEY_DIGITS = 24
MANIFESTS = "manifests"
MAX_RECORD_BYTES = 2**30
SHA256 = re.compile(r"[0-9a-f]{64}")
SUFFIXES = {"tables": "parquet", "arrays": "npy", "chunks": "arrow"}
"""Of each kind of a shard's files."""
SHARD_FILE = re.compile(
    rf"shards/(?P<study>\w+)/(?P<key>[0-9a-f]{{{KEY_DIGITS}}})"
    rf"\.(?:json|[^/]+\.(?:{'|'.join(SUFFIXES.values())}))"
)
MALFORMED = (AttributeError, LookupError, RecursionError, TypeError, ValueError)
"""What code raises when it is given JSON data of the wrong shape."""


class NewerFormatError(StoreError):
    """Written by a later release."""


def as_stored(fields: Mapping[str, Any]) -> dict[str, Any]:
    """As they come back from JSON, so that they compare equal to what is read from a store."""
    stored: dict[str, Any] = json.loads(json.dumps(fields, default=vars))
    return stored


def encode_record(record: Mapping[str, Any]) -> bytes:
    body = as_stored({"format": FORMAT, **record})
    return json.dumps({**body, "checksum": digest_of(body)}, sort_keys=True).encode() + b"\n"


def write_record(location: Location, path: str, record: Mapping[str, Any]) -> None:
    location.write(path, encode_record(record))


def read_record(location: Location, path: str) -> dict[str, Any]:
    """Raises `MissingFileError`, `DamagedFileError` or `NewerFormatError`."""
    record = _checked_record(location, path)
    del record["format"]
    return record


@contextmanager
def well_formed(
    location: Location, path: str, errors: tuple[type[Exception], ...] = MALFORMED
) -> Iterator[None]:
    """For a block that takes a file apart. Anyone can give a wrong file a right checksum."""
    try:
        yield
    except errors:
        raise location.damaged(path, "not what cgtatlas writes") from None


def format_of(location: Location, path: str) -> int:
    return int(_checked_record(location, path)["format"])


def _checked_record(location: Location, path: str) -> dict[str, Any]:
    place = location.describe(path)
    try:
        with location.open(path) as file:
            if file.seek(0, io.SEEK_END) > MAX_RECORD_BYTES:
                raise ValueError
            file.seek(0)
            record: dict[str, Any] = json.loads(file.read())
        is_newer = record["format"] > FORMAT
    except MALFORMED:
        raise DamagedFileError(place, "truncated, or no manifest") from None
    checksum = record.pop("checksum", None)
    # A flipped bit in the number makes no newer format.
    if is_newer and all(checksum != digest_of(record | {"format": n + 1}) for n in range(FORMAT)):
        raise NewerFormatError(
            f"{place} has store format {record['format']}, and this cgtatlas reads up to format"
            f" {FORMAT}; upgrade cgtatlas"
        )
    if checksum != digest_of(record):
        raise DamagedFileError(place, "altered: its checksum does not match")
    return record


@dataclass(frozen=True)
class StoredFile:
    path: str
    bytes: int
    sha256: str
    rows: int
    content: str
    """A hash of the values alone, which no version of a Parquet writer changes."""

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> StoredFile:
        """From a record. Its hash names a file in a cache, so that too must be what it seems."""
        file = cls(**fields)
        is_counted = all(type(count) is int and count >= 0 for count in (file.bytes, file.rows))
        if not (is_counted and SHA256.fullmatch(file.sha256) and SHA256.fullmatch(file.content)):
            raise ValueError("not a stored file")
        return file

    @property
    def checksum(self) -> Checksum:
        return Checksum(self.bytes, self.sha256)

    def check(self, location: Location, found: Checksum) -> None:
        if problem := self.checksum.problem(found):
            raise location.damaged(self.path, problem)

    def problem_in(self, location: Location) -> str | None:
        return location.problem(self.path, self.checksum)

    def is_in(self, location: Location) -> bool:
        return self.problem_in(location) is None


def shard_path(study: str, key: str, suffix: str = "json") -> str:
    return f"shards/{study}/{key}.{suffix}"


def file_path(study: str, key: str, kind: str, name: str) -> str:
    return shard_path(study, key, f"{name}.{SUFFIXES[kind]}")


@dataclass(frozen=True)
class ShardManifest:
    study: str
    key: str
    stage: str
    name: str
    compute: str
    code: str
    params: Mapping[str, Any]
    inputs: Mapping[str, str]
    """A digest of the inputs' keys, by role."""
    tables: Mapping[str, StoredFile]
    arrays: Mapping[str, StoredFile]
    facts: Mapping[str, Any]
    cpu_seconds: float
    peak_bytes: int
    """The worker's largest resident size while it ran, shared maps included."""
    chunks: Mapping[str, StoredFile] = field(default_factory=dict)

    @property
    def path(self) -> str:
        return shard_path(self.study, self.key)

    @property
    def files(self) -> list[StoredFile]:
        return [*self.tables.values(), *self.arrays.values(), *self.chunks.values()]

    @property
    def stored_bytes(self) -> int:
        return sum(file.bytes for file in self.files)

    def write(self, location: Location) -> None:
        write_record(location, self.path, vars(self))

    @classmethod
    def read(cls, location: Location, study: str, key: str) -> ShardManifest:
        path = shard_path(study, key)
        record = read_record(location, path)
        if (record.get("study"), record.get("key")) != (study, key):
            raise location.damaged(path, "another shard's manifest")
        with well_formed(location, path):
            return cls.of(record)

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> ShardManifest:
        """Every path is checked to be the one that a store gives to that file."""
        study, key = fields["study"], fields["key"]
        kinds = {
            kind: {name: StoredFile.of(file) for name, file in fields.get(kind, {}).items()}
            for kind in SUFFIXES
        }
        paths = [(shard_path(study, key),) * 2]
        for kind, files in kinds.items():
            paths += [(f.path, file_path(study, key, kind, name)) for name, f in files.items()]
        if not all(path == due and SHARD_FILE.fullmatch(path) for path, due in paths):
            raise ValueError("not the files of a shard")
        return cls(**{**fields, **kinds})


def table_path(name: str) -> str:
    """Of the table's manifest. polars refuses a folder that holds anything but Parquet files."""
    return f"{MANIFESTS}/{name}.json"


def format_2_table_path(name: str) -> str:
    """Where formats 1 and 2 kept it. A store that is only ever read still has it there."""
    return f"tables/{name}/_manifest.json"


@dataclass(frozen=True)
class TableManifest:
    name: str
    study: str | None
    """None for a table that is derived from other tables."""
    params: Mapping[str, Any]
    parts: tuple[StoredFile, ...]
    bounds: Mapping[str, Bounds] = field(default_factory=dict)
    """Of each part, by its SHA-256."""

    @property
    def rows(self) -> int:
        return sum(part.rows for part in self.parts)

    @property
    def stored_bytes(self) -> int:
        return sum(part.bytes for part in self.parts)

    @property
    def content(self) -> str:
        """Changes whenever the rows do."""
        return digest_of([part.content for part in self.parts])

    @classmethod
    def read(cls, location: Location, name: str) -> TableManifest:
        try:
            record = read_record(location, table_path(name))
        except MissingFileError:
            if not location.exists(format_2_table_path(name)):
                raise
            record = read_record(location, format_2_table_path(name))
        if record.get("name") != name:
            raise location.damaged(table_path(name), "another table's manifest")
        with well_formed(location, table_path(name)):
            parts = tuple(map(StoredFile.of, record["parts"]))
            if any(part.path.rpartition("/")[0] != f"tables/{name}" for part in parts):
                raise ValueError("not the parts of a table")
            if record["study"] is not None and not record["study"].isidentifier():
                raise ValueError("not the name of a study")
            ends = (
                pair for bounds in record.get("bounds", {}).values() for pair in bounds.values()
            )
            if not all(type(least) is type(most) in (int, bool, str) for least, most in ends):
                raise ValueError("not the bounds of a part")
            return cls(**{**record, "parts": parts})
