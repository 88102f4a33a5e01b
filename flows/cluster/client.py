"""A Dask client, on a cluster of this machine's processes or on the user's own."""

from __future__ import annotations

import logging
import os
import threading
import warnings
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from cgtatlas.base.environment import changed_environment, without_main_script
from cgtatlas.base.errors import AtlasError, InputError
from cgtatlas.base.resources import usable_processes
from cgtatlas.base.temporary import temporary_folder
from cgtatlas.base.user_input import quoted
from cgtatlas.flows.cluster.loss import is_dropped_handshake
from cgtatlas.flows.progress import Watcher

if TYPE_CHECKING:
    from distributed import Client, Security

CONNECT_SECONDS = 10
MAX_WORKERS = 1024
QUIET_LOGGERS = (
    "distributed",
    "distributed.client",
    "distributed.gc",
    "tornado.application",
    "asyncio",
)
_WORKER_SETUP = "cgtatlas.flows.cluster.local_worker"
_LOCAL_SETTINGS = {
    # Sampling stacks takes the GIL from shards that are between kernels.
    "distributed.worker.profile.enabled": False,
    "distributed.admin.system-monitor.interval": "5s",
    "distributed.admin.system-monitor.gil.enabled": False,
    "distributed.admin.tick.interval": "500ms",
    # With Dask's default, malloc returns each large block to the system, which costs page faults.
    "distributed.nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": None,
    # Setting up huge pages and Arrow's memory pools takes longer than a small shard.
    "distributed.nanny.pre-spawn-environ.ARROW_DEFAULT_MEMORY_POOL": "system",
    "distributed.nanny.pre-spawn-environ.NUMPY_MADVISE_HUGEPAGE": "0",
    "distributed.scheduler.work-stealing-interval": "100ms",
    # Dask would end a worker for good if it is down 15 s after a death, even by a second death.
    "distributed.deploy.lost-worker-timeout": "520 weeks",
    # These pages show logs and tasks to anyone, even where the cluster itself speaks TLS.
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
}
_SETTINGS_OF_OTHER_CLUSTERS = ("distributed.comm", "distributed.scheduler.dashboard")
"""Certificates and protocols. A local cluster takes Dask's defaults for them, not the user's."""


@dataclass(frozen=True)
class Cluster:
    """Where shards run: at `scheduler`, or else on so many local workers."""

    workers: int | None = None
    scheduler: str | None = None
    tls_ca_file: Path | None = None
    tls_cert: Path | None = None
    tls_key: Path | None = None
    has_dashboard: bool = False
    client: Client | None = None
    """One that the user's program has, and closes."""

    @property
    def is_local(self) -> bool:
        return not self.scheduler and self.client is None

    def check(self) -> None:
        if self.client is not None:
            self._check_client()
        if self.has_dashboard and self.is_local and find_spec("bokeh") is None:
            raise InputError("the dashboard needs bokeh: pip install 'cgtatlas[dashboard]'")
        if self.workers is not None and self.workers not in range(1, MAX_WORKERS + 1):
            raise InputError(f"workers must be from 1 to {MAX_WORKERS}, not {quoted(self.workers)}")
        if self.scheduler and self.workers:
            raise InputError("--workers sizes a local cluster, so it cannot go with --scheduler")
        if self.tls_ca_file or self.tls_cert or self.tls_key:
            if not (self.tls_ca_file and self.tls_cert):
                raise InputError("TLS needs both --tls-ca-file and --tls-cert")
            if not self.scheduler or self.scheduler.startswith("tcp://"):
                raise InputError("the TLS options need --scheduler tls://HOST:PORT")

    def _check_client(self) -> None:
        from distributed import Client

        if not isinstance(self.client, Client) or self.client.asynchronous:
            raise InputError(f"client must be a blocking Dask Client, not {quoted(self.client)}")
        if self.client.status != "running":
            raise InputError(f"the Dask client is {self.client.status}")
        if self.workers or self.scheduler:
            raise InputError("a client has its own cluster, so give neither workers nor scheduler")

    @property
    def local_workers(self) -> int:
        return self.workers or usable_processes()


def _quieten() -> None:
    """Every failure reaches the user as one message, so Dask's own logs add only noise."""
    if not os.environ.get("CGTATLAS_DEBUG"):
        for name in QUIET_LOGGERS:
            logging.getLogger(name).setLevel(logging.CRITICAL + 1)
        warnings.filterwarnings("ignore", module="distributed")


