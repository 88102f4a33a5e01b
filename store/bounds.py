"""The least and greatest value in each column of a part, by which a reader passes over it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from cgtatlas.store.filters import Bounds, Condition, may_match
from cgtatlas.store.location import Location, MissingFileError
from cgtatlas.store.manifest import StoredFile

if TYPE_CHECKING:
    import pyarrow.parquet as pq

_LONGEST_TEXT = 32


def bounds_in(footer: pq.FileMetaData, groups: Iterable[int]) -> Bounds:
    """Of those row groups together, for the columns of integers, booleans and short texts."""
    chosen, bounds = [footer.row_group(group) for group in groups], {}
    for place, leaf in enumerate(footer.schema):
        found = [group.column(place).statistics for group in chosen]
        if found and not leaf.max_repetition_level and all(s and s.has_min_max for s in found):
            ends = [min(s.min for s in found), max(s.max for s in found)]
            if all(map(_is_kept, ends)):
                bounds[leaf.name] = ends
    return bounds


def _is_kept(value: Any) -> bool:
    return isinstance(value, int) or (isinstance(value, str) and len(value) <= _LONGEST_TEXT)


def _read_bounds(location: Location, files: Sequence[StoredFile]) -> dict[str, Bounds]:
    """By SHA-256, from the footers. An unreadable file is left out, for a reader to name."""
    if not files:
        return {}
    import pyarrow as pa
    import pyarrow.parquet as pq

    def read(file: StoredFile) -> Bounds | None:
        unreadable = (pa.ArrowException, OSError, ValueError, MissingFileError)
        with suppress(*unreadable), location.open(file.path) as content:
            footer = pq.read_metadata(content)
            return bounds_in(footer, range(footer.num_row_groups))
        return None

    found = location.for_each(read, files)
    return {f.sha256: b for f, b in zip(files, found, strict=True) if b is not None}


def part_bounds(
    location: Location, parts: Sequence[StoredFile], known: Mapping[str, Bounds]
) -> dict[str, Bounds]:
    """By SHA-256. Those that no manifest has, as before format 4, are read from the footers."""
    lacking = [part for part in parts if part.sha256 not in known]
    return {**known, **_read_bounds(location, lacking)}


def matching_parts(
    parts: Iterable[StoredFile], bounds: Mapping[str, Bounds], conditions: Sequence[Condition]
) -> tuple[StoredFile, ...]:
    """Those that may hold a row that meets the conditions."""
    return tuple(part for part in parts if may_match(conditions, bounds.get(part.sha256, {})))
