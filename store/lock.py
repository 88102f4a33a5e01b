"""One writer at a time for each store. A second one waits, and a dead one's lock is free."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TYPE_CHECKING, cast

from cgtatlas.base.file_lock import NoLocksError, locked
from cgtatlas.store.folder import Folder, write_failure
from cgtatlas.store.lease import leased
from cgtatlas.store.location import Location, UnwritableError
from cgtatlas.store.overlay import Overlay

if TYPE_CHECKING:
    from cgtatlas.store.bucket import Bucket

LOCK_FILE = ".cgtatlas-lock"
_POLL_SECONDS = 0.2
_held = threading.local()


@contextmanager
def exclusive(
    location: Location, waiting: Callable[[str], None] = lambda message: None
) -> Iterator[None]:
    """Hold the store for writing. A thread that holds it may ask again."""
    held: set[str] = vars(_held).setdefault("stores", set())
    if location.url in held or isinstance(location, Overlay):
        yield
        return

    @cache
    def announce_once() -> None:
        waiting(f"Another run is writing to {location.name}; waiting for it to end.")

    with ExitStack() as stack:
        if isinstance(location, Folder):
            while not _try_lock(location, stack):
                announce_once()
                time.sleep(_POLL_SECONDS)
        else:
            bucket = cast("Bucket", location)
            stack.enter_context(leased(bucket, announce_once))
            bucket.abort_uploads("shards")
        held.add(location.url)
        stack.callback(held.discard, location.url)
        yield


def _try_lock(folder: Folder, stack: ExitStack) -> bool:
    try:
        folder.root.mkdir(parents=True, exist_ok=True)
        stack.enter_context(locked(folder.root / LOCK_FILE, waits=False))
    except BlockingIOError:
        return False
    except NoLocksError as error:
        raise UnwritableError(
            f"cannot lock {folder.name}: its file system has no flock ({error.strerror}). Mount it"
            " with locks, as with `-o flock` on Lustre, or use another folder or S3"
        ) from None
    except OSError as error:
        raise write_failure(folder.name, error) from None
    return True
