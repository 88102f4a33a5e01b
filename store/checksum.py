"""A file's size and SHA-256."""

from __future__ import annotations

import builtins
import hashlib
import io
from dataclasses import dataclass
from typing import BinaryIO


@dataclass(frozen=True)
class Checksum:
    bytes: int
    sha256: str

    @classmethod
    def of(cls, file: BinaryIO) -> Checksum:
        """Of an open file, from its start."""
        digest = hashlib.file_digest(file, "sha256")  # type: ignore[call-overload]
        return cls(file.seek(0, io.SEEK_END), digest.hexdigest())

    @classmethod
    def of_bytes(cls, content: builtins.bytes) -> Checksum:
        return cls(len(content), hashlib.sha256(content).hexdigest())

    def problem(self, found: Checksum) -> str | None:
        """How a file differs from this one, if it does."""
        if found.bytes < self.bytes:
            return f"truncated: {found.bytes:,} of {self.bytes:,} bytes"
        return None if found.sha256 == self.sha256 else "altered: its SHA-256 does not match"
