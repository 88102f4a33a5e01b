"""Rows of another study's table, as a plan hands them to a shard."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from cgtatlas.base.digest import digest_of
from cgtatlas.store.bounds import matching_parts, part_bounds
from cgtatlas.store.filters import Bounds, Condition, Filters, conditions_of
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import KEY_DIGITS, StoredFile, TableManifest


@dataclass(frozen=True)
class Selection:
    """A shard that has it as an input is keyed by the content of its parts, and of no others."""

    table: str
    files: tuple[StoredFile, ...] = field(repr=False)
    conditions: tuple[Condition, ...] = ()
    bounds: Mapping[str, Bounds] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, location: Location, table: TableManifest) -> Selection:
        filled = tuple(part for part in table.parts if part.rows)
        return cls(table.name, filled, bounds=part_bounds(location, filled, table.bounds))

    def where(self, filters: Filters | None = None, **values: Any) -> Selection:
        """Those of its rows that match, as in `where(genus=10)` or `where("genus<=10")`."""
        more = conditions_of(filters) + conditions_of(values)
        files = matching_parts(self.files, self.bounds, more)
        return replace(self, files=files, conditions=self.conditions + more)

    def parts(self) -> list[Selection]:
        """One for each stored part, to spread a large table over many shards."""
        return [replace(self, files=(file,)) for file in self.files]

    def span(self, column: str) -> range:
        """From the least to the greatest value that its parts have in a column of integers."""
        ends = [end for f in self.files for end in self.bounds.get(f.sha256, {}).get(column, ())]
        if self.files and {type(end) for end in ends} != {int}:
            raise ValueError(f"{self.table} has no integers in a column {column!r}")
        return range(min(ends), max(ends) + 1) if ends else range(0)

    @property
    def rows(self) -> int:
        """How many its parts have, matching or not. It serves as a shard's cost."""
        return sum(file.rows for file in self.files)

    @cached_property
    def digest(self) -> str:
        conditions = [[c.column, c.operator, repr(c.values)] for c in self.conditions]
        return digest_of([self.table, conditions, [f.content for f in self.files]])[:KEY_DIGITS]
