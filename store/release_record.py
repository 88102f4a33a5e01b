"""What a release says of itself, for those who read it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from cgtatlas.schemas.table import Table
from cgtatlas.store.blocks import block_count
from cgtatlas.store.checksum import Checksum
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import SHA256, read_record, well_formed

RECORD = "cgtatlas-release.json"
SUMS = "SHA256SUMS"
"""Written last: a release is complete once it has this file."""
_OPTIONAL = ("blocks", "unpacked", "credit", "parents")
_PLAIN_PATH = re.compile(r"(\w[\w.+-]*/)*\.?\w[\w.+-]*")


@dataclass(frozen=True)
class ReleasedTable:
    declaration: Table
    """As published, so that a later cgtatlas can still cut the table into its parts."""
    study: str | None
    rows: int
    content: str

    @property
    def name(self) -> str:
        return self.declaration.name

    @property
    def path(self) -> str:
        return f"tables/{self.name}/{self.name}.parquet"

    @property
    def csv_path(self) -> str:
        return f"csv/{self.name}.csv"


def bundle_path(study: str) -> str:
    return f"seed/{study}.tar.zst"


def sums_text(files: Mapping[str, Checksum]) -> bytes:
    return "".join(f"{files[path].sha256}  {path}\n" for path in sorted(files)).encode()


def _released_table(fields: dict[str, Any]) -> ReleasedTable:
    declaration = Table.of(fields["declaration"])
    return ReleasedTable(declaration, fields["study"], fields["rows"], fields["content"])


@dataclass(frozen=True)
class ReleaseRecord:
    version: str
    studies: Sequence[str]
    tables: Sequence[ReleasedTable]
    files: Mapping[str, Checksum]
    """All but this record and the sums."""
    blocks: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The hash of each block, for the files that have several. The first releases had none."""
    unpacked: Mapping[str, int] = field(default_factory=dict)
    """A bound on the bytes that each table's file takes in memory. Likewise."""
    credit: Mapping[str, Any] | None = None
    """Its title, creators, licence and address. The first releases had them in other files only."""
    parents: Sequence[Mapping[str, Any]] = ()
    """The releases that it came from, directly or not."""

    @classmethod
    def read(cls, location: Location) -> ReleaseRecord:
        fields = read_record(location, RECORD)
        with well_formed(location, RECORD):
            record = cls(
                fields["version"],
                fields["studies"],
                [_released_table(table) for table in fields["tables"]],
                {path: Checksum(**file) for path, file in fields["files"].items()},
                **{key: fields[key] for key in _OPTIONAL if key in fields},
            )
            if not record._is_sound():
                raise ValueError
            return record

    def _is_sound(self) -> bool:
        """Whether its names are safe to use as paths, since a release may come from anyone."""
        names = [*self.studies, *(table.name for table in self.tables)]
        needed = {*map(bundle_path, self.studies), *(table.path for table in self.tables)}
        return (
            self.version.isprintable()
            and all(name.isidentifier() for name in names)
            and all(map(_PLAIN_PATH.fullmatch, self.files))
            and all(f.bytes >= 0 and SHA256.fullmatch(f.sha256) for f in self.files.values())
            and all(len(b) == block_count(self.files[p].bytes) for p, b in self.blocks.items())
            and all(table.rows >= 0 and SHA256.fullmatch(table.content) for table in self.tables)
            and all(table.study in (None, *self.studies) for table in self.tables)
            and all(isinstance(name, str) for t in self.tables for name in t.declaration.key)
            and all(size >= 0 for size in self.unpacked.values())
            and needed <= self.files.keys()
        )
