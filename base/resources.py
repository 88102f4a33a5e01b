"""The cores and the memory that this job was given, which may be far less than its host has."""

import gc
import math
import os
import resource
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cgtatlas.base.units import size_text
from cgtatlas.base.user_input import whole_number

OWN_CGROUPS = Path("/proc/self/cgroup")
CGROUP_ROOT = Path("/sys/fs/cgroup")
SHARD_MEMORY = "CGTATLAS_SHARD_MEMORY_MB"
_SHARD_MEGABYTES = 400
_ULIMITS = {"-v": resource.RLIMIT_AS, "-d": resource.RLIMIT_DATA, "-m": resource.RLIMIT_RSS}
_M_ARENA_MAX = -8
_BYTES_PER_PROCESS = 500 * 2**20
"""Of a worker that compiles kernels, or of a process that draws."""
_THREADS_PER_PROCESS = 32
_RESERVED_PROCESSES = 1
"""The driver and Prefect's server together take about as much as one worker."""


class Memory(NamedTuple):
    bytes: int
    source: str
    """Who set the limit, as the subject of "allows"."""

    def __str__(self) -> str:
        return f"{self.source} allows {size_text(self.bytes)} of memory"


def process_memory() -> Memory:
    """What one process may take: the job's memory, or less under `ulimit`."""
    limits = (Memory(n, f"ulimit {flag}") for flag, kind in _ULIMITS.items() for n in _ulimit(kind))
    return min([job_memory(), *limits])


def shard_memory() -> int:
    """How many bytes of its inputs a shard may hold at once, unless its worker has too few."""
    text = os.environ.get(SHARD_MEMORY)
    return 10**6 * (whole_number(text, SHARD_MEMORY) if text else _SHARD_MEGABYTES)


def reserve_little() -> None:
    """Keep libraries from reserving for the whole host. Call this before they are imported."""
    # OpenBLAS starts a thread for each core, and no kernel of ours has a use for them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if not any(map(_ulimit, _ULIMITS.values())):
        return
    import ctypes

    # A ulimit counts address space: 1 GB for Arrow's allocator, and 64 MB a thread for malloc's.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    os.environ.setdefault("MALLOC_ARENA_MAX", "1")
    with suppress(AttributeError):
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def usable_processes() -> int:
    """One for each core of the job, as far as its memory and its limit on threads allow."""
    has_affinity = hasattr(os, "sched_getaffinity")
    cores = [len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1]
    cores += [*_slurm("CPUS_PER_TASK"), *_slurm("CPUS_ON_NODE")]
    for files in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
        cores += [math.ceil(quota / period) for quota, period in _cgroup_limits("cpu", *files)]
    threads = [*_ulimit(resource.RLIMIT_NPROC), *(n for (n,) in _cgroup_limits("pids", "pids.max"))]
    room = [
        job_memory().bytes // _BYTES_PER_PROCESS,
        *(n // _THREADS_PER_PROCESS for n in threads),
    ]
    return max(1, min(*cores, min(room) - _RESERVED_PROCESSES))


def job_memory() -> Memory:
    """What all the processes of this job may take together."""
    limits = [Memory(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"), "this machine")]
    for file in ("memory.max", "memory.high", "memory.limit_in_bytes"):
        limits += [Memory(size, "this job's cgroup") for (size,) in _cgroup_limits("memory", file)]
    cores = _slurm("CPUS_ON_NODE") or _slurm("CPUS_PER_TASK") or [1]
    megabytes = _slurm("MEM_PER_NODE") or [each * cores[0] for each in _slurm("MEM_PER_CPU")]
    return min(limits + [Memory(count * 2**20, "Slurm") for count in megabytes])


def _slurm(name: str) -> list[int]:
    """The variable's number, if it has one. To Slurm, 0 means all that the node has."""
    text = os.environ.get(f"SLURM_{name}", "")
    return [int(text)] if text.isdecimal() and int(text) else []


def _ulimit(kind: int) -> list[int]:
    soft, _ = resource.getrlimit(kind)
    return [] if soft == resource.RLIM_INFINITY else [soft]


@cache
def _cgroup_limits(controller: str, *files: str) -> list[list[int]]:
    """The numbers in these files, for each cgroup that sets them. "max" and -1 mean no limit.

    They are read once, since that takes longer than solving a small position.
    """
    limits = []
    for folder in _cgroup_folders(controller):
        with suppress(OSError, ValueError):
            numbers = [int(word) for file in files for word in (folder / file).read_text().split()]
            if min(numbers) > 0:
                limits.append(numbers)
    return limits


def _cgroup_folders(controller: str) -> Iterator[Path]:
    """This process's cgroup and all above it, since Slurm and systemd set limits further up."""
    with suppress(OSError):
        for line in OWN_CGROUPS.read_text().splitlines():
            # Version 2 has one hierarchy, whose line names no controller.
            _, controllers, path = line.split(":", 2)
            if not controllers or controller in controllers.split(","):
                own = Path(path.lstrip("/"))
                yield from (CGROUP_ROOT / controllers / group for group in (own, *own.parents))


def collect_garbage_rarely() -> None:
    """For a process of our own. Imports and long lists make many objects, and little garbage."""
    gc.set_threshold(100_000)
