"""Whether the work that is left fits the machine."""

from dataclasses import dataclass, replace

from cgtatlas.base.resources import Memory
from cgtatlas.base.units import size_text, time_text
from cgtatlas.estimate import Estimate
from cgtatlas.flows.planning.plan import Plan
from cgtatlas.flows.plugins.mistakes import blaming

MAX_SECONDS = 30 * 86_400


@dataclass(frozen=True)
class Machine:
    workers: int
    workers_on_a_host: int
    memory: Memory
    """Of the smallest host, or of the job on it."""
    process_memory: Memory


def estimate(plan: Plan, machine: Machine) -> Estimate | None:
    if plan.study.estimate is None or not plan.missing:
        return None
    with blaming(plan.study, plan.study.estimate):
        return plan.study.estimate(plan.params, plan.stored, machine.workers_on_a_host)


def estimate_text(needs: Estimate, machine: Machine) -> str:
    workers = f"{machine.workers} worker{'s' * (machine.workers != 1)}"
    return (
        f"about {time_text(needs.cpu_seconds / machine.workers)} on {workers},"
        f" {size_text(needs.memory_bytes)} of memory and {size_text(needs.disk_bytes)} of disk"
        f" ({needs.basis})"
    )


def shortage(plan: Plan, needs: Estimate, machine: Machine) -> str | None:
    if needs.memory_bytes > machine.memory.bytes:
        return str(machine.memory)
    if needs.memory_bytes > machine.process_memory.bytes:
        # Each worker maps all that the workers share, so it needs what a lone worker would.
        alone = estimate(plan, replace(machine, workers_on_a_host=1))
        if alone and alone.memory_bytes > machine.process_memory.bytes:
            return f"{machine.process_memory} to a process"
    if needs.disk_bytes > (free := plan.location.free_bytes()):
        return f"the disk has {size_text(free)} free"
    if needs.cpu_seconds / machine.workers > MAX_SECONDS:
        return f"a run may take {time_text(MAX_SECONDS)}"
    return None
