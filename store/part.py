"""Reading one Parquet file, which may come from anyone, in pieces of bounded size."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from cgtatlas.base.units import size_text
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import StoredFile, well_formed

BATCH_ROWS = 2**16
MAX_UNPACKED_BYTES = 2**32
"""Of a row group or a part. The largest that a study writes, of an octal sequence, has half."""
_UNREADABLE = (pa.ArrowException, OSError)


class Part:
    """A file whose hash is checked, and which unpacks to the rows that its manifest declares."""

    def __init__(
        self, location: Location, file: StoredFile, content: BinaryIO | None = None
    ) -> None:
        """`content` is a copy that has been checked already."""
        self._location, self._file = location, file
        self._stream = content or location.checked(file.path, file.checksum)
        with well_formed(location, file.path, _UNREADABLE):
            plain = pq.ParquetFile(self._stream)
            self.footer: pq.FileMetaData = plain.metadata
            self.schema: pa.Schema = plain.schema_arrow
            groups = map(self.footer.row_group, range(self.footer.num_row_groups))
            self.group_rows: list[int] = [group.num_rows for group in groups]
        has_own_names = 0 < len(self.schema) == len(set(self.schema.names))
        if not (has_own_names and all(map(_is_declarable, self.schema.types))):
            raise location.damaged(file.path, "not what cgtatlas writes")
        if sum(self.group_rows) != file.rows:
            found = f"{sum(self.group_rows):,} rows long, and declares {file.rows:,}"
            raise location.damaged(file.path, found)

    def batches(
        self, groups: Iterable[int] | None = None, columns: Sequence[str] | None = None
    ) -> Iterator[pa.Table]:
        fields = self.schema if columns is None else map(self.schema.field, columns)
        schema = pa.schema(fields, self.schema.metadata)
        leaves = enumerate(self.footer.schema)
        # One long text, repeated, is tiny as a dictionary. So its size is known before it grows.
        texts = [place for place, leaf in leaves if leaf.physical_type == "BYTE_ARRAY"]
        with well_formed(self._location, self._file.path, _UNREADABLE):
            # Arrow would read ahead in a thread, which aborts a process that ends just then.
            file = pq.ParquetFile(
                self._stream, metadata=self.footer, read_dictionary=texts, pre_buffer=False
            )
            # Asked for many row groups at once, Arrow would keep those that it has read.
            for group in range(len(self.group_rows)) if groups is None else groups:
                self.check_size(unpacked_bytes(self.footer, [group]))
                left = self.group_rows[group]
                for batch in file.iter_batches(BATCH_ROWS, [group], columns, use_threads=False):
                    left -= batch.num_rows
                    if left < 0:
                        raise self._location.damaged(self._file.path, "longer than it declares")
                    self.check_size(sum(map(_text_bytes, batch.columns)))
                    yield pa.Table.from_batches([batch.cast(schema)])

    def spans(self, spans: Iterable[range]) -> Iterator[pa.Table]:
        """The rows at these places, which ascend. No piece is empty, or crosses two spans."""
        wanted = deque(span for span in spans if span)
        for group, (first, stop) in enumerate(pairwise([0, *accumulate(self.group_rows)])):
            if not wanted or stop <= wanted[0].start:
                continue
            for rows in self.batches([group]):
                end = first + rows.num_rows
                while wanted and wanted[0].start < end:
                    span = wanted.popleft()
                    yield rows.slice(span.start - first, len(span))
                    if span.stop > end:
                        wanted.appendleft(range(end, span.stop))
                if not wanted or stop <= wanted[0].start:
                    break
                first = end
        if wanted:
            raise self._location.damaged(self._file.path, "shorter than it declares")

    def read(self, columns: Sequence[str] | None = None) -> pa.Table:
        nothing = self.schema.empty_table().select(columns or self.schema.names)
        return pa.concat_tables([nothing, *self.batches(columns=columns)])

    def check_sizes(self) -> None:
        self.check_size(unpacked_bytes(self.footer))

    def check_size(self, size: int) -> None:
        """For some of its rows, which may be about to be unpacked."""
        location, path = self._location, self._file.path
        if size > location.declared_unpacked_bytes(path):
            raise location.damaged(path, "packed from more than it declares")
        if size > MAX_UNPACKED_BYTES:
            limit = size_text(MAX_UNPACKED_BYTES)
            raise location.damaged(path, f"packed from a piece of over {limit}")


def unpacked_bytes(footer: pq.FileMetaData, groups: Iterable[int] | None = None) -> int:
    """Of those row groups, or all. Runs of one value take no room even before compression."""
    size = 0
    for group in map(footer.row_group, range(footer.num_row_groups) if groups is None else groups):
        for place, leaf in enumerate(footer.schema):
            column = group.column(place)
            width = 8 if leaf.physical_type in ("INT64", "DOUBLE") else max(4, leaf.length)
            size += max(column.total_uncompressed_size, column.num_values * width)
    return size


def _is_declarable(kind: pa.DataType) -> bool:
    if pa.types.is_list(kind):
        return _is_declarable(kind.value_type)
    return not (kind.num_fields or isinstance(kind, pa.BaseExtensionType | pa.DictionaryType))


def _text_bytes(values: pa.Array) -> int:
    if pa.types.is_list(values.type):
        return _text_bytes(values.flatten())
    if not pa.types.is_dictionary(values.type):
        return 0
    return int(pc.sum(pc.binary_length(values.dictionary).take(values.indices)).as_py() or 0)


def row_groups(content: bytes, columns: Sequence[str] | None = None) -> Iterator[pa.Table]:
    """Of a file whose hash the caller has checked. One of no rows gives an empty table."""
    file = pq.ParquetFile(pa.BufferReader(content), pre_buffer=False)
    for groups in [[group] for group in range(file.num_row_groups)] or [[]]:
        yield file.read_row_groups(groups, columns, use_threads=False)
