"""From what the user calls a store or a release to its `Location`."""

import os
from pathlib import Path

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import quoted
from cgtatlas.store.folder import Folder
from cgtatlas.store.location import Location


def open_location(url: str | os.PathLike[str]) -> Location:
    """A path or an `s3://bucket/prefix`. Nothing is read or written yet."""
    text = os.fspath(url)
    if text.lower().startswith("s3://"):
        from cgtatlas.store.bucket import Bucket

        return Bucket(text)
    if "://" in text or not text.strip():
        raise InputError(f"{quoted(text)} is neither a folder nor an s3:// address")
    return Folder(Path(os.path.expanduser(text)))  # noqa: PTH111 (leaves an unknown ~user alone)


def open_within(location: Location, folder: str) -> Location:
    if location.root is not None:
        return Folder(location.root / folder)
    return open_location(location.describe(folder) + location.url.removeprefix(location.name))
