"""What keeps a run waiting, in the user's words."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cgtatlas.base.errors import FatalError
from cgtatlas.base.units import time_text
from cgtatlas.figures.words import counted, listing
from cgtatlas.flows.cluster.patience import VARIABLE, Patience
from cgtatlas.flows.cluster.roster import Roster, State, named, states_text

_WORKERS_SHOWN = 4


@dataclass(frozen=True)
class Work:
    """What one Dask task does."""

    title: str
    shards: Sequence[str] = ()


@dataclass(frozen=True)
class Stall:
    """A reason why nothing at all can be computed."""

    kind: str
    cause: str
    advice: str
    seconds: float
    """How long the run bears it."""
    grace: float = 0
    """Nothing is said of it for this long."""

    def note(self, waited: float, awaited: Sequence[Work]) -> str:
        left = self.seconds - waited
        until = "without limit" if left == float("inf") else f"up to {time_text(left)}"
        return f"{self.cause[0].upper()}{self.cause[1:]}.{_held_up(awaited)} Waiting {until}."

    def error(self, awaited: Sequence[Work]) -> FatalError:
        return FatalError(
            f"gave up after {time_text(self.seconds)}: {self.cause}.{_held_up(awaited)}"
            f" {self.advice}, or set {VARIABLE} to more seconds; finished work is kept"
        )


def scheduler_stall(patience: Patience) -> Stall:
    cause = "the Dask scheduler is not answering"
    return Stall("scheduler", cause, "Run again when it is back", patience.seconds)


def worker_stall(
    roster: Roster, patience: Patience, *, had_workers: bool, is_local: bool
) -> Stall | None:
    workers = roster.workers.values()
    if any(not worker.is_stuck for worker in workers):
        return None
    if roster.in_state(State.PAUSED, State.SILENT):
        advice = "Restart the workers"
        if roster.in_state(State.PAUSED):
            advice += " with a higher --memory-limit"
        return Stall(
            "stuck", f"no worker can work: {states_text(workers)}", advice, patience.seconds
        )
    advice = "Run again" if is_local else "Start workers"
    if not had_workers:
        return Stall("first", "the cluster has no worker yet", advice, patience.seconds)
    return Stall(
        "gone",
        "the cluster has lost all its workers, and none has replaced them",
        advice,
        patience.seconds if is_local else patience.for_replacements,
        # Dask restarts a worker that has died within seconds.
        grace=patience.silence / 3,
    )


def _work_text(works: Sequence[Work]) -> str:
    shards: dict[str, dict[str, None]] = defaultdict(dict)
    for work in works:
        shards[work.title].update(dict.fromkeys(work.shards))
    titles = (
        f"{title} ({listing(names, 4)})" if names else title for title, names in shards.items()
    )
    return listing(titles, 3)


def _held_up(awaited: Sequence[Work]) -> str:
    return f" Held up: {_work_text(awaited)}." if awaited else ""


def waiting_text(awaited: Mapping[str, Work], roster: Roster) -> str:
    """Where each task is, given by its key. Workers that are stuck come first."""
    parts, placed = [], set()
    for worker in sorted(roster.workers.values(), key=lambda worker: not worker.is_stuck):
        if keys := [key for key in worker.keys if key in awaited]:
            placed.update(keys)
            state = "still at work" if worker.state is State.RUNNING else worker.state.value
            work = _work_text([awaited[key] for key in keys])
            parts.append(f"{work} on {named([worker])}, which is {state}")
    if len(parts) > _WORKERS_SHOWN:
        parts[_WORKERS_SHOWN:] = [counted(len(parts) - _WORKERS_SHOWN, "more worker")]
    if others := [work for key, work in awaited.items() if key not in placed]:
        parts.append(f"{_work_text(others)}, on no worker at present")
    return "; ".join(parts)
