"""A store on S3. Credentials come from each host's own environment."""

import io
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, cast
from urllib.parse import parse_qsl, urlsplit

from pyarrow import fs

from cgtatlas.base.cache_folder import cache_folder
from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import unknown_name
from cgtatlas.store.checksum import Checksum
from cgtatlas.store.folder import write_failure
from cgtatlas.store.host_cache import cached_file
from cgtatlas.store.location import Location, MissingFileError, UnreachableError, UnwritableError

_SETTINGS = ("endpoint_override", "region", "scheme")
_CHUNK_BYTES = 8 * 2**20
_REFUSALS = ("ACCESS_DENIED", "INVALID_ACCESS_KEY", "SIGNATURE_DOES_NOT_MATCH", "status 403")


def _from_environment(*names: str) -> str | None:
    return next((os.environ[name] for name in names if os.environ.get(name)), None)


class Bucket(Location):
    def __init__(self, url: str) -> None:
        address = urlsplit(url)
        if "@" in address.netloc:
            raise InputError("give S3 credentials in the environment, not in the address")
        if not address.netloc:
            raise InputError("an S3 address names its bucket: s3://bucket/prefix")
        self._settings = dict(parse_qsl(address.query))
        for name in self._settings.keys() - _SETTINGS:
            raise unknown_name("S3 setting", name, _SETTINGS)
        self._bucket = address.netloc
        self._root = "/".join([self._bucket, *filter(None, address.path.split("/"))])
        self.name = f"s3://{self._root}"
        self.url = f"{self.name}?{address.query}" if address.query else self.name
        self._connection: Any = None

    @property
    def _files(self) -> Any:
        if self._connection is None:
            self._connection = self._connect()
        return self._connection

    def _connect(self) -> Any:
        endpoint = self._settings.get("endpoint_override") or _from_environment(
            "AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"
        )
        region = self._settings.get("region") or _from_environment(
            "AWS_REGION", "AWS_DEFAULT_REGION"
        )
        if endpoint:
            # With a custom endpoint, never ask a cloud's metadata service for credentials.
            os.environ.setdefault("AWS_EC2_METADATA_DISABLED", "true")
        files = fs.S3FileSystem(
            endpoint_override=endpoint,
            scheme=self._settings.get("scheme"),
            region=region or ("us-east-1" if endpoint else fs.resolve_s3_region(self._bucket)),
            connect_timeout=5,
            request_timeout=30,
            retry_strategy=fs.AwsDefaultS3RetryStrategy(max_attempts=6),
        )
        # Credentials may be good for the prefix alone, so only a plain "no such bucket" counts.
        with suppress(OSError):
            if files.get_file_info(self._bucket).type == fs.FileType.NotFound:
                raise InputError(f"there is no bucket {self._bucket}; create it first")
        return files

    @contextmanager
    def _at(self, path: str) -> Iterator[str]:
        """The object's full name, for a block whose failures become clear messages."""
        try:
            yield f"{self._root}/{path}".rstrip("/")
        except FileNotFoundError:
            raise MissingFileError(f"{self.describe(path)} is missing") from None
        except OSError as error:
            text = " ".join(str(error).split())
            cause = text.rpartition("AWS Error ")[2]
            if any(sign in text for sign in _REFUSALS):
                raise UnwritableError(
                    f"{self.name} refused access; it is read-only, or the credentials are wrong"
                    f" ({cause})"
                ) from None
            if "AWS Error" not in text and error.errno:
                raise write_failure(error.filename or cache_folder(), error) from None
            raise UnreachableError(
                f"cannot reach {self.name} ({cause}). Run again when it is back;"
                " finished work is kept"
            ) from None

    @contextmanager
    def open(self, path: str) -> Iterator[BinaryIO]:
        with self._at(path) as name, self._files.open_input_file(name) as file:
            yield file

    def checksum(self, path: str) -> Checksum:
        # Unbuffered, each small read would be a request.
        with self.open(path) as file:
            return Checksum.of(io.BufferedReader(cast(io.RawIOBase, file), _CHUNK_BYTES))

    @contextmanager
    def writing(self, path: str) -> Iterator[Path]:
        # An S3 stream commits whatever it holds when closed, so fill a local file first.
        with self._at(path) as name, tempfile.TemporaryDirectory(dir=cache_folder()) as folder:
            temporary = Path(folder, "upload")
            yield temporary
            with temporary.open("rb") as source:
                target = self._files.open_output_stream(name, compression=None)
                shutil.copyfileobj(source, target, _CHUNK_BYTES)
                target.close()

    def list(self, folder: str = "") -> dict[str, int]:
        return {path: info.size for path, info in self._entries(folder).items()}

    def folders(self) -> set[str]:
        with self._at("") as name:
            found = self._files.get_file_info(fs.FileSelector(name, allow_not_found=True))
        return {info.base_name for info in found if not info.is_file}

    def modified(self, folder: str) -> dict[str, float]:
        """When each file was last written, in seconds by the server's clock."""
        return {path: info.mtime_ns / 1e9 for path, info in self._entries(folder).items()}

    def _entries(self, folder: str) -> dict[str, Any]:
        with self._at(folder) as name:
            found = self._files.get_file_info(
                fs.FileSelector(name, allow_not_found=True, recursive=True)
            )
        return {info.path[len(self._root) + 1 :]: info for info in found if info.is_file}

    def exists(self, path: str) -> bool:
        with self._at(path) as name:
            return bool(self._files.get_file_info(name).is_file)

    def copy(self, source: str, target: str) -> None:
        with self._at(source) as name:
            self._files.copy_file(name, f"{self._root}/{target}")

    def remove(self, path: str) -> None:
        with suppress(MissingFileError), self._at(path) as name:
            self._files.delete_file(name)

    def local_copy(self, path: str, sha256: str) -> Path:
        def fetch(target: BinaryIO) -> None:
            with self.open(path) as source:
                shutil.copyfileobj(source, target, _CHUNK_BYTES)

        return cached_file(sha256, fetch)
