"""One writer at a time for each store. A second one waits, and a dead one's lock is free."""

import json
import os
import random
import secrets
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, cast

from cgtatlas.base.errors import StoreError
from cgtatlas.store.folder import Folder, write_failure
from cgtatlas.store.location import Location
from cgtatlas.store.overlay import Overlay

if TYPE_CHECKING:
    from cgtatlas.store.bucket import Bucket

LOCK_FILE = ".cgtatlas-lock"
LEASES = ".cgtatlas-leases"
LEASE_SECONDS = 30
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

    def announce() -> None:
        waiting(f"Another run is writing to {location.name}; waiting for it to end.")

    if isinstance(location, Folder):
        lock = _file_lock(location, announce)
    else:
        lock = _lease(cast("Bucket", location), announce)
    with lock:
        held.add(location.url)
        try:
            yield
        finally:
            held.discard(location.url)


@contextmanager
def _file_lock(folder: Folder, announce: Callable[[], None]) -> Iterator[None]:
    """The system releases this lock when its process ends, however that happens."""
    from filelock import FileLock, Timeout

    lock = FileLock(folder.root / LOCK_FILE)
    try:
        folder.root.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            announce()
            lock.acquire(poll_interval=0.2)
    except OSError as error:
        raise write_failure(folder.name, error) from None
    try:
        yield
    finally:
        lock.release()


def _host() -> str:
    """The host name and pid namespace: containers may share a name, but not their pids."""
    with suppress(OSError):
        return f"{socket.gethostname()} {os.readlink('/proc/self/ns/pid')}"  # noqa: PTH115
    return socket.gethostname()


def _has_ended(bucket: "Bucket", lease: str) -> bool:
    import psutil

    with suppress(StoreError, ValueError, KeyError, TypeError):
        holder = json.loads(bucket.read(lease))
        try:
            is_here = holder["host"] == _host()
            return is_here and psutil.Process(holder["pid"]).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True
    return False


def _has_rival(bucket: "Bucket", mine: str) -> bool:
    written = bucket.modified(LEASES)
    now = written.pop(mine, time.time())
    for lease, moment in written.items():
        if now - moment <= LEASE_SECONDS and not _has_ended(bucket, lease):
            return True
        bucket.remove(lease)
    return False


@contextmanager
def _lease(bucket: "Bucket", announce: Callable[[], None]) -> Iterator[None]:
    """Write a lease, then look for others. Of two that race, at least one sees the other."""
    mine = f"{LEASES}/{secrets.token_hex(12)}"
    holder = json.dumps({"host": _host(), "pid": os.getpid()}).encode()
    released = threading.Event()

    def renew() -> None:
        while not released.wait(LEASE_SECONDS / 6):
            with suppress(StoreError):
                bucket.write(mine, holder)

    bucket.write(mine, holder)
    is_announced = False
    while _has_rival(bucket, mine):
        bucket.remove(mine)
        if not is_announced:
            announce()
            is_announced = True
        time.sleep(random.uniform(0.5, 2))
        bucket.write(mine, holder)
    renewer = threading.Thread(target=renew, daemon=True)
    renewer.start()
    try:
        yield
    finally:
        released.set()
        renewer.join()
        with suppress(StoreError):
            bucket.remove(mine)
