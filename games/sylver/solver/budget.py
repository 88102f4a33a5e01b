"""What a search may spend."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from cgtatlas.base.errors import InputError
from cgtatlas.base.resources import process_memory

MEGABYTE = 2**20
MIN_MEMORY_MB, MEMORY_MB, MAX_MEMORY_MB = 8, 1_500, 2**22
SECONDS, BRIEF_SECONDS = 120, 10

# About what Python spends on building one position, in the time of a kernel's steps.
_STEPS_PER_POSITION = 5_000
_LIBRARIES_MB = 400


class OutOfBudgetError(Exception):
    """The search stopped. The message says which limit it met."""

    def __init__(self, limit: str, message: str) -> None:
        super().__init__(message)
        self.limit = limit


@dataclass
class Budget:
    """A step is one vector operation on a position, so a limit on steps repeats exactly."""

    memory_mb: int
    seconds: float = math.inf
    max_steps: float = math.inf
    pause: Callable[["Budget"], None] | None = None
    """Called between slices of the search, for progress and for cancelling."""
    steps: int = field(default=0, init=False)
    states: int = field(default=0, init=False)
    _started: float | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        if not self.seconds > 0:
            raise InputError(f"the time budget must be above 0 seconds, not {self.seconds:g}")
        if not MIN_MEMORY_MB <= self.memory_mb <= MAX_MEMORY_MB:
            raise InputError(
                f"the memory budget must be from {MIN_MEMORY_MB} to {MAX_MEMORY_MB:,} MB"
            )

    def within_job(self) -> "Budget":
        """With no more memory than this process may take, so that it ends and is not killed."""
        room = max(MIN_MEMORY_MB, process_memory().bytes // MEGABYTE - _LIBRARIES_MB)
        return replace(self, memory_mb=min(self.memory_mb, room))

    @property
    def memory_bytes(self) -> int:
        return self.memory_mb * MEGABYTE

    def charge(self, generators: Sequence[int]) -> None:
        """Pay for a position that was built outside the kernel."""
        self.steps += _STEPS_PER_POSITION + generators[0] * max(0, len(generators) - 2)
        self.check()

    def check(self) -> None:
        """The clock starts at the first check, so that compiling is not charged."""
        if self._started is None:
            self._started = time.monotonic()
        if self.pause:
            self.pause(self)
        if self.steps >= self.max_steps:
            raise self._spent("steps", f"{self.max_steps:,.0f} steps")
        if time.monotonic() - self._started >= self.seconds:
            raise self._spent("time", f"{self.seconds:g} s")

    def out_of_memory(self) -> OutOfBudgetError:
        return self._spent("memory", f"{self.memory_mb:,} MB")

    def _spent(self, limit: str, amount: str) -> OutOfBudgetError:
        kind = "work" if limit == "steps" else limit
        message = f"the {kind} budget of {amount} ran out after {self.states:,} positions"
        return OutOfBudgetError(limit, message)
