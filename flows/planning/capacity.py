"""Whether the work that is left fits the machine."""

import shutil
from dataclasses import dataclass

from cgtatlas.base.errors import InputError
from cgtatlas.estimate import Estimate
from cgtatlas.flows.planning.plan import Plan
from cgtatlas.store.folder import Folder

MAX_SECONDS = 30 * 86_400


@dataclass(frozen=True)
class Machine:
    workers: int
    workers_on_a_host: int
    memory_bytes: int
    """Of the smallest host."""


def host_memory() -> int:
    """All that this host has, or that its container may use."""
    from distributed.system import MEMORY_LIMIT

    return int(MEMORY_LIMIT)


def size_text(count: float) -> str:
    for unit, size in (("TB", 1e12), ("GB", 1e9), ("MB", 1e6), ("kB", 1e3)):
        if count >= size:
            return f"{count / size:,.1f} {unit}"
    return f"{count:.0f} B"


def time_text(seconds: float) -> str:
    for unit, size in (("days", 86_400), ("h", 3_600), ("min", 60)):
        if seconds >= 2 * size:
            return f"{seconds / size:,.0f} {unit}"
    return f"{seconds:.0f} s" if seconds >= 10 else f"{seconds:.1f} s"


def estimate(plan: Plan, machine: Machine) -> Estimate | None:
    if plan.study.estimate is None or not plan.missing:
        return None
    return plan.study.estimate(plan.params, plan.stored, machine.workers_on_a_host)


def estimate_text(needs: Estimate, machine: Machine) -> str:
    workers = f"{machine.workers} worker{'s' * (machine.workers != 1)}"
    return (
        f"about {time_text(needs.cpu_seconds / machine.workers)} on {workers},"
        f" {size_text(needs.memory_bytes)} of memory and {size_text(needs.disk_bytes)} of disk"
        f" ({needs.basis})"
    )


def shortage(plan: Plan, needs: Estimate, machine: Machine) -> str | None:
    if needs.memory_bytes > machine.memory_bytes:
        return f"there is {size_text(machine.memory_bytes)} of memory"
    if isinstance(plan.location, Folder):
        root = plan.location.root
        free = shutil.disk_usage(next(p for p in (root, *root.parents) if p.exists())).free
        if needs.disk_bytes > free:
            return f"the disk has {size_text(free)} free"
    if needs.cpu_seconds / machine.workers > MAX_SECONDS:
        return f"a run may take {time_text(MAX_SECONDS)}"
    return None


def refuse_if_too_large(plan: Plan, needs: Estimate, machine: Machine) -> None:
    if lack := shortage(plan, needs, machine):
        raise InputError(
            f"{plan.study.name} needs {estimate_text(needs, machine)}, and {lack}."
            " Ask for less, or add --force"
        )
