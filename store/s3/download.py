"""Reading an object: as a stream that outlasts a broken connection, or at any place."""

import io
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing
from typing import Any

from botocore.exceptions import ClientError, ResponseStreamingError

CHUNK_BYTES = 2**20
HEAD_BYTES = 2**17
"""Opening an object fetches this much, which is all of most manifests."""
_RESUMPTIONS = 3


class Download:
    def __init__(
        self, get: Callable[..., Any], naming_failures: Callable[[], AbstractContextManager[None]]
    ) -> None:
        """`get` makes a GetObject request for the object."""
        self._get, self._naming_failures = get, naming_failures
        self.size = 0
        """Of the whole object, once any of it has been read."""

    def chunks(self, start: int = 0, stop: int | None = None) -> Iterator[bytes]:
        """Those bytes, as far as the object goes, with one request unless its connection breaks."""
        same_version: dict[str, str] = {}
        with self._naming_failures():
            for tries_left in reversed(range(_RESUMPTIONS + 1)):
                if not (answer := self._answer(start, stop, same_version)):
                    return
                same_version = {"IfMatch": answer["ETag"]} if "ETag" in answer else {}
                try:
                    with closing(answer["Body"]) as body:
                        for chunk in body.iter_chunks(CHUNK_BYTES):
                            start += len(chunk)
                            yield chunk
                    return
                except Exception as error:
                    # botocore wraps only some of the errors of a connection that breaks.
                    if not tries_left:
                        raise ResponseStreamingError(error=error) from None

    def _answer(self, start: int, stop: int | None, conditions: dict[str, str]) -> Any:
        """None if the object ends before `start`, as an empty one does."""
        if start or stop:
            conditions = {"Range": f"bytes={start}-{stop - 1 if stop else ''}", **conditions}
        try:
            answer = self._get(**conditions)
        except ClientError as error:
            if error.response["ResponseMetadata"]["HTTPStatusCode"] == 416:
                return None
            raise
        whole = answer.get("ContentRange", "").rpartition("/")[2]
        self.size = int(whole or answer.get("ContentLength", 0))
        return answer


class ObjectFile(io.RawIOBase):
    """A seekable stream. Each read that goes beyond the object's first bytes is one request."""

    def __init__(self, download: Download) -> None:
        self._download, self._position = download, 0
        self._head = b"".join(download.chunks(0, HEAD_BYTES))

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = offset + (0, self._position, self._download.size)[whence]
        return self._position

    def read(self, size: int = -1) -> bytes:
        start, stop = self._position, None if size < 0 else self._position + size
        if min(self._download.size, stop or self._download.size) <= len(self._head) or not size:
            content = self._head[start:stop]
        else:
            content = b"".join(self._download.chunks(start, stop))
        self._position += len(content)
        return content

    def readinto(self, buffer: Any) -> int:
        target = memoryview(buffer).cast("B")
        content = self.read(len(target))
        target[: len(content)] = content
        return len(content)
