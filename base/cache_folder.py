"""Where this host keeps what can always be made again.

Compiled code is loaded from there, so no other user may be able to write or replace it.
"""

import atexit
import grp
import logging
import os
import pwd
import stat
import tempfile
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path

from cgtatlas.base.temporary import temporary_folder

_VARIABLE = "CGTATLAS_CACHE"


@cache
def cache_folder() -> Path:
    """A private folder in `CGTATLAS_CACHE`, else in the user's cache, else in `TMPDIR`."""
    named = os.environ.get(_VARIABLE)
    home = os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    root = Path(os.path.realpath(os.path.expanduser(named or f"{home}/cgtatlas")))  # noqa: PTH111
    try:
        _make_parents(root)
        return _private_folder(root)
    except OSError as error:
        folder = _in_temporary_folder()
        if named:
            logging.getLogger("cgtatlas").warning(
                "%s cannot be used (%s), so the cache is %s.", _VARIABLE, error, folder
            )
    # The processes that this one starts then share the folder.
    os.environ[_VARIABLE] = str(folder.parent)
    return folder


def _in_temporary_folder() -> Path:
    with suppress(OSError):
        return _private_folder(Path(tempfile.gettempdir()))
    # Another user has taken the name, so this folder serves one command.
    stack = ExitStack()
    atexit.register(stack.close)
    return _private_folder(Path(stack.enter_context(temporary_folder("cache"))))


def _private_folder(parent: Path) -> Path:
    folder = parent / f"cgtatlas-{os.geteuid()}"
    folder.mkdir(mode=0o700, exist_ok=True)
    status = folder.lstat()
    if status.st_uid != os.geteuid() or not stat.S_ISDIR(status.st_mode) or _is_shared(status):
        raise PermissionError(f"other users can change {folder}")
    if status.st_mode & 0o077:
        folder.chmod(0o700)
    tempfile.TemporaryFile(dir=folder).close()
    return folder


def _make_parents(root: Path) -> None:
    """Make and check each folder on the way, since whoever may rename one can put in their own."""
    # In a container without privileges, the administrator's files show another owner than 0.
    trusted = {0, os.geteuid(), Path("/").stat().st_uid}
    for folder in (*reversed(root.parents), root):
        folder.mkdir(mode=0o700, exist_ok=True)
        status = folder.stat()
        is_open = _is_shared(status) and not status.st_mode & stat.S_ISVTX
        if is_open or status.st_uid not in trusted:
            raise PermissionError(f"other users can change {folder}")


def _is_shared(status: os.stat_result) -> bool:
    """Whether others may write. A group that is named after the owner has no other member."""
    if status.st_mode & stat.S_IWGRP and not status.st_mode & stat.S_IWOTH:
        with suppress(KeyError):
            return grp.getgrgid(status.st_gid).gr_name != pwd.getpwuid(status.st_uid).pw_name
    return bool(status.st_mode & (stat.S_IWGRP | stat.S_IWOTH))
