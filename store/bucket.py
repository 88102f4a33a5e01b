"""A store on S3."""

import hashlib
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, cast
from urllib.parse import parse_qsl, urlsplit

from boto3.s3.transfer import TransferConfig

from cgtatlas.base.errors import InputError, StoreError
from cgtatlas.base.user_input import unknown_name
from cgtatlas.store.checksum import Checksum
from cgtatlas.store.host_cache import cached_file, staging_file
from cgtatlas.store.location import Location, MissingFileError
from cgtatlas.store.s3.client import SETTINGS, new_client
from cgtatlas.store.s3.download import Download, ObjectFile
from cgtatlas.store.s3.failures import RefusedError, naming_failures

PART_BYTES = 32 * 2**20
"""A smaller file is one request. boto3 enlarges the parts of a file that would have too many."""
_connecting = threading.Lock()


class Bucket(Location):
    def __init__(self, url: str) -> None:
        address = urlsplit(url)
        if "@" in address.netloc:
            raise InputError("give S3 credentials in the environment, not in the address")
        if not address.netloc:
            raise InputError("an S3 address names its bucket: s3://bucket/prefix")
        self._settings = dict(parse_qsl(address.query))
        for name in self._settings.keys() - SETTINGS:
            raise unknown_name("S3 setting", name, SETTINGS)
        self._bucket = address.netloc
        self._prefix = "".join(f"{name}/" for name in address.path.split("/") if name)
        self.name = f"s3://{self._bucket}/{self._prefix}".rstrip("/")
        self.url = f"{self.name}?{address.query}" if address.query else self.name
        self._connection: Any = None
        self._versions: dict[str, str | None] = {}
        self._guard: Callable[[], None] | None = None

    @property
    def _client(self) -> Any:
        with _connecting, naming_failures(self.name):
            self._connection = self._connection or new_client(self._settings)
        return self._connection

    def _object(self, path: str) -> dict[str, str]:
        return {"Bucket": self._bucket, "Key": self._prefix + path}

    def _download(self, path: str) -> Download:
        get = partial(self._client.get_object, **self._object(path))
        return Download(get, partial(naming_failures, self.name, path))

    def open(self, path: str) -> BinaryIO:
        return cast(BinaryIO, ObjectFile(self._download(path)))

    def read(self, path: str) -> bytes:
        return b"".join(self._download(path).chunks())

    def checksum(self, path: str) -> Checksum:
        digest, size = hashlib.sha256(), 0
        for chunk in self._download(path).chunks():
            digest.update(chunk)
            size += len(chunk)
        return Checksum(size, digest.hexdigest())

    def local_copy(self, path: str, sha256: str) -> Path:
        return cached_file(sha256, lambda file: file.writelines(self._download(path).chunks()))

    def exists(self, path: str) -> bool:
        # The answer to a HEAD request has no body, and so would not say why it failed.
        with suppress(MissingFileError):
            b"".join(self._download(path).chunks(0, 1))
            return True
        return False

    def _pages(self, operation: str, folder: str, **how: str) -> Iterator[dict[str, Any]]:
        prefix = f"{self._prefix}{folder}/" if folder else self._prefix
        with naming_failures(self.name):
            pages = self._client.get_paginator(operation)
            yield from pages.paginate(Bucket=self._bucket, Prefix=prefix, **how)

    def _entries(self, folder: str) -> dict[str, Any]:
        pages = self._pages("list_objects_v2", folder)
        entries = (entry for page in pages for entry in page.get("Contents", ()))
        # Some clients mark each folder with an empty object.
        return {e["Key"].removeprefix(self._prefix): e for e in entries if e["Key"][-1] != "/"}

    def list(self, folder: str = "") -> dict[str, int]:
        entries = self._entries(folder)
        self._versions.update((path, entry.get("ETag")) for path, entry in entries.items())
        return {path: entry["Size"] for path, entry in entries.items()}

    def listed_version(self, path: str) -> str | None:
        return self._versions.get(path)

    def modified(self, folder: str) -> dict[str, float]:
        """When each file was last written, in seconds by the server's clock."""
        return {path: e["LastModified"].timestamp() for path, e in self._entries(folder).items()}

    def folders(self) -> set[str]:
        pages = self._pages("list_objects_v2", "", Delimiter="/")
        found = (entry["Prefix"] for page in pages for entry in page.get("CommonPrefixes", ()))
        return {prefix.removeprefix(self._prefix).rstrip("/") for prefix in found}

    @contextmanager
    def guarded_by(self, check: Callable[[], None]) -> Iterator[None]:
        """Within the block, `check` is called before each change, and may raise."""
        self._guard = check
        try:
            yield
        finally:
            self._guard = None

    def check_lock(self) -> None:
        if guard := self._guard:
            guard()

    @contextmanager
    def _changing(self, path: str) -> Iterator[Any]:
        self.check_lock()
        with naming_failures(self.name, path):
            yield self._client

    def write(self, path: str, content: bytes | memoryview) -> None:
        if len(content) >= PART_BYTES:
            super().write(path, content)
            return
        with self._changing(path) as client:
            client.put_object(**self._object(path), Body=bytes(content))

    @contextmanager
    def writing(self, path: str) -> Iterator[Path]:
        # boto3 streams each part from the file, and aborts an upload that fails or is interrupted.
        config = TransferConfig(
            PART_BYTES, 4, multipart_chunksize=PART_BYTES, preferred_transfer_client="classic"
        )
        with staging_file() as temporary:
            yield temporary
            with self._changing(path) as client:
                client.upload_file(str(temporary), **self._object(path), Config=config)

    def abort_uploads(self, folder: str) -> None:
        # This only saves room, and the credentials may not allow it.
        with suppress(StoreError):
            for page in self._pages("list_multipart_uploads", folder):
                for upload in page.get("Uploads", ()):
                    path = upload["Key"].removeprefix(self._prefix)
                    with self._changing(path) as client:
                        client.abort_multipart_upload(
                            **self._object(path), UploadId=upload["UploadId"]
                        )

    def copy(self, source: str, target: str) -> None:
        try:
            with self._changing(source) as client:
                client.copy_object(**self._object(target), CopySource=self._object(source))
        except RefusedError:
            # SeaweedFS calls a missing source an invalid argument. Opening it gives the cause.
            self.open(source)
            raise

    def remove(self, path: str) -> None:
        with suppress(MissingFileError), self._changing(path) as client:
            client.delete_object(**self._object(path))
