"""What a release says of itself, for `verify` and `seed`."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cgtatlas.schemas.table import Column, Table
from cgtatlas.store.checksum import Checksum
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import DamagedFileError, read_record
from cgtatlas.store.root import RELEASE_MARKER

RECORD = RELEASE_MARKER
SUMS = "SHA256SUMS"
"""Written last: a release is complete once it has this file."""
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
    table = fields["declaration"]
    columns = tuple(Column(**c | {"choices": tuple(c["choices"])}) for c in table["columns"])
    declaration = Table(**table | {"columns": columns, "key": tuple(table["key"])})
    return ReleasedTable(declaration, fields["study"], fields["rows"], fields["content"])


@dataclass(frozen=True)
class ReleaseRecord:
    version: str
    studies: Sequence[str]
    tables: Sequence[ReleasedTable]
    files: Mapping[str, Checksum]
    """All but this record and the sums."""

    @classmethod
    def read(cls, location: Location) -> ReleaseRecord:
        fields = read_record(location, RECORD)
        try:
            tables = [_released_table(table) for table in fields["tables"]]
            files = {path: Checksum(**file) for path, file in fields["files"].items()}
            record = cls(fields["version"], fields["studies"], tables, files)
            if record._is_sound():
                return record
        except (KeyError, TypeError, AttributeError):
            pass
        raise DamagedFileError(location.describe(RECORD), "no record of a release")

    def _is_sound(self) -> bool:
        """Whether its names are safe to use as paths, since a release may come from anyone."""
        names = [*self.studies, *(table.name for table in self.tables)]
        needed = {*map(bundle_path, self.studies), *(table.path for table in self.tables)}
        return (
            all(name.isidentifier() for name in names)
            and all(map(_PLAIN_PATH.fullmatch, self.files))
            and needed <= self.files.keys()
        )
