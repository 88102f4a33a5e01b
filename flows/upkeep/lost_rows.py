"""The stored lost positions of one genus, picked by place and looked up in bounded memory."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cgtatlas.base.advance import Advance
from cgtatlas.schemas.sylver.census import LOST
from cgtatlas.store.bounds import bounds_in, matching_parts, part_bounds
from cgtatlas.store.filters import Bounds, Condition, may_match
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import StoredFile, well_formed
from cgtatlas.store.part import Part
from cgtatlas.store.tables import table_manifest

Key = tuple[int, int]
"""`gaps_to_64` and `gaps_from_65`."""


class _Block(NamedTuple):
    """A part, or one of its row groups."""

    file: StoredFile
    groups: Sequence[int] | None
    bounds: Bounds
    rows: int
    """How many of them have the genus."""


def _keys(rows: pa.Table) -> Iterator[Key]:
    return zip(*(rows[name].to_pylist() for name in LOST.key), strict=True)


class LostRows:
    def __init__(self, location: Location, genus: int) -> None:
        self._location, self._genus = location, genus
        self._opened: tuple[StoredFile, Part] | None = None
        self._blocks = list(self._find_blocks())
        self.count = sum(block.rows for block in self._blocks)

    def _part(self, file: StoredFile) -> Part:
        """A release has all its row groups in one file, which is opened once."""
        if self._opened is None or self._opened[0] != file:
            part = Part(self._location, file)
            if not part.schema.equals(LOST.arrow_schema()):
                raise self._location.damaged(file.path, "not what cgtatlas writes")
            self._opened = file, part
        return self._opened[1]

    def _find_blocks(self) -> Iterator[_Block]:
        table, genus = table_manifest(self._location, LOST.name), self._genus
        of_genus = [Condition("genus", "in", (genus,))]

        def is_pure(bounds: Bounds) -> bool:
            return list(bounds.get("genus", ())) == [genus, genus]

        known = part_bounds(self._location, table.parts, table.bounds)
        for file in matching_parts(table.parts, known, of_genus):
            if is_pure(bounds := known.get(file.sha256, {})):
                yield _Block(file, None, bounds, file.rows)
                continue
            part = self._part(file)
            for group, rows in enumerate(part.group_rows):
                with well_formed(self._location, file.path):
                    bounds = bounds_in(part.footer, [group])
                if may_match(of_genus, bounds):
                    if not is_pure(bounds):
                        rows = sum(piece.num_rows for piece in self._pieces(file, [group]))
                    yield _Block(file, [group], bounds, rows)

    def _pieces(self, file: StoredFile, groups: Sequence[int] | None) -> Iterator[pa.Table]:
        for rows in self._part(file).batches(groups):
            yield rows.filter(pc.equal(rows["genus"], self._genus))

    def read(
        self, places: Sequence[int], sought: Collection[Key], advance: Advance
    ) -> tuple[dict[int, Key], set[Key]]:
        """The rows at these places, from 0, and those of the sought keys that have a row.

        A block is read only if it has one of the places, or if its bounds admit one of the keys.
        """
        wanted, lows = sorted(places), sorted({low for low, _ in sought})
        picked: dict[int, Key] = {}
        found: set[Key] = set()
        start = 0
        for done, block in enumerate(self._blocks, 1):
            least, greatest = block.bounds.get(LOST.key[0], (0, 2**63))
            near = pa.array(_within(lows, least, greatest + 1), pa.int64())
            first, start = start, start + block.rows
            if len(near) or _within(wanted, first, start):
                for rows in self._pieces(block.file, block.groups):
                    advance("audit: reading", done - 1, len(self._blocks))
                    here = _within(wanted, first, first + rows.num_rows)
                    chosen = rows.take(np.array(here, np.int64) - first)
                    picked.update(zip(here, _keys(chosen), strict=True))
                    alike = rows.filter(pc.is_in(rows[LOST.key[0]], near))
                    found.update(key for key in _keys(alike) if key in sought)
                    first += rows.num_rows
            advance("audit: reading", done, len(self._blocks))
        return picked, found


def _within(ascending: Sequence[int], start: int, stop: int) -> Sequence[int]:
    return ascending[bisect_left(ascending, start) : bisect_left(ascending, stop)]
