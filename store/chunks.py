"""A list of flat arrays in an Arrow IPC file, with a compressed record batch for each.

A file is read for hours after its hash was checked, so each batch has a CRC of its own.
"""

import hashlib
import threading
import zlib
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from cgtatlas.store.manifest import MALFORMED, StoredFile
from cgtatlas.store.new_file import NewFile

UNREADABLE = (*MALFORMED, pa.ArrowException, OSError, MemoryError)
_OPTIONS = pa.ipc.IpcWriteOptions(compression="zstd", use_threads=False)


def _check_of(place: int, chunk: NDArray[Any]) -> dict[str, str]:
    return {"crc32": str(zlib.crc32(chunk.data, place))}


class ChunkWriter:
    def __init__(self, file: NewFile) -> None:
        self._file, self._count, self._content = file, 0, hashlib.sha256()
        self._writer: Any = None

    def add(self, chunk: NDArray[Any]) -> None:
        chunk = np.ascontiguousarray(chunk)
        batch = pa.record_batch({"values": chunk})
        self._writer = self._writer or pa.ipc.new_file(self._file, batch.schema, options=_OPTIONS)
        self._writer.write_batch(batch, _check_of(self._count, chunk))
        self._content.update(f"{chunk.dtype.name} {len(chunk)} ".encode())
        self._content.update(chunk.data)
        self._count += 1

    def close(self) -> StoredFile:
        (self._writer or pa.ipc.new_file(self._file, pa.schema([]))).close()
        return self._file.stored(self._count, self._content.hexdigest())


class ChunkReader:
    """The file stays open while this lives. For a damaged one it raises any of `UNREADABLE`."""

    def __init__(self, path: Path) -> None:
        options, self._turn = pa.ipc.IpcReadOptions(use_threads=False), threading.Lock()
        self._file = pa.ipc.open_file(pa.OSFile(str(path)), options=options)

    def read(self, place: int) -> NDArray[Any]:
        with self._turn:
            batch, check = self._file.get_batch_with_custom_metadata(place)
        batch.validate()
        chunk = np.asarray(batch[0].to_numpy(zero_copy_only=False))
        if check != pa.KeyValueMetadata(_check_of(place, chunk)):
            raise ValueError("a chunk does not match its CRC")
        return chunk
