"""One stage's shards as plain Dask futures."""

from __future__ import annotations

import queue
import secrets
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from distributed import Client, Future, KilledWorker

from cgtatlas.base.errors import AtlasError
from cgtatlas.flows.cluster.loss import (
    PATIENCE_SECONDS,
    NoWorkerError,
    SchedulerLostError,
    calling_scheduler,
)
from cgtatlas.flows.cluster.orders import Batch, Order
from cgtatlas.flows.planning.config import as_stored
from cgtatlas.flows.planning.plan import InputDigests
from cgtatlas.flows.planning.step_codes import step_code, step_sources
from cgtatlas.flows.progress import StoppedError
from cgtatlas.flows.study import Shard, Stage, Study
from cgtatlas.store.host_cache import trim_cache
from cgtatlas.store.location import Location

if TYPE_CHECKING:
    from cgtatlas.store.manifest import ShardManifest

MAX_BATCH = 32
BATCHES_PER_WORKER = 2
_POLL_SECONDS = 0.2
_WARM_UP_PRIORITY = 10**6


def _run_batch(batch: Batch) -> list[ShardManifest]:
    # The scheduler unpickles each task, and has no need of Arrow.
    from cgtatlas.flows.cluster.worker import run_batch

    return run_batch(batch)


def _warm_up(function: str, compiled: None = None) -> None:
    from cgtatlas.flows.cluster.worker import warm_up

    warm_up(function)


def batches(shards: Sequence[Shard], workers: int) -> Iterator[list[Shard]]:
    """The costliest first, in batches that shrink as the stage nears its end.

    This spares the scheduler, and the last batches are single shards, so workers end together.
    """
    left = sum(shard.cost for shard in shards)
    batch: list[Shard] = []
    for shard in sorted(shards, key=lambda shard: -shard.cost):
        cost = sum(member.cost for member in batch)
        is_full = len(batch) == MAX_BATCH or cost + shard.cost > left / BATCHES_PER_WORKER / workers
        if batch and is_full:
            yield batch
            left -= cost
            batch = []
        batch.append(shard)
    if batch:
        yield batch


class Executor:
    def __init__(self, client: Client, location: Location, stop: threading.Event) -> None:
        self._client, self._location, self._stop = client, location, stop
        self._run = secrets.token_hex(8)
        self._warm_ups: dict[str, list[Future[Any]]] = {}
        self._computed: set[str] = set()
        self.started_at = 0.0
        """When the first stage began."""
        with calling_scheduler(client):
            self._threads = client.nthreads()
        self._last_seen_workers = self._last_asked = time.monotonic()

    def warm_up(self, study: Study) -> None:
        """One worker on each host compiles the study's kernels, and then all load them."""

        def submit(workers: list[str] | None, *after: Future[Any]) -> Future[Any]:
            return self._submit(
                _warm_up,
                study.warm_up,
                *after,
                key=f"compile-{secrets.token_hex(8)}",
                workers=workers,
                allow_other_workers=workers is not None,
                priority=_WARM_UP_PRIORITY,
            )

        hosts = defaultdict(list)
        for address in self._threads if study.warm_up else ():
            hosts[address.rpartition(":")[0]].append(address)
        futures = self._warm_ups.setdefault(study.name, [])
        for addresses in hosts.values():
            compiled = submit(addresses if len(hosts) > 1 else None)
            futures += [submit([address], compiled) for address in addresses]

    def await_warm_up(self, study: Study) -> None:
        # A warm-up that failed needs no report: the shards will fail the same way, by name.
        for _ in self._as_done(self._warm_ups.pop(study.name, [])):
            pass

    def run(self, study: Study, stage: Stage, advance: Callable[[int], None]) -> None:
        """Compute the shards that have no manifest, and give each its own."""
        self.started_at = self.started_at or time.monotonic()
        twins = defaultdict(list)
        for shard in stage.shards:
            if shard.manifest is None:
                twins[shard.key].append(shard)
        workers = max(1, sum(self._threads.values()))
        digests = InputDigests()
        sent: dict[Future[Any], list[Shard]] = {}
        try:
            for rank, shards in enumerate(batches([t[0] for t in twins.values()], workers)):
                orders = [self._order(shard, digests) for shard in shards]
                batch = Batch(self._run, self._location.url, study.name, stage.name, orders)
                key = f"{study.name}-{secrets.token_hex(8)}"
                sent[self._submit(_run_batch, batch, key=key, priority=-rank)] = shards
            for future in self._as_done(list(sent)):
                for manifest in self._result(future, f"{study.name}, {stage.name}", sent[future]):
                    self._computed.add(manifest.key)
                    for shard in twins[manifest.key]:
                        shard.manifest = manifest
                advance(sum(shard.manifest is not None for shard in stage.shards))
        finally:
            # A task that nobody holds is cancelled.
            for future in sent:
                future.release()

    def trim_caches(self) -> None:
        # The results are committed, so a worker that fails at this has lost nothing.
        with suppress(SchedulerLostError), calling_scheduler(self._client):
            self._client.run(trim_cache, on_error="ignore")

    def _submit(self, function: Callable[..., Any], *arguments: Any, **how: Any) -> Future[Any]:
        with calling_scheduler(self._client):
            future: Future[Any] = self._client.submit(function, *arguments, **how)
        return future

    def _order(self, shard: Shard, digests: InputDigests) -> Order:
        keys = {role: digests.keys(inputs) for role, inputs in shard.inputs.items()}
        fresh = [role for role in keys if self._computed.issuperset(keys[role])]
        code, params = step_code(shard.step), as_stored(shard.params)
        return Order(
            shard.key,
            shard.name,
            shard.step,
            code,
            step_sources(shard.step),
            params,
            keys,
            digests.of(shard),
            fresh,
        )

    def _as_done(self, futures: Sequence[Future[Any]]) -> Iterator[Future[Any]]:
        done: queue.SimpleQueue[Future[Any]] = queue.SimpleQueue()
        for future in futures:
            future.add_done_callback(done.put)
        for _ in futures:
            finished = None
            while finished is None:
                self._check_cluster()
                with suppress(queue.Empty):
                    finished = done.get(timeout=_POLL_SECONDS)
            yield finished

    def _check_cluster(self) -> None:
        if self._stop.is_set():
            raise StoppedError
        if self._client.status != "running":
            raise SchedulerLostError
        now = time.monotonic()
        if now - self._last_asked > 5:
            self._last_asked = now
            with suppress(SchedulerLostError), calling_scheduler(self._client):
                self._threads = self._client.nthreads()
            if self._threads:
                self._last_seen_workers = now
            elif now - self._last_seen_workers > PATIENCE_SECONDS:
                raise NoWorkerError

    def _result(
        self, future: Future[Any], place: str, shards: Sequence[Shard]
    ) -> list[ShardManifest]:
        try:
            with calling_scheduler(self._client):
                manifests: list[ShardManifest] = future.result()
        except KilledWorker:
            names = " or ".join(shard.name for shard in shards)
            raise AtlasError(
                f"{place}: workers died again and again on shard {names}, most likely for lack"
                " of memory. Try fewer workers; finished work is kept"
            ) from None
        except ImportError as error:
            raise AtlasError(
                f"{place}: a worker lacks cgtatlas or its libraries: {error}"
            ) from None
        return manifests
