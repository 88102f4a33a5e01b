"""The system's lock on a file, which ends with its process, however that ends.

This calls `flock` itself. Where a file system lacks it, the library filelock either waits for ever
or raises, depending on its version and on the error.
"""

import errno
import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_UNSUPPORTED = (errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP, errno.ENOTSUP, errno.EINVAL)


class NoLocksError(OSError):
    """The file system has no `flock`."""


def _lock(descriptor: int, waits: bool) -> None:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if waits else fcntl.LOCK_NB))
    except PermissionError as error:
        # SMB gives this for a lock that another process holds.
        raise BlockingIOError(errno.EAGAIN, error.strerror) from None
    except OSError as error:
        if error.errno in _UNSUPPORTED:
            raise NoLocksError(error.errno, error.strerror) from None
        raise


def _is_still_at(path: Path, descriptor: int) -> bool:
    with suppress(FileNotFoundError):
        return os.path.samestat(path.stat(), os.fstat(descriptor))
    return False


@contextmanager
def locked(path: Path, *, waits: bool = True) -> Iterator[None]:
    """Raises `NoLocksError`, or `BlockingIOError` if it is held and this is not to wait.

    The holder may remove the file. Whoever waited for it then locks a new one.
    """
    while True:
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o666)
        try:
            _lock(descriptor, waits)
            if _is_still_at(path, descriptor):
                yield
                return
        finally:
            # Closing is not enough if a forked child has the descriptor too.
            with suppress(OSError):
                fcntl.flock(descriptor, fcntl.LOCK_UN)
            os.close(descriptor)
