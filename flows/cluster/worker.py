"""What runs on a Dask worker: a batch of shards, each of which may be cancelled or fail."""

import gc
import importlib
import pkgutil
import resource
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import copy_context
from functools import cache, lru_cache
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from distributed import Reschedule, Status, get_worker, secede

from cgtatlas.base.blame import blame, cause_of, package_of
from cgtatlas.base.errors import AtlasError, StoreError
from cgtatlas.base.shipped import SourceFile, importing, install
from cgtatlas.flows.cluster.compiling import BeingCompiled, ShardCompiling
from cgtatlas.flows.cluster.orders import Batch, Failure, Order
from cgtatlas.flows.cluster.shard_inputs import StoredInputs
from cgtatlas.flows.cluster.shard_run import run_shard
from cgtatlas.flows.cluster.usage import Usage
from cgtatlas.flows.planning.step_codes import step_sources
from cgtatlas.flows.study import Step
from cgtatlas.kernels.compile_watch import compile_watcher
from cgtatlas.store.address import open_location
from cgtatlas.store.location import DamagedFileError, Location, MissingFileError
from cgtatlas.store.manifest import ShardManifest
from cgtatlas.store.root import is_marked

_OPEN_FILES = 10_240


class _OtherCodeError(AtlasError):
    pass


def check_cancelled() -> None:
    """Leave a task that nobody waits for, or whose worker is shutting down."""
    worker = get_worker()
    task = worker.state.tasks.get(worker.get_current_task())
    is_closing = worker.status in (Status.closing, Status.closed)
    # Not an error, which would end the run if Dask has meanwhile taken the task up again.
    if is_closing or task is None or task.state == "cancelled":
        raise Reschedule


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


def warm_up(modules: Sequence[str], files: Sequence[SourceFile]) -> None:
    """Import what the first shard would wait for, so that its recorded time is its own."""
    with importing:
        install(files)
        for module in modules:
            try:
                importlib.import_module(module)
            except (Exception, SystemExit) as error:
                raise AtlasError(blame(error, [package_of(module)])) from None
    pq.write_table(pa.table({"n": [0]}), pa.BufferOutputStream(), compression="zstd")
    if "cgtatlas.kernels.jit" in sys.modules:
        from cgtatlas.kernels import compiler

        compiler.start()
    # A garbage collection over all these objects takes longer than a small shard.
    gc.freeze()


def run_batch(batch: Batch) -> list[ShardManifest | Failure]:
    try:
        return [run_order(batch, order, check_cancelled) for order in batch.orders]
    except BeingCompiled as busy:
        # While this task waits, its worker takes others.
        secede()
        busy.wait()
        raise Reschedule from None
    except AtlasError as error:
        # Dask pickles an error's causes too. If one cannot be, as with an open file in it, the
        # driver gets a plain `Exception`, and cannot tell that the stage may be tried again.
        error.__context__ = error.__cause__ = None
        raise


def run_order(batch: Batch, order: Order, check: Callable[[], None]) -> ShardManifest | Failure:
    """`check` raises if the shard is to be given up."""
    location = _location(batch.run, batch.store)
    return _finished(location, batch, order) or _run(location, batch, order, check)


def _finished(location: Location, batch: Batch, order: Order) -> ShardManifest | None:
    """The shard's manifest, if it is done: Dask resends a whole batch when its worker dies."""
    with suppress(MissingFileError, DamagedFileError):
        return ShardManifest.read(location, batch.study, order.key)
    return None


@cache
def _show_arrow_pandas() -> None:
    """A plugin may use pandas, which a local worker has hidden from Arrow."""
    pa.table({}).to_pandas()


def _function_of(step: Step, sources: str, files: Sequence[SourceFile]) -> Callable[..., Any]:
    with importing:
        install(files)
        if step_sources(step) != sources:
            raise _OtherCodeError(
                f"a worker on {socket.gethostname()} has other code for {step.compute};"
                f" install the same {package_of(step.compute)} everywhere, and restart the workers"
            )
        function: Callable[..., Any] = pkgutil.resolve_name(step.compute)
    if step.is_plugin:
        _show_arrow_pandas()
    return function


def _run(
    location: Location, batch: Batch, order: Order, check: Callable[[], None]
) -> ShardManifest | Failure:
    check()
    step, compute, compiling = order.step, None, None
    try:
        compute, usage = _function_of(step, order.sources, batch.files), Usage()
        compiling, context = ShardCompiling(usage), copy_context()
        context.run(compile_watcher.set, compiling)
        inputs = StoredInputs(location, batch.study, order, check)
        return context.run(run_shard, inputs, batch.stage, compute, usage)
    except (StoreError, Reschedule, _OtherCodeError):
        raise
    except (Exception, SystemExit) as error:
        # What goes wrong while a worker shuts down is not the shard's fault.
        check()
        package = package_of(step.compute)
        cause = blame(error, [package], compute) if step.is_plugin else cause_of(error)
        # Code that cannot be loaded or compiled fails the study, and not each of its items.
        if order.may_fail and compiling and not compiling.has_failed:
            return Failure(order.key, cause)
        raise AtlasError(
            f"{batch.study}, {batch.stage}: shard {order.name} failed"
            f" on {socket.gethostname()}: {cause}"
        ) from None
