"""A cluster's workers as its scheduler sees them, and which of them can work."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from cgtatlas.base.units import size_text
from cgtatlas.figures.words import listing

_MISSED_HEARTBEATS = 5


class State(Enum):
    RUNNING = "running"
    FINISHING = "finishing its shard, and taking no other"
    PAUSED = "paused for memory"
    LEAVING = "shutting down"
    SILENT = "not answering"


@dataclass(frozen=True)
class Worker:
    address: str
    name: str
    host: str
    threads: int
    state: State
    keys: Sequence[str]
    """Of the tasks that it was given, whether begun or not."""
    memory: int
    memory_limit: int
    heartbeat: float
    """The time of the last one, by the scheduler's clock."""
    silent_seconds: float
    idle_since: float | None
    """The first heartbeat at which it neither took tasks nor ran one."""

    @property
    def label(self) -> str:
        return self.address if self.name == self.address else f"{self.name} at {self.address}"

    @property
    def is_stuck(self) -> bool:
        return self.state not in (State.RUNNING, State.FINISHING)


@dataclass(frozen=True)
class Roster:
    workers: Mapping[str, Worker] = field(default_factory=dict)
    """By address."""

    def updated(
        self,
        infos: Mapping[str, Mapping[str, Any]],
        keys: Mapping[str, Sequence[str]],
        elapsed: float,
        silence: float,
    ) -> Roster:
        """The next roster, from Dask's description of each worker, `elapsed` seconds later."""
        # Dask spaces heartbeats further apart on a large cluster.
        silence = max(silence, _MISSED_HEARTBEATS * len(infos) / 200)
        newest = max((info["last_seen"] for info in infos.values()), default=0)
        workers = {}
        for address, info in infos.items():
            before = self.workers.get(address)
            heartbeat, metrics = info["last_seen"], info["metrics"]
            # The scheduler's clock is never compared with ours.
            if before is None:
                silent_seconds = newest - heartbeat
            else:
                is_unheard = before.heartbeat == heartbeat
                silent_seconds = before.silent_seconds + elapsed if is_unheard else 0
            takes_tasks = info["status"] in ("running", "init")
            idle_since = None
            if not takes_tasks and not metrics.get("task_counts", {}).get("executing"):
                idle_since = (before and before.idle_since) or heartbeat
            if silent_seconds >= silence:
                state = State.SILENT
            elif takes_tasks:
                state = State.RUNNING
            # The count of tasks is as old as the heartbeat, so it takes a newer one to be sure.
            elif idle_since in (None, heartbeat):
                state = State.FINISHING
            else:
                state = State.PAUSED if info["status"] == "paused" else State.LEAVING
            workers[address] = Worker(
                address=address,
                name=str(info["name"]),
                host=info["host"],
                threads=info["nthreads"],
                state=state,
                keys=keys.get(address, ()),
                memory=metrics.get("memory", 0),
                memory_limit=info["memory_limit"] or 0,
                heartbeat=heartbeat,
                silent_seconds=silent_seconds,
                idle_since=idle_since,
            )
        return Roster(workers)

    def in_state(self, *states: State) -> list[Worker]:
        return [worker for worker in self.workers.values() if worker.state in states]

    def holders(self) -> dict[str, Worker]:
        """By a task's key."""
        return {key: worker for worker in self.workers.values() for key in worker.keys}


def named(workers: Sequence[Worker]) -> str:
    return f"worker{'s' * (len(workers) > 1)} {listing((w.label for w in workers), 3)}"


def states_text(workers: Iterable[Worker]) -> str:
    """As in "worker w0 at tcp://10.0.0.1:4000 is not answering"."""
    by_state = defaultdict(list)
    for worker in workers:
        by_state[worker.state].append(worker)
    parts = []
    for state, group in by_state.items():
        text = f"{named(group)} {'are' if len(group) > 1 else 'is'} {state.value}"
        if state is State.PAUSED:
            fullest = max(group, key=lambda worker: worker.memory)
            text += f" ({size_text(fullest.memory)} used of {size_text(fullest.memory_limit)})"
        parts.append(text)
    return ", and ".join(parts)
