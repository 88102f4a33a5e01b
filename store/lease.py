"""A bucket's lock: a small object that its holder keeps rewriting."""

from __future__ import annotations

import json
import math
import os
import random
import secrets
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING

from cgtatlas.base.errors import AtlasError, FatalError, StoreError

if TYPE_CHECKING:
    from cgtatlas.store.bucket import Bucket

LEASES = ".cgtatlas-leases"
LEASE_SECONDS = 30
"""A lease that was not renewed for this long, by the server's clock, may be taken."""
TRUSTED_SECONDS = 20
"""Its holder starts no write later than this, which leaves the write time to arrive."""
RENEWAL_SECONDS = 5
BOOT_ID = Path("/proc/sys/kernel/random/boot_id")


class LostLeaseError(StoreError, FatalError):
    """Another run may be writing now."""


def _clock() -> float:
    """Unlike `time.monotonic`, it goes on while the host is suspended."""
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))


def _host() -> str:
    """Equal only where pids mean the same. Hosts may share a name, and containers a boot id."""
    import psutil

    try:
        marks = BOOT_ID.read_text().strip(), Path("/proc/self/ns/pid").readlink()
    except OSError:
        return f"{socket.gethostname()} {psutil.boot_time()}"
    return f"{socket.gethostname()} {marks[0]} {marks[1]}"


def _is_dead(pid: int) -> bool:
    import psutil

    try:
        # psutil would not see another user's process where /proc hides those.
        os.kill(pid, 0)
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except (OSError, psutil.Error) as error:
        return isinstance(error, ProcessLookupError)


class _Lease:
    def __init__(self, bucket: Bucket) -> None:
        # The copy's writes do not ask for the lease.
        self._bucket = copy(bucket)
        self._path = f"{LEASES}/{secrets.token_hex(12)}"
        self._holder = json.dumps({"host": _host(), "pid": os.getpid()}).encode()
        self._renewed_at = -math.inf
        self._is_lost = False
        self._renewing = threading.Lock()

    def try_take(self) -> bool:
        """Write it, then look for others. Of two that race, at least one sees the other."""
        self._renewed_at = _clock()
        self._bucket.write(self._path, self._holder)
        return self._is_alone()

    def _is_alone(self) -> bool:
        written = self._bucket.modified(LEASES)
        if (now := written.pop(self._path, None)) is None:
            return False
        for path, moment in written.items():
            if now - moment <= LEASE_SECONDS and not self._has_ended(path):
                return False
            self._bucket.remove(path)
        return True

    def _has_ended(self, path: str) -> bool:
        with suppress(AtlasError, ValueError, KeyError, TypeError, OverflowError):
            holder = json.loads(self._bucket.read(path))
            return holder["host"] == _host() and _is_dead(holder["pid"])
        return False

    @property
    def _has_lapsed(self) -> bool:
        return _clock() - self._renewed_at > TRUSTED_SECONDS

    def renew(self) -> None:
        """A run that takes over removes this lease, so one that is still there was never lost."""
        with self._renewing:
            start = _clock()
            if self._is_lost or not self._bucket.exists(self._path):
                self._is_lost = True
                return
            self._bucket.write(self._path, self._holder)
            if self._has_lapsed:
                # Another run may have come between the look and the write.
                self._is_lost = not self._is_alone() or _clock() - start > TRUSTED_SECONDS
            self._renewed_at = start

    def check(self) -> None:
        if self._has_lapsed:
            self.renew()
        if self._is_lost:
            raise LostLeaseError(
                f"this run lost its lease on {self._bucket.name}, as when it is paused or cut off"
                f" for {LEASE_SECONDS} s, and another may be writing there. Run again; finished"
                " work is kept"
            )

    def release(self) -> None:
        # One that cannot be removed runs out.
        with suppress(AtlasError):
            self._bucket.remove(self._path)


@contextmanager
def leased(bucket: Bucket, waiting: Callable[[], None]) -> Iterator[None]:
    """Wait for the lease. Once it is lost, each write to `bucket` raises `LostLeaseError`."""
    lease, released = _Lease(bucket), threading.Event()

    def keep_renewing() -> None:
        while not released.wait(RENEWAL_SECONDS):
            with suppress(AtlasError):
                lease.renew()

    renewer = threading.Thread(target=keep_renewing, daemon=True)
    try:
        while not lease.try_take():
            lease.release()
            waiting()
            time.sleep(random.uniform(0.5, 2))
        renewer.start()
        with bucket.guarded_by(lease.check):
            yield
    finally:
        released.set()
        if renewer.is_alive():
            renewer.join()
        lease.release()
