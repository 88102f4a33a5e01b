"""One stage's shards as plain Dask futures."""

from __future__ import annotations

import queue
import secrets
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from distributed import Client, Future, KilledWorker

from cgtatlas.base.blame import cause_of
from cgtatlas.base.errors import AtlasError, FatalError
from cgtatlas.base.shipped import SourceFile
from cgtatlas.flows.cluster.loss import (
    PATIENCE_SECONDS,
    NoWorkerError,
    SchedulerLostError,
    calling_scheduler,
)
from cgtatlas.flows.cluster.orders import Batch, Failure, Orders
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


def _run_batch(batch: Batch) -> list[ShardManifest | Failure]:
    # Imported here so that the scheduler, which unpickles each task, does not load Arrow.
    from cgtatlas.flows.cluster.worker import run_batch

    return run_batch(batch)


def _warm_up(modules: Sequence[str], files: Sequence[SourceFile]) -> None:
    from cgtatlas.flows.cluster.worker import warm_up

    warm_up(modules, files)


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
        self._one_suspect = threading.Lock()
        self.computed: Counter[str] = Counter()
        """How many shards, by study."""
        self.started_at = 0.0
        """When the first stage began."""
        with calling_scheduler(client):
            self._threads = client.nthreads()
        self._last_seen_workers = self._last_asked = time.monotonic()

    def warm_up(self, study: Study) -> None:
        """Have every worker import the study's code. A kernel is compiled when first called."""
        modules = sorted({step.module for step in study.steps})
        self._warm_ups[study.name] = [
            self._submit(
                partial(_warm_up, modules, study.files),
                key=f"import-{secrets.token_hex(8)}",
                workers=[address],
                allow_other_workers=True,
                priority=_WARM_UP_PRIORITY,
            )
            for address in self._threads
        ]

    def await_warm_up(self, study: Study) -> None:
        for future in self._as_done(self._warm_ups.pop(study.name, [])):
            with calling_scheduler(self._client):
                error = future.exception()
            if error and not isinstance(error, KilledWorker):
                raise AtlasError(f"{study.name}: a worker cannot load its code: {cause_of(error)}")

    def run(self, study: Study, stage: Stage, advance: Callable[[int], None]) -> None:
        """Compute the shards that have no manifest, and give each its own, or its failure."""
        self.started_at = self.started_at or time.monotonic()
        by_key = defaultdict(list)
        for shard in stage.shards:
            if shard.manifest is None:
                by_key[shard.key].append(shard)

        def accept(results: Iterable[ShardManifest | Failure]) -> None:
            for result in results:
                if not isinstance(result, Failure):
                    self.computed[study.name] += 1
                for shard in by_key[result.key]:
                    if isinstance(result, Failure):
                        shard.failure = result.cause
                    else:
                        shard.manifest = result
            advance(sum(bool(shard.manifest or shard.failure) for shard in stage.shards))

        workers = max(1, sum(self._threads.values()))
        distinct = [shards[0] for shards in by_key.values()]
        # Dask blames every task that a dying worker had, so each suspect is tried again alone.
        for suspect in self._compute(study, stage, batches(distinct, workers), accept):
            with self._one_suspect:
                has_killed = bool(self._compute(study, stage, [[suspect]], accept))
            if has_killed and not suspect.may_fail:
                raise AtlasError(
                    f"{study.name}, {stage.name}: workers died again and again on shard"
                    f" {suspect.name}, most likely for lack of memory. Try fewer workers;"
                    " finished work is kept"
                )
            if has_killed:
                accept(
                    [Failure(suspect.key, "it killed its workers, most likely for lack of memory")]
                )

    def _compute(
        self,
        study: Study,
        stage: Stage,
        groups: Iterable[list[Shard]],
        accept: Callable[[list[ShardManifest | Failure]], None],
    ) -> list[Shard]:
        """Send each group as a batch. Returns the shards of those that Dask gave up on."""
        stage_orders, given_up = Orders(self._location), []
        sent: dict[Future[Any], list[Shard]] = {}
        try:
            for rank, shards in enumerate(groups):
                orders = list(map(stage_orders.of, shards))
                batch = Batch(
                    self._run, self._location.url, study.name, stage.name, orders, study.files
                )
                key = f"{study.name}-{secrets.token_hex(8)}"
                sent[self._submit(_run_batch, batch, key=key, priority=-rank)] = shards
            for future in self._as_done(list(sent)):
                try:
                    with calling_scheduler(self._client):
                        results = future.result()
                except KilledWorker:
                    given_up += sent[future]
                except ImportError as error:
                    raise FatalError(f"a worker lacks cgtatlas or its libraries: {error}") from None
                else:
                    accept(results)
        finally:
            # Dask cancels a task once its future is released.
            for future in sent:
                future.release()
            stage_orders.close()
        return given_up

    def trim_caches(self) -> None:
        # The results are committed, so a worker that fails at this has lost nothing.
        with suppress(SchedulerLostError), calling_scheduler(self._client):
            self._client.run(trim_cache, on_error="ignore")

    def _submit(self, function: Callable[..., Any], *arguments: Any, **how: Any) -> Future[Any]:
        with calling_scheduler(self._client):
            future: Future[Any] = self._client.submit(function, *arguments, **how)
        return future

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
