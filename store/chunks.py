"""A list of flat arrays in an Arrow IPC file, with a compressed record batch for each."""

import hashlib
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from cgtatlas.store.manifest import StoredFile
from cgtatlas.store.new_file import NewFile

_OPTIONS = pa.ipc.IpcWriteOptions(compression="zstd", use_threads=False)


class ChunkWriter:
    def __init__(self, file: NewFile) -> None:
        self._file, self._count, self._content = file, 0, hashlib.sha256()
        self._writer: Any = None

    def add(self, chunk: NDArray[Any]) -> None:
        chunk = np.ascontiguousarray(chunk)
        batch = pa.record_batch({"values": chunk})
        self._writer = self._writer or pa.ipc.new_file(self._file, batch.schema, options=_OPTIONS)
        self._writer.write_batch(batch)
        self._content.update(f"{chunk.dtype.name} {len(chunk)} ".encode())
        self._content.update(chunk.data)
        self._count += 1

    def close(self) -> StoredFile:
        (self._writer or pa.ipc.new_file(self._file, pa.schema([]))).close()
        return self._file.stored(self._count, self._content.hexdigest())


def chunk_reader(path: Path) -> Callable[[int], NDArray[Any]]:
    """For a local file whose hash the caller has checked. It stays open while the result lives."""
    options, turn = pa.ipc.IpcReadOptions(use_threads=False), threading.Lock()
    reader = pa.ipc.open_file(pa.OSFile(str(path)), options=options)

    def read(place: int) -> NDArray[Any]:
        with turn:
            batch = reader.get_batch(place)
        batch.validate()
        return np.asarray(batch[0].to_numpy(zero_copy_only=False))

    return read
