"""Keep a number of Slurm jobs alive while a run lasts, and say what becomes of them."""

import secrets
import subprocess
import time
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass
from pathlib import Path

import click

WORKING_SECONDS = 30
"""A job that has had workers for less than this when it ends has ended early."""
TRIES = 3
"""A place is given up when this many of its jobs in a row end early."""
TRIES_IF_EVICTED = 10
PAUSE_SECONDS = 5
"""Before the next try, for each job in a row that ended early."""
PATIENCE_SECONDS = 300
"""For a running job that has no worker, and for a Slurm that does not answer."""
_FIRST_POLL_SECONDS, _IDLE_POLL_SECONDS, _LAST_POLL_SECONDS = 1, 5, 30
_LOG_LINES, _LOG_BYTES = 6, 2**16
_TRACEBACK = (" ", "Traceback", "The above exception", "During handling")
"""Lines that would push the first error of a chain out of sight."""
_EVICTED = {"PREEMPTED", "NODE_FAIL"}
_FORGOTTEN = "no longer known to Slurm"
_ENDED = {
    *_EVICTED,
    _FORGOTTEN,
    *("BOOT_FAIL", "CANCELLED", "COMPLETED", "DEADLINE", "FAILED", "OUT_OF_MEMORY", "TIMEOUT"),
}


class SlurmError(click.ClickException):
    pass


def _slurm(*words: str, script: str = "") -> str:
    try:
        done = subprocess.run(words, input=script, capture_output=True, text=True, timeout=120)
    except subprocess.TimeoutExpired:
        raise SlurmError(f"{words[0]} timed out") from None
    if done.returncode:
        raise SlurmError(" ".join(done.stderr.split()) or f"{words[0]} failed")
    return done.stdout


def say(text: str) -> None:
    click.echo(text, err=True)


@dataclass(frozen=True)
class _Status:
    state: str
    reason: str = "None"
    node: str = ""

    def __str__(self) -> str:
        node = f" on {self.node}" if self.node else ""
        return self.state + node + ("" if self.reason in ("None", "") else f" ({self.reason})")


@dataclass
class _Job:
    id: str
    waits_for: str = "None"
    joined_at: float | None = None
    worked_seconds: float = 0
    idle_since: float | None = None
    """Since when it has been running without a worker."""


@dataclass
class _Place:
    """One of the jobs that were asked for, through all its replacements."""

    job: _Job | None = None
    early_ends: int = 0
    due: float = float("-inf")


