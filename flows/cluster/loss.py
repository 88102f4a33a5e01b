"""A cluster that loses its scheduler or its workers, in the user's words."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import TYPE_CHECKING

from cgtatlas.base.errors import AtlasError, FatalError

if TYPE_CHECKING:
    from distributed import Client

PATIENCE_SECONDS = 300
"""How long a run waits on a cluster that has no worker."""


class NoWorkerError(FatalError):
    def __str__(self) -> str:
        return f"the cluster has had no worker for {PATIENCE_SECONDS} s"


class SchedulerLostError(FatalError):
    def __str__(self) -> str:
        return (
            "lost the connection to the Dask scheduler. Run again when it is back;"
            " finished work is kept"
        )


def is_dropped_handshake(error: Exception) -> bool:
    """Tornado raises a ValueError where a connection closes just before TLS starts."""
    return isinstance(error, ValueError) and "IOStream is not idle" in str(error)


@contextmanager
def calling_scheduler(client: Client) -> Iterator[None]:
    """Raise `SchedulerLostError` for any of the errors that Dask gives for a lost connection."""
    try:
        yield
    except AtlasError:
        raise
    except Exception as error:
        is_cut = isinstance(error, CancelledError | OSError) or is_dropped_handshake(error)
        if is_cut or client.status != "running":
            raise SchedulerLostError from None
        raise
