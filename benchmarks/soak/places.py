"""Where the soak keeps a store: on a small disk, or on an S3 server behind a relay."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cgtatlas.store.address import open_location
from tests.processes.relay import Relay
from tests.s3_server import S3Server


def _flipped(content: bytes, bit: int) -> bytes:
    changed = bytearray(content)
    changed[bit // 8] ^= 1 << bit % 8
    return bytes(changed)


class Disk:
    name = "disk"
    commit_seconds = 0.06
    """About how long a commit of tables takes."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir()
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=256m", "tmpfs", folder], check=True)
        self._folder = folder
        self.location = open_location(folder / "atlas")
        self.url = self.location.url

    def empty(self) -> None:
        shutil.rmtree(self.url, ignore_errors=True)

    @contextmanager
    def full(self, spare_bytes: int) -> Iterator[None]:
        ballast = self._folder / "ballast"
        with ballast.open("wb") as file:
            free = shutil.disk_usage(self._folder).free
            os.posix_fallocate(file.fileno(), 0, free - spare_bytes)
        yield
        ballast.unlink()

    def flip(self, path: str, bit: int) -> list[str]:
        """Returns the paths that are damaged: a table's part is a link to its shard's file."""
        file = Path(self.url, path)
        content = _flipped(file.read_bytes(), bit)
        with file.open("r+b") as stream:
            stream.write(content)
        return [other for other in self.location.list() if file.samefile(Path(self.url, other))]


class Server:
    name = "S3"
    commit_seconds = 1.0

    def __init__(self, s3: S3Server, relay: Relay, host_cache: Path) -> None:
        self._s3, self._relay, self._host_cache = s3, relay, host_cache

    def empty(self) -> None:
        bucket = self._s3.new_bucket()
        self.location = open_location(self._s3.url(bucket))
        self.url = self._s3.url(bucket, port=self._relay.port)
        # Every census has the same files, so a cache from the last would spare this one all reads.
        shutil.rmtree(self._host_cache / "inputs", ignore_errors=True)

    @contextmanager
    def cut_off(self) -> Iterator[None]:
        self._relay.is_cut = True
        yield
        self._relay.is_cut = False

    def flip(self, path: str, bit: int) -> list[str]:
        self.location.write(path, _flipped(self.location.read(path), bit))
        return [path]


Place = Disk | Server
