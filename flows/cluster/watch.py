"""Every wait for a cluster goes through here, so that none is silent or endless."""

from __future__ import annotations

import threading
import time
from collections.abc import Collection
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from cgtatlas.base.units import time_text
from cgtatlas.flows.cluster.loss import SchedulerLostError, calling_scheduler, in_background
from cgtatlas.flows.cluster.patience import Patience, Reminder
from cgtatlas.flows.cluster.roster import Roster, State, states_text
from cgtatlas.flows.cluster.stalls import Stall, Work, scheduler_stall, waiting_text, worker_stall
from cgtatlas.flows.progress import StoppedError, Watcher

if TYPE_CHECKING:
    from distributed import Client

TICK_SECONDS = 0.2
"""How often a thread that waits calls `check`."""
_LONGEST_TICK_SECONDS = 1.0
_LONGEST_FIRST_REMINDER_SECONDS = 3600


class ClusterWatch:
    """Shared by the threads of a run. It has no thread of its own: whoever waits calls `check`."""

    def __init__(self, client: Client, watcher: Watcher, *, is_local: bool) -> None:
        self.client, self.note, self.stop = client, watcher.note, watcher.stop
        self.patience = Patience.of_user()
        self.roster = Roster()
        self.now = 0.0
        """Seconds spent waiting. Time for which the driver itself was suspended is left out."""
        self._is_local = is_local
        self._lock = threading.Lock()
        self._last_tick = time.monotonic()
        self._asked_at = self._heard_at = self._progress_at = self._stalled_at = 0.0
        self._awaited: dict[str, Work] = {}
        self._quiet = Reminder(self.patience.first_reminder)
        self._stall: Stall | None = None
        self._stall_reminder: Reminder | None = None
        self._has_roster = self._had_workers = False
        self._reported: set[tuple[str, State]] = set()
        self._question: Future[Any] | None = in_background(client, self._ask)
        while not self._has_roster:
            self.wait([self._question] if self._question else [])

    def expect(self, key: str, work: Work) -> None:
        with self._lock:
            if not self._awaited:
                self._progress_at = self.now
            self._awaited[key] = work

    def forget(self, key: str) -> None:
        with self._lock:
            self._awaited.pop(key, None)

    def progressed(self) -> None:
        with self._lock:
            self._progress_at = self.now
            # The reminder is not reset, or each of many long shards would be announced.
            self._quiet.due_at = min(self._quiet.due_at, _LONGEST_FIRST_REMINDER_SECONDS)

    def wait(self, calls: Collection[Future[Any]]) -> None:
        """Wait one tick, or until one of the calls is done."""
        if calls:
            wait(calls, TICK_SECONDS, FIRST_COMPLETED)
        else:
            self.stop.wait(TICK_SECONDS)
        self.check()

    def check(self) -> None:
        """Tell the user of whatever is due, and raise if the run is to end."""
        if self.stop.is_set():
            raise StoppedError
        if self.client.status != "running":
            raise SchedulerLostError
        with self._lock:
            tick = time.monotonic()
            self.now += min(tick - self._last_tick, _LONGEST_TICK_SECONDS)
            self._last_tick = tick
            self._poll()
            self._follow(self._find_stall())
            if self._stall is None:
                self._report_stuck_workers()
                self._remind()

    async def _ask(self) -> tuple[Any, Any]:
        scheduler: Any = self.client.scheduler
        return (await scheduler.identity(n_workers=-1))["workers"], await scheduler.processing()

    def _poll(self) -> None:
        # The answer grows with the cluster.
        interval = 0.5 + len(self.roster.workers) / 100
        if self._question and self._question.done():
            answer, self._question = self._question, None
            with suppress(SchedulerLostError), calling_scheduler(self.client):
                infos, keys = answer.result()
                # While the scheduler itself was silent, it could hear no worker.
                elapsed = min(self.now - self._heard_at, 2 * interval)
                self.roster = self.roster.updated(infos, keys, elapsed, self.patience.silence)
                self._heard_at, self._has_roster = self.now, True
                self._had_workers |= bool(infos)
        if self._question is None and self.now - self._asked_at >= interval:
            self._question, self._asked_at = in_background(self.client, self._ask), self.now

    def _find_stall(self) -> Stall | None:
        if self.now - self._heard_at >= self.patience.silence + len(self.roster.workers) / 100:
            return scheduler_stall(self.patience)
        if not self._has_roster:
            return None
        return worker_stall(
            self.roster, self.patience, had_workers=self._had_workers, is_local=self._is_local
        )

    def _follow(self, stall: Stall | None) -> None:
        before, self._stall = self._stall, stall
        if stall is None:
            if self._stall_reminder:
                self.note("The cluster can work now.")
                self._stall_reminder, self._progress_at = None, self.now
            return
        if before is None or before.kind != stall.kind:
            self._stalled_at, self._stall_reminder = self.now, None
        waited = self.now - self._stalled_at
        if waited >= stall.seconds:
            raise stall.error(list(self._awaited.values()))
        if self._stall_reminder is None and waited >= stall.grace:
            self._stall_reminder = Reminder(self.patience.first_reminder)
            self.note(stall.note(waited, list(self._awaited.values())))
        elif self._stall_reminder and self._stall_reminder.is_due(waited):
            self.note(stall.note(waited, list(self._awaited.values())))

    def _report_stuck_workers(self) -> None:
        stuck = self.roster.in_state(State.PAUSED, State.SILENT)
        if new := [w for w in stuck if (w.address, w.state) not in self._reported]:
            self._reported.update((worker.address, worker.state) for worker in new)
            self.note(f"Going on with the other workers: {states_text(new)}.")

    def _remind(self) -> None:
        waited = self.now - self._progress_at
        if self._awaited and self._quiet.is_due(waited):
            awaited = waiting_text(self._awaited, self.roster)
            self.note(f"No result for {time_text(waited)}. Waiting for {awaited}.")
