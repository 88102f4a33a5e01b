"""`tables/NAME` as a plain Parquet dataset that holds the current table and nothing else."""

from __future__ import annotations

import re
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from cgtatlas.schemas.table import Table
from cgtatlas.store.bounds import part_bounds
from cgtatlas.store.filters import Bounds
from cgtatlas.store.folder import scratch_path
from cgtatlas.store.location import DamagedFileError, Location, MissingFileError
from cgtatlas.store.manifest import KEY_DIGITS, StoredFile, TableManifest, encode_record, table_path

if TYPE_CHECKING:
    import pyarrow as pa

_PART = re.compile(rf"tables/\w+/part-\d{{6,}}-[0-9a-f]{{{KEY_DIGITS}}}\.parquet")


def is_part(path: str) -> bool:
    """Whether the path has the name of a table's part. Any other file is the user's."""
    return _PART.fullmatch(path) is not None


def as_parts(name: str, sources: Sequence[StoredFile]) -> tuple[StoredFile, ...]:
    return tuple(
        replace(file, path=f"tables/{name}/part-{i:06}-{file.sha256[:KEY_DIGITS]}.parquet")
        for i, file in enumerate(sources)
    )


def is_current(location: Location, name: str, sources: Sequence[StoredFile]) -> bool:
    """Whether the dataset is these files and no others. With no sources, it must be empty."""
    try:
        manifest = TableManifest.read(location, name)
    except (MissingFileError, DamagedFileError):
        return False
    if manifest.parts != as_parts(name, sources) and (sources or manifest.rows):
        return False
    found = {path: size for path, size in location.list(f"tables/{name}").items() if is_part(path)}
    return found == {part.path: part.bytes for part in manifest.parts}


def _bounds(
    location: Location, name: str, sources: Sequence[StoredFile], found: Container[str]
) -> dict[str, Bounds]:
    """Footers are read for new parts, and for any that a repair has removed as damaged."""
    known = {}
    with suppress(MissingFileError, DamagedFileError):
        old = TableManifest.read(location, name)
        kept = {part.sha256 for part in old.parts if part.path in found}
        kept &= {file.sha256 for file in sources}
        known = {sha256: bounds for sha256, bounds in old.bounds.items() if sha256 in kept}
    return part_bounds(location, sources, known)


def commit_table(
    location: Location,
    table: Table,
    sources: Sequence[StoredFile],
    study: str | None,
    params: Mapping[str, Any],
) -> TableManifest:
    """Make the dataset a copy of these files. On a disk, copies are hard links."""
    if not sources:
        # Readers need one file to learn the columns from.
        return write_table(location, table, table.arrow_schema().empty_table(), study, params)
    folder, manifest_path = f"tables/{table.name}", table_path(table.name)
    found = location.list(folder)
    bounds = _bounds(location, table.name, sources, found)
    manifest = TableManifest(table.name, study, params, as_parts(table.name, sources), bounds)
    copies = {part.path: source for part, source in zip(manifest.parts, sources, strict=True)}
    encoded = encode_record(vars(manifest))
    if all(map(is_part, found)):
        by_name = {path.removeprefix(f"{folder}/"): file.path for path, file in copies.items()}
        if location.swap_folder(folder, by_name, (manifest_path, encoded)):
            return manifest
    # Old parts go first, so that an interruption leaves no duplicates, and no manifest.
    location.remove(manifest_path)
    for path in found.keys() - copies.keys():
        if is_part(path):
            location.remove(path)
    lacking = [path for path, source in copies.items() if found.get(path) != source.bytes]
    location.for_each(lambda path: location.copy(copies[path].path, path), lacking)
    location.write(manifest_path, encoded)
    return manifest


def remove_table(location: Location, name: str) -> None:
    location.remove(table_path(name))
    for path in filter(is_part, location.list(f"tables/{name}")):
        location.remove(path)


def write_table(
    location: Location,
    table: Table,
    rows: pa.Table,
    study: str | None = None,
    params: Mapping[str, Any] | None = None,
) -> TableManifest:
    """Store a small table that no shard writes, such as the claims."""
    from cgtatlas.store.parquet import write_parquet

    file = write_parquet(location, scratch_path(), table, rows)
    try:
        return commit_table(location, table, [file], study, params or {})
    finally:
        location.remove(file.path)
