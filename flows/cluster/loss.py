"""Calls to a scheduler that may be lost or frozen."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from cgtatlas.base.errors import AtlasError, FatalError

if TYPE_CHECKING:
    from distributed import Client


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


def in_background(client: Client, call: Callable[[], Any]) -> Future[Any]:
    """Make a call on the client's event loop, where Dask's methods return awaitables.

    Dask's blocking calls wait for ever on a frozen peer, and cannot be told to stop.
    """
    outcome: Future[Any] = Future()

    async def make_call() -> None:
        try:
            outcome.set_result(await call())
        except asyncio.CancelledError:
            outcome.set_exception(CancelledError())
        except Exception as error:
            outcome.set_exception(error)

    loop: Any = client.loop
    with calling_scheduler(client):
        loop.add_callback(make_call)
    return outcome
