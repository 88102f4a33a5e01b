"""A preload for Dask's scheduler, which keeps a file of what each worker has and has done."""

import json
from pathlib import Path
from typing import Any

from distributed import Scheduler, SchedulerPlugin
from tornado.ioloop import PeriodicCallback

_RECORD = Path("/tmp/workers.json")


class _Observer(SchedulerPlugin):
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._workers: dict[str, dict[str, Any]] = {}

    def add_worker(self, scheduler: Scheduler, worker: str) -> None:
        state = scheduler.workers[worker]
        known = {"address": worker, "host": state.host, "memory_limit": state.memory_limit or 0}
        self._workers[worker] = known | {"finished": 0}

    def transition(self, key: Any, start: str, finish: str, *_: Any, **details: Any) -> None:
        if (start, finish) == ("processing", "memory") and str(key).startswith("sylver-"):
            self._workers[details["worker"]]["finished"] += 1

    def write(self) -> None:
        for address, worker in self._workers.items():
            state = self._scheduler.workers.get(address)
            worker.update(is_there=bool(state), tasks=len(state.processing) if state else 0)
        draft = _RECORD.with_suffix(".new")
        draft.write_text(json.dumps(list(self._workers.values())))
        draft.replace(_RECORD)


def dask_setup(scheduler: Scheduler) -> None:
    observer = _Observer(scheduler)
    scheduler.add_plugin(observer)
    scheduler.periodic_callbacks["observer"] = writing = PeriodicCallback(observer.write, 100)
    writing.start()