class Jobs:
    def __init__(
        self, script: str, count: int, logs: Path, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._script, self._logs, self._clock = script, logs, clock
        self._places = [_Place() for _ in range(count)]
        # A name of their own finds the jobs even if sbatch is interrupted before it answers.
        self._name = f"cgtatlas-{secrets.token_hex(4)}"
        self._working: Set[str] = frozenset()
        self._asked_at, self._interval = float("-inf"), _FIRST_POLL_SECONDS
        self._silent_since: float | None = None
        self._has_submitted = False

    def check(self) -> None:
        """Slurm would accept some jobs that it can never start, such as one that is too long."""
        try:
            _slurm("sbatch", "--test-only", script=self._script)
        except SlurmError as error:
            raise SlurmError(f"Slurm refuses the job: {error.message}") from None

    def tend(self, working: Set[str]) -> None:
        """Call this often, with the ids of the jobs that have a worker at the scheduler."""
        now = self._clock()
        if working != self._working:
            self._working, self._interval = working, _FIRST_POLL_SECONDS
        for job in (place.job for place in self._places):
            if job and job.id in working:
                job.joined_at = now if job.joined_at is None else job.joined_at
                job.worked_seconds = now - job.joined_at
        if now < self._asked_at + self._interval:
            return
        # All users share one controller, so it is asked less often while nothing changes.
        self._asked_at, self._interval = now, min(2 * self._interval, _LAST_POLL_SECONDS)
        if (statuses := self._statuses()) is None:
            return
        for place in list(self._places):
            if place.job:
                self._follow(place, place.job, statuses.get(place.job.id, _Status(_FORGOTTEN)))
        for place in list(self._places):
            if not place.job:
                self._interval = _FIRST_POLL_SECONDS
                if now >= place.due:
                    self._submit(place)

    def cancel(self) -> None:
        if self._has_submitted:
            self._cancel(f"--name={self._name}")

    def _cancel(self, which: str) -> None:
        try:
            _slurm("scancel", which)
        except SlurmError as error:
            say(f"Run `scancel {which}` yourself, for it failed here: {error.message}")

    def _statuses(self) -> Mapping[str, _Status] | None:
        """None while Slurm does not answer, which says nothing about the jobs."""
        which = ["--me", f"--name={self._name}", "--all", "--states=all"]
        try:
            listing = _slurm("squeue", *which, "--noheader", "--format=%i|%T|%r|%N")
        except SlurmError as error:
            if self._silent_since is None:
                self._silent_since = self._clock()
                say(f"Waiting for Slurm to answer: {error.message}")
            if not self._working and self._clock() - self._silent_since > PATIENCE_SECONDS:
                raise SlurmError(
                    f"Slurm has not answered for {PATIENCE_SECONDS} s: {error.message}"
                ) from None
            return None
        self._silent_since = None
        rows = (line.strip().split("|") for line in listing.splitlines())
        return {row[0]: _Status(*row[1:]) for row in rows if len(row) == 4}

    def _submit(self, place: _Place) -> None:
        log = f"{str(self._logs).replace('%', '%%')}/cgtatlas-%j.log"
        # Slurm holds a requeued job back for two minutes, and a new job need not wait.
        flags = ["--parsable", "--no-requeue", f"--job-name={self._name}", f"--output={log}"]
        self._has_submitted = True
        try:
            answer = _slurm("sbatch", *flags, script=self._script)
        except SlurmError as error:
            self._ended_early(place, f"Slurm refuses a job: {error.message}.", TRIES)
        else:
            place.job = _Job(answer.split()[-1].partition(";")[0])

    def _follow(self, place: _Place, job: _Job, status: _Status) -> None:
        if status.state in _ENDED:
            self._ended(place, job, f"ended: {status}", is_evicted=status.state in _EVICTED)
        elif status.state == "PENDING" and status.reason != job.waits_for:
            job.waits_for = status.reason
            say(f"Job {job.id} waits in the queue: {status.reason}.")
        elif status.state not in ("RUNNING", "COMPLETING") or job.id in self._working:
            job.idle_since = None
        elif job.idle_since is None or self._clock() - job.idle_since <= PATIENCE_SECONDS:
            job.idle_since = self._clock() if job.idle_since is None else job.idle_since
            self._interval = min(self._interval, _IDLE_POLL_SECONDS)
        else:
            self._cancel(job.id)
            self._ended(place, job, f"is {status}, but has had no worker for {PATIENCE_SECONDS} s")

    def _ended(self, place: _Place, job: _Job, how: str, *, is_evicted: bool = False) -> None:
        place.job, news = None, f"Job {job.id} {how}."
        if job.worked_seconds >= WORKING_SECONDS:
            place.early_ends = 0
            say(f"{news} Submitting another.")
        else:
            tries = TRIES_IF_EVICTED if is_evicted else TRIES
            self._ended_early(place, news, tries, self._end_of_log(job))

    def _ended_early(self, place: _Place, news: str, tries: int, log: str = "") -> None:
        place.early_ends += 1
        if place.early_ends < tries:
            pause = PAUSE_SECONDS * place.early_ends
            place.due = self._clock() + pause
            say(f"{news} Submitting another in {pause} s.")
            return
        self._places = [other for other in self._places if other is not place]
        cause = f"{place.early_ends} jobs in a row failed to start or ended at once. {news}{log}"
        if not self._places:
            raise SlurmError(cause)
        say(f"{cause}\nGoing on with one job fewer.")

    def _end_of_log(self, job: _Job) -> str:
        path = self._logs / f"cgtatlas-{job.id}.log"
        try:
            with path.open("rb") as log:
                log.seek(max(0, path.stat().st_size - _LOG_BYTES))
                text = log.read().decode(errors="replace")
        except OSError:
            return f" It left no log; can every node write to {self._logs}?"
        lines = [line for line in text.splitlines() if line and not line.startswith(_TRACEBACK)]
        if not lines:
            return f" Its log {path} is empty."
        return "\n  ".join([f" Its log {path} ends:", *[*dict.fromkeys(lines)][-_LOG_LINES:]])
