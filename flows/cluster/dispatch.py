"""Seeing batches through on workers that die, pause or freeze."""

from __future__ import annotations

import queue
import secrets
from collections.abc import Generator, Iterable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import distributed

from cgtatlas.base.errors import FatalError
from cgtatlas.figures.words import listing
from cgtatlas.flows.cluster.loss import calling_scheduler, in_background
from cgtatlas.flows.cluster.patience import Reminder
from cgtatlas.flows.cluster.roster import State, Worker
from cgtatlas.flows.cluster.stalls import Work
from cgtatlas.flows.cluster.watch import TICK_SECONDS, ClusterWatch

if TYPE_CHECKING:
    from cgtatlas.flows.cluster.orders import Batch
    from cgtatlas.flows.cluster.trial import Result


# These import late so that the scheduler, which unpickles each task, does not load Arrow.
def _run_batch(batch: Batch) -> list[Any]:
    from cgtatlas.flows.cluster.worker import run_batch

    return run_batch(batch)


def _try_batch(batch: Batch) -> list[Any]:
    from cgtatlas.flows.cluster.trial import try_batch

    return try_batch(batch)


@dataclass(eq=False)
class _Task:
    future: distributed.Future[Any]
    outcome: Future[Any]
    """Done once the result has been fetched."""
    allowed: list[str] | None
    """The only workers that may run it."""
    finished_at: float | None = None
    blocked_at: float | None = None


@dataclass(eq=False)
class _Errand:
    """A batch, and the tasks that compute it. The first of them to end settles it."""

    batch: Batch
    rank: int
    is_on_trial: bool
    tasks: dict[str, _Task] = field(default_factory=dict)

    @property
    def work(self) -> Work:
        batch = self.batch
        return Work(f"{batch.study}, {batch.stage}", [order.name for order in batch.orders])


class Dispatch:
    """Of some batches. Sending one twice is safe, since a shard's files are written atomically."""

    def __init__(self, watch: ClusterWatch) -> None:
        self._watch, self._client = watch, watch.client
        self._errands: set[_Errand] = set()
        self._ended: queue.SimpleQueue[tuple[_Errand, str]] = queue.SimpleQueue()
        self._losses, self._loss_reminder = 0, Reminder(1)

    def results(
        self, batches: Iterable[Batch], *, on_trial: bool
    ) -> Generator[list[Result], None, None]:
        """Each batch's, as it ends. Closing the iterator cancels the others."""
        try:
            for rank, batch in enumerate(batches):
                self._errands.add(errand := _Errand(batch, rank, on_trial))
                self._send(errand)
            roster = self._watch.roster
            while self._errands:
                self._watch.check()
                if roster is not self._watch.roster:
                    roster = self._watch.roster
                    self._rescue()
                ended = None
                with suppress(queue.Empty):
                    ended = self._ended.get(timeout=TICK_SECONDS)
                if ended and (results := self._settle(*ended)) is not None:
                    yield results
        finally:
            for errand in self._errands:
                self._drop(errand, *errand.tasks)

    def _send(self, errand: _Errand, allowed: list[str] | None = None) -> None:
        key = f"{errand.batch.study}-{secrets.token_hex(8)}"
        # A batch that has silenced two workers may hold the GIL, which a trial's process can.
        function = _try_batch if errand.is_on_trial or len(errand.tasks) > 1 else _run_batch
        with calling_scheduler(self._client):
            future = self._client.submit(
                function, errand.batch, key=key, priority=-errand.rank, workers=allowed
            )
        self._watch.expect(key, errand.work)
        outcome = in_background(self._client, future.result)
        errand.tasks[key] = _Task(future, outcome, allowed)
        outcome.add_done_callback(lambda _: self._ended.put((errand, key)))

    def _drop(self, errand: _Errand, *keys: str) -> None:
        for key in keys:
            # Dask cancels a task once its future is released, and never computes it again.
            errand.tasks.pop(key).future.release()
            self._watch.forget(key)

    def _settle(self, errand: _Errand, key: str) -> list[Result] | None:
        if key not in errand.tasks:
            return None
        try:
            with calling_scheduler(self._client):
                results: list[Result] = errand.tasks[key].outcome.result()
        except distributed.KilledWorker:
            self._send_to_trial(errand, key)
            return None
        except ImportError as error:
            raise FatalError(f"a worker lacks cgtatlas or its libraries: {error}") from None
        self._drop(errand, *errand.tasks)
        self._errands.remove(errand)
        self._watch.progressed()
        return results

    def _send_to_trial(self, errand: _Errand, key: str) -> None:
        """Dask blames every task that a dying worker had, begun or not, so this proves nothing."""
        self._drop(errand, key)
        errand.is_on_trial = True
        self._losses += 1
        if self._loss_reminder.is_due(self._losses):
            work = errand.work
            self._watch.note(
                f"{work.title}: workers went away while they held {listing(work.shards, 4)}."
                " Sending the work again."
            )
        if not errand.tasks:
            self._send(errand)

    def _rescue(self) -> None:
        """Move work that is held by a worker that will not do it."""
        roster, now = self._watch.roster, self._watch.now
        holders, running = roster.holders(), roster.in_state(State.RUNNING)
        addresses = [worker.address for worker in running]
        has_room = any(len(worker.keys) < worker.threads for worker in running)
        for errand in self._errands:
            for key, task in list(errand.tasks.items()):
                if self._is_stranded(task, holders.get(key), addresses):
                    self._drop(errand, key)
                elif not self._is_blocked(task, holders.get(key)):
                    task.blocked_at = None
                elif task.blocked_at is None:
                    task.blocked_at = now
            waits = [now - t.blocked_at for t in errand.tasks.values() if t.blocked_at is not None]
            if not errand.tasks:
                self._send(errand)
            # A silent worker may yet answer, so its task stays. A copy waits for a free worker.
            elif len(waits) == len(errand.tasks) and (
                has_room or (addresses and min(waits) >= self._watch.patience.seconds)
            ):
                self._send(errand, addresses)

    @staticmethod
    def _is_stranded(task: _Task, holder: Worker | None, running: list[str]) -> bool:
        """Dask neither takes a task back from a paused worker, nor widens a list of workers."""
        if task.future.done():
            return False
        if holder:
            return holder.state in (State.PAUSED, State.LEAVING)
        return task.allowed is not None and set(running).isdisjoint(task.allowed)

    def _is_blocked(self, task: _Task, holder: Worker | None) -> bool:
        if not task.future.done():
            task.finished_at = None
            return holder is not None and holder.state is State.SILENT
        if task.outcome.done():
            return False
        # Its worker may have frozen before it could hand over the result.
        if task.finished_at is None:
            task.finished_at = self._watch.now
        return self._watch.now - task.finished_at >= self._watch.patience.silence