@contextmanager
def connect(cluster: Cluster, watcher: Watcher | None = None) -> Iterator[Client]:
    if cluster.client is not None:
        yield cluster.client
        return
    import distributed  # noqa: F401 (it sets its loggers' levels when imported)

    _quieten()
    with ExitStack() as stack:
        watcher = watcher or Watcher()
        if cluster.scheduler:
            client = _connected_in_time(cluster, watcher)
        else:
            client = _local_client(cluster, stack, watcher)
        try:
            yield client
        finally:
            # Closing raises whatever ended an attempt to reconnect, and would hide the outcome.
            with suppress(Exception):
                client.close(timeout=2)


def _local_client(cluster: Cluster, stack: ExitStack, watcher: Watcher) -> Client:
    import dask
    from distributed import Client, LocalCluster

    from cgtatlas.flows.cluster.local_start import LocalWorkers

    scratch = stack.enter_context(temporary_folder("dask"))
    defaults = dask.config.merge(*dask.config.defaults)
    reset = {key: dask.config.get(key, config=defaults) for key in _SETTINGS_OF_OTHER_CLUSTERS}
    stack.enter_context(dask.config.set(reset | _LOCAL_SETTINGS | {"temporary-directory": scratch}))
    # Dask leaves the workers' variables set in this process too.
    of_workers = (
        "PYTHONHASHSEED",
        "__DASK_PARENT_PID",
        *dask.config.get("distributed.nanny.pre-spawn-environ"),
    )
    unchanged = {name: os.environ.get(name) for name in of_workers}
    stack.enter_context(changed_environment(unchanged | {"SSLKEYLOGFILE": None}))
    stack.enter_context(without_main_script())
    workers = LocalWorkers()
    local = LocalCluster(
        n_workers=0,
        worker_class=workers.nanny_class(),
        threads_per_worker=1,
        host="127.0.0.1",
        # Every user of the host can reach loopback. This key is made now, and given to no other.
        security=True,
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        # The run has checked the memory of the whole job, and one search may need most of it.
        memory_limit=0,
        preload=[*dask.config.get("distributed.worker.preload"), _WORKER_SETUP],
        silence_logs=logging.WARNING if os.environ.get("CGTATLAS_DEBUG") else logging.CRITICAL + 1,
    )
    stack.enter_context(workers.closing(local))
    client = Client(local, set_as_default=False)
    with ExitStack() as if_failed:
        if_failed.callback(client.close, timeout=2)
        workers.start(client, cluster.local_workers, watcher)
        if_failed.pop_all()
    return client


def _security(cluster: Cluster) -> Security | None:
    from distributed import Security

    if cluster.tls_ca_file is None:
        return None
    security = Security(
        require_encryption=True,
        tls_ca_file=str(cluster.tls_ca_file),
        tls_client_cert=str(cluster.tls_cert),
        tls_client_key=str(cluster.tls_key) if cluster.tls_key else None,
    )
    try:
        security.get_connection_args("client")
    except OSError as error:
        raise InputError(f"cannot use the TLS files, which must be PEM: {error}") from None
    return security


def _connected_in_time(cluster: Cluster, watcher: Watcher) -> Client:
    """A frozen scheduler's port still accepts, and Dask then waits for ever for its greeting."""
    outcome: Future[Client] = Future()

    def try_connecting() -> None:
        try:
            outcome.set_result(_remote_client(cluster))
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=try_connecting, daemon=True).start()
    # Dask's own limit comes first, and gives a more exact cause.
    seconds = 2 * CONNECT_SECONDS
    if not watcher.wait(outcome, seconds):
        raise AtlasError(
            f"cannot connect to the Dask scheduler at {cluster.scheduler}:"
            f" it has not answered in {seconds} s"
        )
    return outcome.result()


def _remote_client(cluster: Cluster) -> Client:
    from distributed import Client

    class RemoteClient(Client):
        def __del__(self) -> None:
            """Skip Dask's second close, which after a failed connection hangs the exit."""

    security, address = _security(cluster), str(cluster.scheduler)
    if security and "://" not in address:
        address = f"tls://{address}"
    try:
        return RemoteClient(  # type: ignore[no-untyped-call]
            address, security=security, timeout=CONNECT_SECONDS, set_as_default=False
        )
    except ValueError as error:
        if not is_dropped_handshake(error):
            raise InputError(f"{quoted(address)} is no scheduler's address: {error}") from None
        cause = "it closed the connection"
    except TypeError:
        raise InputError(f"{address} needs --tls-ca-file, --tls-cert and --tls-key") from None
    except (OSError, RuntimeError) as error:
        cause = str(error.__cause__ or error).rpartition(">: ")[2]
    raise AtlasError(f"cannot connect to the Dask scheduler at {address}: {cause}")
