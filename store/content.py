"""A hash of a table's values that does not depend on chunks, row groups or encodings."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from cgtatlas.base.digest import digest_of


class ContentHash:
    """Of rows that arrive in several tables."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names, self.rows = list(names), 0
        self._streams: dict[str, Any] = defaultdict(hashlib.sha256)

    def add(self, rows: pa.Table) -> None:
        for name, column in zip(self._names, rows.columns, strict=True):
            valid = f"{name}/valid"
            if column.null_count and valid not in self._streams:
                self._streams[valid].update(b"\1" * self.rows)
            for chunk in column.chunks:
                _feed(self._streams, name, chunk, has_nulls=valid in self._streams)
        self.rows += rows.num_rows

    def hexdigest(self) -> str:
        digests = {name: stream.hexdigest() for name, stream in self._streams.items()}
        return digest_of([self._names, self.rows, digests])


def content_hash(rows: pa.Table) -> str:
    content = ContentHash(rows.column_names)
    content.add(rows)
    return content.hexdigest()


def _feed(streams: dict[str, Any], name: str, values: pa.Array, *, has_nulls: bool) -> None:
    if has_nulls:
        _feed(streams, f"{name}/valid", values.is_valid(), has_nulls=False)
        values = values.drop_null()
    if len(values) == 0:
        return
    if pa.types.is_list(values.type):
        _feed(streams, f"{name}/lengths", pc.list_value_length(values), has_nulls=False)
        _feed(streams, f"{name}/items", values.flatten(), has_nulls=True)
    elif pa.types.is_string(values.type) or pa.types.is_binary(values.type):
        _feed(streams, f"{name}/lengths", pc.binary_length(values), has_nulls=False)
        offsets = memoryview(values.buffers()[1]).cast("B")
        start, end = (
            offsets[4 * place : 4 * place + 4].cast("i")[0]
            for place in (values.offset, values.offset + len(values))
        )
        streams[name].update(values.buffers()[2][start:end] if end > start else b"")
    elif pa.types.is_boolean(values.type):
        _feed(streams, name, values.cast(pa.uint8()), has_nulls=False)
    else:
        width = values.type.bit_width // 8
        streams[name].update(values.buffers()[1].slice(values.offset * width, len(values) * width))


def lists_as_text(values: pa.Array) -> pa.Array:
    """Arrow cannot compare lists, so each becomes one text."""
    return pc.binary_join(values.cast(pa.list_(pa.string())), "\0")
