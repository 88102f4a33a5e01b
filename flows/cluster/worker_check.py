"""Before computing on someone's cluster: has every worker our code, and our store?"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import Any

from cgtatlas.base.errors import AtlasError
from cgtatlas.base.resources import Memory, job_memory, process_memory
from cgtatlas.base.sources import sources_of
from cgtatlas.base.units import time_text
from cgtatlas.flows.cluster.loss import calling_scheduler, in_background
from cgtatlas.flows.cluster.patience import Reminder
from cgtatlas.flows.cluster.roster import State, Worker, named
from cgtatlas.flows.cluster.watch import ClusterWatch
from cgtatlas.flows.planning.capacity import Machine
from cgtatlas.flows.study import Study
from cgtatlas.store.address import open_location
from cgtatlas.store.folder import scratch_path
from cgtatlas.store.location import Location, MissingFileError

_ASKED_AT_ONCE = 64
"""Each question takes a connection to the scheduler."""
_RETRY_SECONDS = 2
"""Time for a worker that is shutting down to leave the roster."""


def source_hashes(modules: Sequence[str]) -> dict[str, str]:
    """By module, for all that these import, as this process first saw it."""
    found = (sources_of(module, skipped=()).digests for module in modules)
    return {name: digest for digests in found for name, digest in digests.items()}


def report(url: str, probe: str, modules: Sequence[str]) -> dict[str, Any]:
    """Runs on a worker."""
    problem = None
    try:
        location = open_location(url)
        location.read(probe)
        answer = scratch_path()
        location.write(answer, b"")
        location.remove(answer)
    except MissingFileError:
        problem = "it sees other files there; use a shared folder or S3"
    except AtlasError as error:
        problem = str(error)
    memory = {"job": tuple(job_memory()), "process": tuple(process_memory())}
    return {"sources": source_hashes(modules), "store": problem, "memory": memory}


def _problem(answer: Any, location: Location, sources: dict[str, str]) -> str | None:
    if not isinstance(answer, dict):
        return f"cannot run this cgtatlas: {answer}"
    differing = sources.items() ^ answer["sources"].items()
    if differing:
        return (
            f"has other code than this machine, first in {min(differing)[0]};"
            " install the same cgtatlas everywhere, and restart the workers"
        )
    if answer["store"]:
        return f"cannot use the store {location.name}: {answer['store']}"
    return None


@dataclass
class _Question:
    """To one worker."""

    first_asked: float
    call: Future[Any] | None = None
    retry_at: float = 0
    answer: Any = None
    is_settled: bool = False

    def pursue(self, watch: ClusterWatch, run: Callable[..., Any], address: str) -> None:
        if self.call and self.call.done():
            with calling_scheduler(watch.client):
                self.answer = self.call.result()[address]
            # A worker that is being pre-empted may raise anything, so an error must come twice.
            is_repeated = bool(self.retry_at) and not isinstance(self.answer, OSError)
            self.is_settled = isinstance(self.answer, dict) or is_repeated
            self.call, self.retry_at = None, watch.now + _RETRY_SECONDS
        elif self.call is None and watch.now >= self.retry_at:
            self.call = in_background(watch.client, partial(run, workers=[address]))

    @property
    def obstacle(self) -> str:
        if isinstance(self.answer, OSError):
            return f"the scheduler cannot reach it: {self.answer}"
        return "its store or its disk may hang"


def _answers(watch: ClusterWatch, run: Callable[..., Any]) -> list[tuple[Worker, Any]]:
    """Of at least one worker. One that dies or freezes is left out, like one that joins later."""
    questions: dict[str, _Question] = {}
    answers: dict[str, tuple[Worker, Any]] = {}
    reminder = Reminder(watch.patience.first_reminder)
    # A worker that is frozen must have had the time to show as such.
    patience = watch.patience.seconds + 2 * watch.patience.silence
    while True:
        able = watch.roster.in_state(State.RUNNING, State.FINISHING, State.PAUSED)
        for worker in [w for w in able if w.address not in answers][:_ASKED_AT_ONCE]:
            question = questions.setdefault(worker.address, _Question(watch.now))
            question.pursue(watch, run, worker.address)
            if question.is_settled:
                answers[worker.address] = worker, question.answer
        awaited = [worker for worker in able if worker.address not in answers]
        if answers and not awaited:
            return list(answers.values())
        if awaited and (oldest := questions.get(awaited[0].address)):
            waited = watch.now - oldest.first_asked
            if waited >= patience:
                raise AtlasError(
                    f"worker {awaited[0].label} has not passed its check in {time_text(waited)};"
                    f" {oldest.obstacle}"
                )
            if reminder.is_due(waited):
                watch.note(f"Waiting for {named(awaited)} to load the code and try the store.")
        asked = filter(None, (questions.get(worker.address) for worker in awaited[:_ASKED_AT_ONCE]))
        watch.wait([question.call for question in asked if question.call])


def check_workers(watch: ClusterWatch, location: Location, studies: Iterable[Study]) -> Machine:
    """Name the first worker that is not fit, or else describe the cluster."""

    # A nested function is pickled by value, so it runs even where cgtatlas is not installed.
    async def ask(url: str, probe: str, modules: list[str]) -> Any:
        import asyncio

        try:
            from cgtatlas.flows.cluster.worker_check import report

            return await asyncio.to_thread(report, url, probe, modules)
        except Exception as error:
            return repr(error)

    # A plugin's files are sent with its shards. One that is installed is checked by each shard,
    # so that a worker without it fails that study alone.
    steps = (step for study in studies for step in study.steps if not step.is_plugin)
    modules = ["cgtatlas.flows.cluster.worker", *{step.module for step in steps}]
    probe = scratch_path()
    location.write(probe, b"")
    try:
        run = partial(watch.client.run, ask, location.url, probe, modules, on_error="return")
        answers = _answers(watch, run)
    finally:
        location.remove(probe)
    sources = source_hashes(modules)
    threads: Counter[str] = Counter()
    for worker, answer in answers:
        if problem := _problem(answer, location, sources):
            raise AtlasError(f"worker {worker.label} {problem}")
        threads[worker.host] += worker.threads
    of_job, of_process = (
        min(Memory(*answer["memory"][kind]) for _, answer in answers) for kind in ("job", "process")
    )
    return Machine(threads.total(), max(threads.values()), of_job, of_process)
