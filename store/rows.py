"""A table's rows by its parts, so that two tables are read only where their hashes differ."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, compress

import pyarrow as pa

from cgtatlas.base.advance import Advance
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import StoredFile
from cgtatlas.store.part import Part


@dataclass(frozen=True)
class Rows:
    """Those of some parts of a table, in order."""

    location: Location
    parts: Sequence[StoredFile]
    whole: StoredFile | None = None
    """In a release, the one file that holds the rows of all the table's parts in turn."""
    starts: Sequence[int] = ()
    """Where each part begins in that file."""

    @classmethod
    def within(cls, location: Location, whole: StoredFile, parts: Sequence[StoredFile]) -> Rows:
        starts = [0, *accumulate(part.rows for part in parts)]
        return cls(location, parts, whole, starts[:-1])

    @cached_property
    def _first_file(self) -> Part:
        return Part(self.location, self.whole or self.parts[0])

    @property
    def schema(self) -> pa.Schema:
        return self._first_file.schema

    @property
    def columns(self) -> list[str]:
        return list(self.schema.names)

    @property
    def count(self) -> int:
        return sum(part.rows for part in self.parts)

    def only(self, is_kept: Callable[[StoredFile], bool]) -> Rows:
        kept = [is_kept(part) and part.rows > 0 for part in self.parts]
        parts, starts = list(compress(self.parts, kept)), list(compress(self.starts, kept))
        return replace(self, parts=parts, starts=starts)

    def beyond(self, other: Rows) -> Rows:
        """Without the parts whose values the other has too."""
        left = Counter(part.content for part in other.parts)

        def is_unmatched(part: StoredFile) -> bool:
            left[part.content] -= 1
            return left[part.content] < 0

        return self.only(is_unmatched)

    def pieces(self) -> Iterator[pa.Table]:
        """No piece is empty, or has rows of two parts."""
        if self.whole and self.parts:
            both = zip(self.starts, self.parts, strict=True)
            yield from self._first_file.spans(range(at, at + part.rows) for at, part in both)
            return
        for place, file in enumerate(self.parts):
            part = Part(self.location, file) if place else self._first_file
            if part.schema != self._first_file.schema:
                raise self.location.damaged(file.path, "unlike its table's other parts")
            yield from part.batches()

    def each_part(self) -> Iterator[tuple[StoredFile, pa.Table]]:
        pieces = self.pieces()
        for part in self.parts:
            held, rows, size = [], 0, 0
            while rows < part.rows:
                held.append(next(pieces))
                rows, size = rows + held[-1].num_rows, size + held[-1].nbytes
                self._first_file.check_size(size)
            yield part, pa.concat_tables(held)


@dataclass
class Counting:
    """Shows the progress of reading so many rows, from any number of tables."""

    advance: Advance
    stage: str
    total: int
    done: int = 0

    def __call__(self, pieces: Iterable[pa.Table]) -> Iterator[pa.Table]:
        for piece in pieces:
            if piece.num_rows:
                self.done += piece.num_rows
                self.advance(self.stage, self.done, self.total)
            yield piece
