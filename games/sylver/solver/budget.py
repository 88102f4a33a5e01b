"""What a search may spend."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol
from weakref import WeakSet

from cgtatlas.base.errors import InputError
from cgtatlas.base.resources import process_memory
from cgtatlas.clock import Clock

MEGABYTE = 2**20
MIN_MEMORY_MB, MEMORY_MB, MAX_MEMORY_MB = 8, 1_500, 2**22
SECONDS, BRIEF_SECONDS = 120, 10
MAX_THREADS = 256
STEPS_FOR_MORE_MOVES = 30 * 10**6
"""With a gcd above 1 the list of winning moves may never be whole, so some searches end here."""

# About what Python spends on building one position, in the time of a kernel's steps.
_STEPS_PER_POSITION = 5_000
_LIBRARIES_MB = 400


class OutOfBudgetError(Exception):
    """The search stopped. The message says which limit it met."""

    def __init__(self, limit: str, message: str) -> None:
        super().__init__(message)
        self.limit = limit


class _Holder(Protocol):
    @property
    def nbytes(self) -> int: ...


@dataclass
class Budget:
    """A step is about the work of trying one move. On one thread, their count repeats exactly."""

    memory_mb: int
    seconds: float = math.inf
    max_steps: float = math.inf
    pause: Callable[["Budget"], None] | None = None
    """Called between slices of the search, for progress and for cancelling."""
    threads: int = 1
    holders: WeakSet[_Holder] = field(default_factory=WeakSet, init=False)
    """What takes memory from it, for as long as each lives."""
    steps: int = field(default=0, init=False)
    states: int = field(default=0, init=False)
    clock: Clock = field(default_factory=Clock, init=False)

    def __post_init__(self) -> None:
        if not self.seconds > 0:
            raise InputError(f"the time budget must be above 0 seconds, not {self.seconds:g}")
        if not MIN_MEMORY_MB <= self.memory_mb <= MAX_MEMORY_MB:
            raise InputError(
                f"the memory budget must be from {MIN_MEMORY_MB} to {MAX_MEMORY_MB:,} MB"
            )
        if not 1 <= self.threads <= MAX_THREADS:
            raise InputError(f"the number of threads must be from 1 to {MAX_THREADS}")

    def within_job(self) -> "Budget":
        """With no more memory than this process may take, so that it ends and is not killed."""
        room = max(MIN_MEMORY_MB, process_memory().bytes // MEGABYTE - _LIBRARIES_MB)
        return replace(self, memory_mb=min(self.memory_mb, room))

    @property
    def memory_bytes(self) -> int:
        return self.memory_mb * MEGABYTE

    def free_bytes(self) -> int:
        return self.memory_bytes - sum(holder.nbytes for holder in self.holders)

    def charge(self, generators: Sequence[int]) -> None:
        """Pay for a position that was built outside the kernel."""
        self.steps += _STEPS_PER_POSITION + generators[0] * max(0, len(generators) - 2)
        self.check()

    def check(self) -> None:
        if self.pause:
            self.pause(self)
        if self.steps >= self.max_steps:
            raise self._spent("steps", f"{self.max_steps:,.0f} steps")
        if self.clock.seconds() >= self.seconds:
            raise self._spent("time", f"{self.seconds:g} s")

    def out_of_memory(self) -> OutOfBudgetError:
        return self._spent("memory", f"{self.memory_mb:,} MB")

    def _spent(self, limit: str, amount: str) -> OutOfBudgetError:
        kind = "work" if limit == "steps" else limit
        message = f"the {kind} budget of {amount} ran out after {self.states:,} positions"
        return OutOfBudgetError(limit, message)
