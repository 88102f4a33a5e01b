"""A large file read in blocks, each checked against its own hash before any of it is used."""

import hashlib
import io
from collections.abc import Callable
from functools import lru_cache
from typing import Any, BinaryIO

from cgtatlas.store.checksum import Checksum

BLOCK_BYTES = 8 * 2**20


def block_count(size: int) -> int:
    return -(-size // BLOCK_BYTES)


def hashed_blocks(
    file: BinaryIO, advance: Callable[[int], None] = lambda done: None
) -> tuple[Checksum, list[str]]:
    """The file's checksum, and the SHA-256 of each block. `advance` counts the blocks."""
    whole, size, hashes = hashlib.sha256(), 0, []
    while block := file.read(BLOCK_BYTES):
        whole.update(block)
        hashes.append(hashlib.sha256(block).hexdigest())
        size += len(block)
        advance(len(hashes))
    return Checksum(size, whole.hexdigest()), hashes


class BlockFile(io.RawIOBase):
    """A seekable stream of a file of that size, whose blocks `read_block` reads and checks."""

    def __init__(self, size: int, read_block: Callable[[int], bytes]) -> None:
        self._size, self._position = size, 0
        # Two, because a Parquet reader goes back and forth across a boundary.
        self._block = lru_cache(maxsize=2)(read_block)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = offset + (0, self._position, self._size)[whence]
        return self._position

    def readinto(self, buffer: Any) -> int:
        target = memoryview(buffer).cast("B")[: max(0, self._size - self._position)]
        filled = 0
        while filled < len(target):
            index, start = divmod(self._position + filled, BLOCK_BYTES)
            piece = memoryview(self._block(index))[start : start + len(target) - filled]
            target[filled : filled + len(piece)] = piece
            filled += len(piece)
        self._position += filled
        return filled
