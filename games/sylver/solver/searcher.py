"""Drives the search kernel in slices, on one thread or several, within a budget."""

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cgtatlas.kernels.sylver.solver import search as machine
from cgtatlas.kernels.sylver.solver.lanes import LANES, Words
from cgtatlas.kernels.sylver.solver.moves import FINDINGS, SPARE_LEVELS, TRAILER
from cgtatlas.sylver.solver.budget import MEGABYTE, Budget
from cgtatlas.sylver.solver.hash_table import HashTable

SLICE_STEPS = 10_000_000
SOLO_STEPS = 200_000
"""A search takes these before other threads join it."""
_FIRST_WORDS = 2**13
_MOST_CONSTANT_WORDS = 4
"""Each size up to here has a kernel of its own, and the larger ones share one."""
_MOST_CACHE_BYTES = 16 * MEGABYTE


def lane_type(most_gaps: int) -> np.dtype[Any]:
    """The narrowest lane for positions with at most so many gaps in a residue class."""
    return np.min_scalar_type(most_gaps + SPARE_LEVELS)


class _Thread:
    """What one thread of the kernel has to itself."""

    def __init__(self, modulus: int, lane: np.dtype[Any], size: int) -> None:
        self.stack = np.zeros(_FIRST_WORDS + size + TRAILER, np.int64)
        self.won = np.zeros(size, np.int64)
        self.registers = np.zeros(machine.REGISTERS, np.int64)
        # The padding also keeps the threads' arrays off each other's cache lines.
        self.doubled = np.zeros(3 * modulus + 16 * LANES, lane)[8 * LANES :]


class Searcher:
    """Solves positions that hold `modulus` but neither 2 nor 3, all on one table."""

    def __init__(self, modulus: int, lane: np.dtype[Any], budget: Budget) -> None:
        self.modulus, self.lane, self._budget = modulus, lane, budget
        self._width = -(-modulus // LANES) * LANES
        self._size = size = self._width * lane.itemsize // 8
        self.lost = HashTable(size, size, budget, has_filter=True)
        self._evens = HashTable(size, size + FINDINGS, budget, has_filter=False)
        self._shared = np.zeros(machine.SHARED, np.int64)
        self._threads = [_Thread(modulus, lane, size) for _ in range(budget.threads)]
        budget.holders.add(self)

    @property
    def nbytes(self) -> int:
        own = sum(thread.stack.nbytes + thread.won.nbytes for thread in self._threads)
        return self.lost.nbytes + self._evens.nbytes + own

    def solve(
        self,
        positions: NDArray[np.int64],
        *,
        until: float = math.inf,
        ends_at_loss: bool = False,
        names_move: bool = False,
    ) -> Words:
        """For each Apéry set in turn a winning move, `LOST`, or `PAIRED` unless `names_move`.

        Fewer answers come back if the budget's count of steps reaches `until` first.
        """
        roots, answers = self._keys(positions).ravel(), np.zeros(len(positions), np.int64)
        budget, first, alone_until = self._budget, self._threads[0], self._budget.steps + SOLO_STEPS
        self._shared[machine.ENDS_AT_LOSS] = ends_at_loss
        self._shared[machine.NAMES_MOVE] = names_move
        for thread in self._threads:
            thread.registers[machine.FRAME] = thread.registers[machine.ROOT] = 0
        threads, statuses = [first], [machine.PAUSED if len(answers) else machine.SOLVED]
        while machine.SOLVED not in statuses and budget.steps < until:
            budget.check()
            end = min(until, budget.max_steps)
            if budget.steps >= alone_until:
                threads = self._threads
            elif budget.threads > 1:
                end = min(end, alone_until)
            fuel = int(min(SLICE_STEPS, (end - budget.steps) / len(threads) + 1))
            statuses = self._run_slice(threads, roots, answers, fuel)
            for thread, status in zip(threads, statuses, strict=True):
                if status == machine.STACK_FULL:
                    self._grow_stack(thread)
        return answers[: max(thread.registers[machine.ROOT] for thread in threads)]

    def fitting(self, positions: NDArray[np.int64]) -> NDArray[np.int64]:
        """The Apéry sets before the first that needs wider lanes."""
        limit = (2 ** (8 * self.lane.itemsize) - SPARE_LEVELS) * self.modulus
        if positions.max() < limit:
            return positions
        return positions[: np.argmax(positions.max(axis=1) >= limit)]

    def tell_winners(self, positions: NDArray[np.int64], winners: Sequence[int]) -> None:
        """A winning odd move for each of some Apéry sets with gcd 2."""
        members = positions.copy()
        members[:, 1::2] = 0
        levels, residues = np.divmod(winners, self.modulus)
        cells = (levels << (self._width - 1).bit_length()) + residues
        rows = np.column_stack([self._keys(members), np.zeros_like(cells), cells])
        fits = members.max(axis=1) // self.modulus <= np.iinfo(self.lane).max
        self._evens.add(rows[fits].ravel())

    def _keys(self, positions: NDArray[np.int64]) -> Words:
        counts = np.zeros((len(positions), self._width), self.lane)
        counts[:, : self.modulus] = positions // self.modulus
        return counts.view(np.int64)

    @cached_property
    def _pool(self) -> ThreadPoolExecutor:
        return ThreadPoolExecutor(self._budget.threads)

    def _run_slice(
        self, threads: list[_Thread], roots: Words, answers: Words, fuel: int
    ) -> list[int]:
        lost, evens, shared, budget = self.lost, self._evens, self._shared, self._budget
        self._make_room()
        shared[machine.LOST_ROOM], shared[machine.EVEN_ROOM] = lost.room, evens.room
        shared[machine.STOP], shared[machine.HAS_THREADS] = 0, len(threads) > 1
        tables = lost.slots, lost.bloom, evens.slots, shared
        word_pairs = (0,) * (self._size // 2) if self._size <= _MOST_CONSTANT_WORDS else ()

        def run(thread: _Thread) -> tuple[int, int, int]:
            registers = thread.registers
            registers[machine.FUEL], states = fuel, int(registers[machine.STATES])
            own = thread.won, thread.stack, registers, thread.doubled
            status = machine.search(*tables, roots, answers, *own, self.modulus, word_pairs)
            steps = fuel - int(registers[machine.FUEL])
            return status, steps, int(registers[machine.STATES]) - states

        results = list(self._pool.map(run, threads)) if len(threads) > 1 else [run(threads[0])]
        for _, steps, states in results:
            budget.steps += steps
            budget.states += states
        lost.count += lost.room - int(shared[machine.LOST_ROOM])
        evens.count += evens.room - int(shared[machine.EVEN_ROOM])
        return [status for status, _, _ in results]

    def _make_room(self) -> None:
        self.lost.reserve(1)
        self._evens.reserve(1)
        # A cache of this size misses little, and a larger one is slower to read.
        share = self._budget.memory_bytes // 16 // len(self._threads)
        slots = min(self.lost.slots.nbytes, share, _MOST_CACHE_BYTES) // (8 * self._size)
        for thread in self._threads:
            if thread.won.nbytes < 8 * slots * self._size <= self._budget.free_bytes():
                thread.won = np.zeros(slots * self._size, np.int64)

    def _grow_stack(self, thread: _Thread) -> None:
        if 2 * thread.stack.nbytes > self._budget.free_bytes():
            raise self._budget.out_of_memory()
        old, thread.stack = thread.stack, np.zeros(2 * len(thread.stack), np.int64)
        thread.stack[: len(old)] = old
