"""One stage's shards as plain Dask futures."""

from __future__ import annotations

import asyncio
import secrets
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing, suppress
from functools import partial
from typing import TYPE_CHECKING, Any

import distributed

from cgtatlas.base.blame import cause_of
from cgtatlas.base.errors import AtlasError, FatalError
from cgtatlas.base.shipped import SourceFile
from cgtatlas.flows.cluster.crash import Crash
from cgtatlas.flows.cluster.dispatch import Dispatch
from cgtatlas.flows.cluster.loss import calling_scheduler, in_background
from cgtatlas.flows.cluster.orders import Batch, Failure, Orders
from cgtatlas.flows.cluster.roster import State
from cgtatlas.flows.cluster.stalls import Work
from cgtatlas.flows.cluster.watch import ClusterWatch
from cgtatlas.flows.study import Shard, Stage, Study
from cgtatlas.store.host_cache import trim_cache
from cgtatlas.store.location import Location

if TYPE_CHECKING:
    from cgtatlas.store.manifest import ShardManifest

MAX_BATCH = 32
BATCHES_PER_WORKER = 2
_WARM_UP_PRIORITY = 10**6


def _warm_up(modules: Sequence[str], files: Sequence[SourceFile]) -> None:
    # Imported here so that the scheduler, which unpickles each task, does not load Arrow.
    from cgtatlas.flows.cluster.worker import warm_up

    warm_up(modules, files)


async def _trim_cache() -> None:
    # In a thread, since a worker whose event loop waits for a lock sends no heartbeat.
    await asyncio.to_thread(trim_cache)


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
    def __init__(self, watch: ClusterWatch, location: Location) -> None:
        self._watch, self._client, self._location = watch, watch.client, location
        self._run = secrets.token_hex(8)
        self._warm_ups: dict[str, dict[str, distributed.Future[Any]]] = {}
        self._one_suspect = threading.Lock()
        self.computed: Counter[str] = Counter()
        """How many shards, by study."""
        self.started_at = 0.0
        """When the first stage began."""

    def workers(self) -> int:
        """How many shards can run at once just now."""
        able = self._watch.roster.in_state(State.RUNNING, State.FINISHING)
        return max(1, sum(worker.threads for worker in able))

    def warm_up(self, study: Study) -> None:
        """Have every worker import the study's code. A kernel is compiled when first called."""
        modules = sorted({step.module for step in study.steps})
        futures = self._warm_ups[study.name] = {}
        for worker in self._watch.roster.in_state(State.RUNNING):
            key = f"import-{secrets.token_hex(8)}"
            with calling_scheduler(self._client):
                futures[key] = self._client.submit(
                    partial(_warm_up, modules, study.files),
                    key=key,
                    workers=[worker.address],
                    allow_other_workers=True,
                    priority=_WARM_UP_PRIORITY,
                )

    def await_warm_up(self, study: Study) -> None:
        """A worker that is stuck is not waited for. Its first shard would import the code."""
        watch, futures = self._watch, self._warm_ups.pop(study.name, {})
        pending: dict[str, Future[Any]] = {}
        for key, future in futures.items():
            pending[key] = in_background(self._client, future.exception)
            watch.expect(key, Work(f"the import of {study.name}"))
        try:
            while pending:
                watch.wait(pending.values())
                holders = watch.roster.holders()
                for key, outcome in list(pending.items()):
                    if outcome.done():
                        self._check_import(study, outcome)
                    elif key not in holders or holders[key].state is State.RUNNING:
                        continue
                    del pending[key]
                    watch.forget(key)
        finally:
            for key, future in futures.items():
                future.release()
                watch.forget(key)

    def _check_import(self, study: Study, outcome: Future[Any]) -> None:
        with calling_scheduler(self._client):
            error = outcome.result()
        if error and not isinstance(error, distributed.KilledWorker):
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

        distinct = [shards[0] for shards in by_key.values()]
        # Its neighbours may have taken the memory, so a shard that crashed is tried again alone.
        for crash in self._compute(study, stage, batches(distinct, self.workers()), accept):
            suspect = by_key[crash.key][0]
            with self._one_suspect:
                again = self._compute(study, stage, [[suspect]], accept, on_trial=True)
            if again and not suspect.may_fail:
                raise again[0].error(f"{study.name}, {stage.name}", suspect.name)
            if again:
                accept([Failure(suspect.key, f"it killed its workers, {again[0].cause}")])

    def _compute(
        self,
        study: Study,
        stage: Stage,
        groups: Iterable[list[Shard]],
        accept: Callable[[list[ShardManifest | Failure]], None],
        *,
        on_trial: bool = False,
    ) -> list[Crash]:
        """Send each group as a batch. Returns the crashes, and hands the rest to `accept`."""
        stage_orders, crashes = Orders(self._location), []

        def batch_of(shards: list[Shard]) -> Batch:
            orders = list(map(stage_orders.of, shards))
            return Batch(self._run, self._location.url, study.name, stage.name, orders, study.files)

        ended = Dispatch(self._watch).results(map(batch_of, groups), on_trial=on_trial)
        with closing(stage_orders), closing(ended):
            for results in ended:
                crashes += [result for result in results if isinstance(result, Crash)]
                accept([result for result in results if not isinstance(result, Crash)])
        return crashes

    def trim_caches(self) -> None:
        """The results are committed, so a failure here loses nothing, and the wait is short."""
        watch = self._watch
        deadline = watch.now + watch.patience.silence
        workers = watch.roster.in_state(State.RUNNING, State.FINISHING, State.PAUSED)
        addresses = [worker.address for worker in workers]
        trim = partial(self._client.run, _trim_cache, workers=addresses, on_error="ignore")
        with suppress(FatalError):
            outcome = in_background(self._client, trim)
            while not outcome.done() and watch.now < deadline:
                watch.wait([outcome])
            if not outcome.done():
                watch.note("Not every worker has trimmed its cache of inputs. The next run will.")
