"""What runs on a Dask worker: a batch of shards, each of which may be cancelled or fail."""

import gc
import pkgutil
import resource
import socket
from contextlib import suppress
from functools import lru_cache

from distributed import get_worker

from cgtatlas.base.errors import AtlasError, StoreError
from cgtatlas.flows.cluster.orders import Batch, Failure, Order
from cgtatlas.flows.cluster.shard_run import run_shard
from cgtatlas.flows.planning.step_codes import step_sources
from cgtatlas.store.address import open_location
from cgtatlas.store.location import DamagedFileError, Location, MissingFileError
from cgtatlas.store.manifest import ShardManifest
from cgtatlas.store.root import is_marked

_OPEN_FILES = 10_240


class _CancelledError(AtlasError):
    pass


def _check_cancelled() -> None:
    worker = get_worker()
    task = worker.state.tasks.get(worker.get_current_task())
    if task is None or task.state == "cancelled":
        raise _CancelledError("the run was cancelled")


def _allow_many_open_files() -> None:
    """Raise the limit of 256 or 1,024 open files, since each mapped input holds one open."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


@lru_cache(maxsize=4)
def _location(run: str, url: str) -> Location:
    """Opens the store, once in each run."""
    _allow_many_open_files()
    location = open_location(url)
    # A worker that joined late has not been checked, and must not write to a disk of its own.
    if not is_marked(location):
        raise StoreError(f"a worker on {socket.gethostname()} finds no store at {location.name}")
    return location


def warm_up(function: str) -> None:
    pkgutil.resolve_name(function)()
    # A garbage collection over numba's objects takes longer than a small shard, so exempt them.
    gc.freeze()


def run_batch(batch: Batch) -> list[ShardManifest | Failure]:
    location = _location(batch.run, batch.store)
    return [
        _finished(location, batch, order) or _run(location, batch, order) for order in batch.orders
    ]


def _finished(location: Location, batch: Batch, order: Order) -> ShardManifest | None:
    """The shard's manifest, if it is done: Dask resends a whole batch when its worker dies."""
    with suppress(MissingFileError, DamagedFileError):
        return ShardManifest.read(location, batch.study, order.key)
    return None


def _run(location: Location, batch: Batch, order: Order) -> ShardManifest | Failure:
    _check_cancelled()
    if step_sources(order.step) != order.sources:
        raise AtlasError(
            f"a worker on {socket.gethostname()} has other code for {order.step.compute};"
            " install the same cgtatlas everywhere, and restart the workers"
        )
    try:
        return run_shard(location, batch.study, batch.stage, order, _check_cancelled)
    except (StoreError, _CancelledError):
        raise
    except Exception as error:
        cause = _cause(error)
        if order.may_fail:
            return Failure(order.key, cause)
        raise AtlasError(
            f"{batch.study}, {batch.stage}: shard {order.name} failed"
            f" on {socket.gethostname()}: {cause}"
        ) from error


def _cause(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "it ran out of memory"
    return str(error) if isinstance(error, AtlasError) else repr(error)
