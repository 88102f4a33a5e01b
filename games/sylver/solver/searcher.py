"""Drives the search kernel in slices, and keeps its table and stack within a budget."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cgtatlas.kernels.sylver.solver import search as machine
from cgtatlas.kernels.sylver.solver.lanes import LANES
from cgtatlas.kernels.sylver.solver.table import LOST, refill
from cgtatlas.sylver.solver.budget import MEGABYTE, Budget

SLICE_STEPS = 10_000_000
_FIRST_WORDS = 2**13
_PIECE_SLOTS = 2**18
_MAX_SLOTS = 2**31 - 1
_SLOTS_PER_FILTER_WORD = 16
_LOAD = 0.7


def lane_type(most_gaps: int) -> np.dtype[Any]:
    """The narrowest lane that holds one more than the gaps of any residue class."""
    return np.min_scalar_type(most_gaps + 1)


class Searcher:
    """Solves positions that hold `modulus` but neither 2 nor 3, all on one table."""

    def __init__(self, modulus: int, lane: np.dtype[Any], budget: Budget) -> None:
        self.modulus, self.lane, self._budget = modulus, lane, budget
        width = -(-modulus // LANES) * LANES
        self._size = width * lane.itemsize // 8
        self._doubled = np.zeros(modulus + width, lane)
        self._registers = np.zeros(machine.REGISTERS, np.int64)
        self._stack = np.zeros(_FIRST_WORDS + 2 * self._size, np.int64)
        self._slots = self._lost = np.zeros(0, np.int64)
        self._rebuild(max(4, _FIRST_WORDS // self._size), self._slots, 0)

    def winning_move(self, kunz: NDArray[Any] | list[int]) -> int:
        """A winning move, or 0 if there is none. `kunz` counts the gaps in each residue class."""
        frame = self._size + machine.TRAILER
        self._stack[: frame + machine.HEADER] = 0
        self._stack.view(self.lane)[: self.modulus] = kunz
        self._registers[machine.FRAME] = frame
        while (status := self._run_slice()) != machine.SOLVED:
            self._budget.check()
            if status == machine.TABLE_FULL:
                self._make_room()
            elif status == machine.STACK_FULL:
                self._grow_stack()
        return int(self._registers[machine.ANSWER])

    def _run_slice(self) -> int:
        registers, budget = self._registers, self._budget
        registers[machine.FUEL] = fuel = int(min(SLICE_STEPS, budget.max_steps - budget.steps))
        room = int(registers[machine.ROOM])
        status = machine.search(
            self._slots, self._lost, self._stack, registers, self._doubled, self.modulus
        )
        budget.steps += fuel - int(registers[machine.FUEL])
        budget.states += room - int(registers[machine.ROOM])
        return status

    def _free_bytes(self) -> int:
        held = self._slots.nbytes + self._lost.nbytes + self._stack.nbytes
        return self._budget.memory_bytes - held

    def _grow_stack(self) -> None:
        if 2 * self._stack.nbytes > self._free_bytes():
            raise self._budget.out_of_memory()
        old, self._stack = self._stack, np.zeros(2 * len(self._stack), np.int64)
        self._stack[: len(old)] = old

    def _make_room(self) -> None:
        """Enlarge the table. At the limit, forget the won positions.

        Each of those has a move to a lost one, which is kept, so it is soon solved again.
        """
        capacity = len(self._slots) // self._size
        slot_bytes = 8 * self._size + 8 / _SLOTS_PER_FILTER_WORD
        fitting = min(int(self._free_bytes() / slot_bytes), _MAX_SLOTS)
        if fitting > 1.25 * capacity:
            # The old table and the new one are held together, so leap to the limit in time.
            wanted = capacity * (4 if self._slots.nbytes < 16 * MEGABYTE else 2)
            larger = fitting if fitting < 2 * wanted else wanted
            self._rebuild(larger, self._slots, int(_LOAD * capacity))
            return
        rows = self._slots.reshape(capacity, self._size)
        is_lost = rows.view(np.uint8)[:, 0] == LOST
        count = int(np.count_nonzero(is_lost))
        if count > 0.6 * _LOAD * capacity:
            raise self._budget.out_of_memory()
        kept = rows[is_lost].ravel()
        del rows
        self._rebuild(capacity, kept, count)

    def _rebuild(self, capacity: int, old: NDArray[np.int64], count: int) -> None:
        self._lost = np.zeros(capacity // _SLOTS_PER_FILTER_WORD + 1, np.int64)
        self._slots = np.zeros(capacity * self._size, np.int64)
        piece = _PIECE_SLOTS * self._size
        for start in range(0, len(old), piece):
            refill(self._slots, self._lost, old[start : start + piece], self._size)
        self._registers[machine.ROOM] = int(_LOAD * capacity) - count
