"""A batch that was lost with its workers runs in a child process, to learn who was to blame.

A shard that crashes ends only the child, and the worker lives to say so. Pre-emption ends the
worker too, so it is never held against a shard.
"""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from multiprocessing.connection import Connection, Pipe

import dask
import psutil
from distributed import get_worker
from distributed.protocol.pickle import dumps

from cgtatlas.base.resources import job_memory
from cgtatlas.base.units import size_text
from cgtatlas.flows.cluster.compiling import BeingCompiled
from cgtatlas.flows.cluster.crash import Crash
from cgtatlas.flows.cluster.orders import Batch, Failure
from cgtatlas.flows.cluster.worker import check_cancelled, run_order, warm_up
from cgtatlas.store.manifest import ShardManifest

_POLL_SECONDS = 0.05
_SURVIVAL_SECONDS = 1.0
"""A job's processes are killed one after another, so the worker must outlive the child by this."""
_MOST_OF_JOB_MEMORY = 0.9
_CHILD = f"from {__name__} import serve; serve()"


Result = ShardManifest | Failure | Crash


def try_batch(batch: Batch) -> list[Result]:
    results: list[Result] = []
    while orders := batch.orders[len(results) :]:
        with _child() as (child, connection):
            with suppress(OSError):
                connection.send_bytes(dumps(replace(batch, orders=orders)))
            for order in orders:
                results.append(_result(child, connection, order.key))
                if isinstance(results[-1], Crash):
                    break
    return results


@contextmanager
def _child() -> Iterator[tuple[psutil.Popen, Connection]]:
    ours, theirs = Pipe()
    with ours:
        with theirs:
            child = psutil.Popen(
                [sys.executable, "-P", "-c", _CHILD, str(theirs.fileno())],
                stdin=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                pass_fds=[theirs.fileno()],
                # A shard that signals its process group must not reach the worker.
                start_new_session=True,
            )
        with child:
            try:
                yield child, ours
            finally:
                with suppress(psutil.Error):
                    child.kill()


def _result(child: psutil.Popen, connection: Connection, key: str) -> Result:
    """Of the shard that the child is at."""
    while not connection.poll(_POLL_SECONDS) and child.poll() is None:
        check_cancelled()
        if limit := _exceeded_limit(child):
            return Crash(key, f"for lack of memory: {limit}", is_for_memory=True)
    answer = None
    with suppress(EOFError, OSError):
        answer = connection.recv() if connection.poll() else None
    if isinstance(answer, ShardManifest):
        return answer
    # Pre-emption may also have struck a program that the shard ran, and so made it raise.
    time.sleep(_SURVIVAL_SECONDS)
    check_cancelled()
    if isinstance(answer, Exception):
        raise answer
    return answer or Crash.of_status(key, child.poll())


def _exceeded_limit(child: psutil.Popen) -> str | None:
    try:
        memory = child.memory_info()
    except psutil.Error:
        return None
    worker, job = get_worker(), job_memory()
    limit = worker.memory_manager.memory_limit
    # Dask would end a worker at this size, and does not count the worker's children.
    fraction = dask.config.get("distributed.worker.memory.terminate")
    if worker.nanny and limit and fraction and memory.rss > fraction * limit:
        return f"its worker's --memory-limit is {size_text(limit)}"
    # At its limit a whole container may be killed, which would pass for pre-emption.
    own = memory.rss - getattr(memory, "shared", 0) + psutil.Process().memory_info().rss
    return str(job) if own > _MOST_OF_JOB_MEMORY * job.bytes else None


def serve() -> None:
    """The child's whole life."""
    threading.Thread(target=_end_with_worker, daemon=True).start()
    with Connection(int(sys.argv[1])) as connection:
        try:
            batch: Batch = connection.recv()
            warm_up([order.step.module for order in batch.orders], batch.files)
            for order in batch.orders:
                result = None
                while result is None:
                    try:
                        result = run_order(batch, order, lambda: None)
                    except BeingCompiled as busy:
                        busy.wait()
                connection.send_bytes(dumps(result))
        except Exception as error:
            with suppress(OSError):
                connection.send_bytes(dumps(error))


def _end_with_worker() -> None:
    os.read(0, 1)
    os.killpg(0, signal.SIGKILL)
