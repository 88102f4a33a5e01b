"""The rows in which two versions of a table differ, found in bounded memory."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import reduce
from itertools import chain, islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cgtatlas.base.temporary import temporary_folder

HELD_BYTES = 16 * 2**20
"""Of one side's rows. Matching them takes several times as much."""
_BUCKETS = 64
_MAX_SPLITS = 4
"""Enough for any table. Only rows that all have one key could be left too large."""

Pieces = Iterator[pa.Table]


@dataclass(frozen=True)
class Difference:
    """Some of the rows that differ. Row `i` of `before` has the key of row `i` of `after`."""

    added: pa.Table
    removed: pa.Table
    before: pa.Table
    after: pa.Table


def past_common_start(old: Pieces, new: Pieces) -> tuple[Pieces, Pieces]:
    """A table that has only grown, or been cut into other parts, then needs no matching by key."""
    was, now = next(old), next(new)
    while size := min(was.num_rows, now.num_rows):
        if not was.slice(0, size).equals(now.slice(0, size)):
            break
        was, now = (
            rows.slice(size) if rows.num_rows > size else next(rest, rows.slice(size))
            for rows, rest in ((was, old), (now, new))
        )
    return chain([was], old), chain([now], new)


def differences(old: Pieces, new: Pieces, key: Sequence[str]) -> Iterator[Difference]:
    """Each side has a piece at least, with the same columns. Only `new` may repeat a key."""
    for old_rows, new_rows in _aligned(old, new, key):
        if not (old_rows.num_rows and new_rows.num_rows):
            yield Difference(new_rows, old_rows, old_rows.slice(0, 0), new_rows.slice(0, 0))
            continue
        places = pc.index_in(_row_texts(new_rows, key), _row_texts(old_rows, key))
        before, after = old_rows.take(places.drop_null()), new_rows.filter(places.is_valid())
        is_removed = np.ones(old_rows.num_rows, bool)
        is_removed[places.drop_null().to_numpy()] = False
        changed = [name for name in after.column_names if not after[name].equals(before[name])]
        has_changed = (
            pc.not_equal(_row_texts(before, changed), _row_texts(after, changed))
            if changed
            else pa.repeat(False, after.num_rows)
        )
        yield Difference(
            new_rows.filter(places.is_null()),
            old_rows.filter(is_removed),
            before.filter(has_changed),
            after.filter(has_changed),
        )


def _aligned(
    old: Pieces, new: Pieces, key: Sequence[str], splits: int = 0
) -> Iterator[tuple[pa.Table, pa.Table]]:
    """Pairs that fit in memory, such that rows with equal keys meet in one pair."""
    (old, old_fits), (new, new_fits) = _in_chunks(old), _in_chunks(new)
    if old_fits and new_fits:
        yield next(old), next(new)
    elif old_fits or splits == _MAX_SPLITS:
        yield from _streamed(pa.concat_tables(old), new, key)
    elif new_fits:
        yield from (pair[::-1] for pair in _streamed(next(new), old, key))
    else:
        # Grace hash join: both sides go to disk, in buckets by a hash of the key.
        with temporary_folder("diff") as folder:
            olds = _spilled(old, key, splits, Path(folder, "old"))
            news = _spilled(new, key, splits, Path(folder, "new"))
            for old_bucket, new_bucket in zip(olds, news, strict=True):
                yield from _aligned(_read_back(old_bucket), _read_back(new_bucket), key, splits + 1)


def _in_chunks(pieces: Pieces) -> tuple[Pieces, bool]:
    """The rows in the largest chunks that may be held, and whether that is one chunk."""

    def chunks() -> Pieces:
        held: list[pa.Table] = []
        size = 0
        for piece in pieces:
            if size > HELD_BYTES:
                yield pa.concat_tables(held)
                held, size = [], 0
            held.append(piece)
            size += piece.nbytes
        yield pa.concat_tables(held)

    rest = chunks()
    start = list(islice(rest, 2))
    return chain(start, rest), len(start) == 1


def _streamed(
    held: pa.Table, chunks: Pieces, key: Sequence[str]
) -> Iterator[tuple[pa.Table, pa.Table]]:
    """The streamed rows that match none pass at once. The others meet the held rows at the end."""
    if not held.num_rows:
        yield from ((held, chunk) for chunk in chunks)
        return
    keys, matching = _row_texts(held, key), []
    for chunk in chunks:
        matches = pc.is_in(_row_texts(chunk, key), keys)
        matching.append(chunk.filter(matches))
        yield held.slice(0, 0), chunk.filter(pc.invert(matches))
    yield held, pa.concat_tables(matching)


def _spilled(chunks: Pieces, key: Sequence[str], splits: int, stem: Path) -> list[Path]:
    from pandas.util import hash_array

    paths = [stem.with_suffix(f".{bucket}") for bucket in range(_BUCKETS)]
    options = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
    with ExitStack() as stack:
        writers: list[pa.RecordBatchStreamWriter] = []
        for chunk in chunks:
            writers = writers or [
                stack.enter_context(pa.ipc.new_stream(str(path), chunk.schema, options=options))
                for path in paths
            ]
            hashes = hash_array(_row_texts(chunk, key).to_numpy(False), categorize=False)
            buckets = hashes // _BUCKETS**splits % _BUCKETS
            for bucket, writer in enumerate(writers):
                writer.write_table(chunk.filter(buckets == bucket).combine_chunks())
    return paths


def _read_back(path: Path) -> Pieces:
    with pa.OSFile(str(path)) as file:
        reader = pa.ipc.open_stream(file)
        yield reader.schema.empty_table()
        yield from (pa.Table.from_batches([batch]) for batch in reader)
    path.unlink()


def _row_texts(rows: pa.Table, columns: Iterable[str]) -> pa.Array:
    """A text for each row, equal just where the values are, whatever their widths."""
    return reduce(_joined, (_texts(rows[name].combine_chunks()) for name in columns))


def _texts(values: pa.Array) -> pa.Array:
    """No such text is the start of another, so they can be joined with nothing between."""
    if pa.types.is_list(values.type):
        offsets = pc.subtract(values.offsets, values.offsets[0]).cast(pa.int64())
        items = values.values[values.offsets[0].as_py() : values.offsets[-1].as_py()]
        lists = pa.LargeListArray.from_arrays(offsets, _texts(items), mask=values.is_null())
        texts = _joined(pc.binary_join(lists, _bytes(b"")), _bytes(b"]"))
    elif pa.types.is_primitive(values.type):
        texts = _joined(values.cast(pa.large_string()).cast(pa.large_binary()), _bytes(b","))
    else:
        raw = values.cast(pa.large_binary())
        texts = _joined(_texts(pc.binary_length(raw)), raw)
    return texts.fill_null(_bytes(b"?"))


def _bytes(content: bytes) -> pa.Scalar:
    return pa.scalar(content, pa.large_binary())


def _joined(first: pa.Array, second: pa.Array | pa.Scalar) -> pa.Array:
    return pc.binary_join_element_wise(first, second, _bytes(b""))
