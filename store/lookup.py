"""Looking for a file that another host may have just made.

A network file system remembers for up to a minute that a name was not found.
"""

import os
from contextlib import suppress
from pathlib import Path


def refresh_folder(folder: Path) -> None:
    """Opening a folder makes NFS ask if it has changed, and if so forget its names."""
    with suppress(OSError):
        os.close(os.open(folder, os.O_RDONLY | os.O_DIRECTORY))


def _refresh_name(path: Path) -> None:
    refresh_folder(path.parent)
    # FUSE asks again only for a name that is about to be made. A hard link to a folder is always
    # refused, so this makes nothing.
    with suppress(OSError):
        path.hardlink_to(path.parent)


def _is_there(path: Path) -> bool:
    if os.path.lexists(path):
        return True
    if path == path.parent or not _is_there(path.parent):
        return False
    _refresh_name(path)
    return os.path.lexists(path)


def looked_up(path: Path) -> Path:
    """The same path. If it is not found after this, it was really missing just now."""
    _is_there(path)
    return path
