"""How much of its inputs a shard may hold, on the worker that runs it."""

from contextlib import suppress

from distributed import get_worker

from cgtatlas.base.resources import shard_memory

_USABLE_SHARE = 0.7
"""Dask pauses a worker at 0.8 of its limit."""
_PROCESS_BYTES = 450 * 10**6
"""Python, the libraries and the compiled kernels."""
_SHARD_BYTES = 100 * 10**6
"""A shard's own arrays, and the rows that wait to be written."""


def memory_budget() -> int:
    budget = shard_memory()
    # Outside a worker, only the user's budget holds.
    with suppress(ValueError):
        worker = get_worker()
        if limit := worker.memory_manager.memory_limit:
            room = (_USABLE_SHARE * limit - _PROCESS_BYTES) / worker.state.nthreads - _SHARD_BYTES
            return max(0, min(budget, int(room)))
    return budget
