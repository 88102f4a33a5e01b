"""deploy/slurm.py on a Slurm of several nodes, with the store on S3, through faults."""

import re
import secrets
import sys
from importlib.util import find_spec

from benchmarks.cluster.compose import DEPLOY
from benchmarks.cluster.network import INTERFACE, SHARED, Host
from benchmarks.cluster.trial import NODES, OBSERVED, Trial, run_trial
from benchmarks.harness import Bench

_PROGRAMS = ("munged", "slurmctld", "slurmd", "sbatch", "scancel", "sinfo", "squeue")
# Dask then drops a worker that is cut off in time to hold the run until Slurm has noticed too.
_HASTE = {"DASK_DISTRIBUTED__COMM__TIMEOUTS__TCP": "15s"}
_CONFIGURATION = f"""
ClusterName=cgtatlas
SlurmctldHost=scheduler
SlurmUser=root
StateSaveLocation=/tmp/slurm
SlurmdSpoolDir=/tmp/slurm
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MailProg=/bin/true
SlurmdParameters=config_overrides
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SchedulerParameters=sched_interval=2,batch_sched_delay=0
PreemptType=preempt/partition_prio
PreemptMode=REQUEUE
ReturnToService=2
# By default Slurm takes five minutes to give a node up.
SlurmdTimeout=15
NodeName={",".join(NODES)} CPUs=1 RealMemory=2048
PartitionName=batch Nodes=ALL Default=YES PriorityTier=1
PartitionName=urgent Nodes=ALL PriorityTier=2
"""


def _start_slurm(trial: Trial, host: Host, daemon: str, key: bytes) -> None:
    (host.disk / "slurm.conf").write_text(_CONFIGURATION)
    # A host has no cgroups, and slurmd will not start if it has to look for their version.
    (host.disk / "cgroup.conf").write_text("CgroupPlugin=cgroup/v1\n")
    (host.disk / "munge.key").touch(mode=0o600)
    (host.disk / "munge.key").write_bytes(key)
    host.settings["SLURM_CONF"] = "/tmp/slurm.conf"
    host.run(["mkdir", "/run/munge", "/tmp/slurm"])
    files = ["--key-file=/tmp/munge.key", "--log-file=/tmp/munge.log", "--seed-file=/tmp/seed"]
    host.run(["munged", *files])
    trial.needed.append(host.start(daemon, [daemon, "-D"]))


def _add_node(trial: Trial, key: bytes) -> Host:
    node = trial.add_node()
    _start_slurm(trial, node, "slurmd", key)
    return node


def _launcher(trial: Trial, jobs: int, interface: str) -> list[object]:
    network = ["--interface", interface, "--scheduler-interface", INTERFACE]
    job = ["--jobs", jobs, "--cores", 1, "--memory", "2GiB", "--log-directory", SHARED]
    return [sys.executable, DEPLOY / "slurm.py", *network, *job, "--", *trial.census]


def _jobs_that_die(trial: Trial) -> None:
    """The nodes have no such interface, which only a job can find out."""
    launcher = trial.head.start("doomed", _launcher(trial, 1, "none0"))
    trial.wait("the launcher gave up", lambda: launcher.process.poll() is not None)
    error = launcher.output().partition("Error: ")[2]
    is_told = launcher.process.returncode == 1 and "FAILED" in error and "none0" in error
    trial.bench.record("jobs that die at start: the launcher says why", is_told, "", at_least=1)
    if not is_told:
        trial.bench.note(launcher.last_words())


def _faults(trial: Trial) -> None:
    head, network, key = trial.head, trial.network, secrets.token_bytes(128)
    _start_slurm(trial, head, "slurmctld", key)
    nodes = preempted, cut_off, calm = [_add_node(trial, key) for _ in range(3)]
    idle = ["sinfo", "--noheader", "--Node", "--partition=batch", "--format=%t"]
    trial.wait("Slurm", lambda: head.attempt(idle).stdout.split().count("idle") == len(nodes), 0.5)
    _jobs_that_die(trial)
    launcher = trial.start_run(_launcher(trial, len(nodes), INTERFACE), OBSERVED | _HASTE)
    trial.wait("the workers joined", lambda: all(map(trial.present, nodes)))

    def await_news(pattern: str) -> None:
        trial.wait(f"the launcher said {pattern!r}", lambda: re.search(pattern, launcher.output()))
        trial.tell(re.findall(pattern, launcher.output())[0])

    def preempt() -> None:
        urgent = ["--partition=urgent", f"--nodelist={preempted.name}", "--output=/dev/null"]
        head.run(["sbatch", *urgent, "--wrap=sleep infinity"])
        trial.wait("the job was pre-empted", lambda: not trial.present(preempted))

    trial.reach(1 / 8)
    trial.hit(preempted, "pre-emption", preempt)
    with trial.holding(calm):
        await_news(r"Job \d+ ended: PREEMPTED.*")
        await_news(r"(?<=PREEMPTED)(?s:.*?)(Job \d+ waits in the queue.*)")
        added = _add_node(trial, key)
        trial.wait(f"{added.name} joined", lambda: trial.present(added))
        trial.tell(f"{added.name} joined, with the new job")
        head.run(["scancel", "--partition=urgent"])

    trial.reach(1 / 3)
    trial.hit(cut_off, "cut link", lambda: network.cut(cut_off))
    with trial.holding(calm):
        await_news(r"Job \d+ ended: NODE_FAIL.*")
        trial.wait(f"a new job on {preempted.name}", lambda: trial.present(preempted))
        network.mend(cut_off)
        trial.tell(f"{preempted.name} has the new job, and the link of {cut_off.name} is mended")
    trial.finish()
    states = ["--partition=batch", "--states=PENDING,RUNNING"]
    left = head.run(["squeue", "--noheader", *states]).splitlines()
    trial.bench.record("jobs left in the queue", len(left), "", at_most=0)


def run(bench: Bench) -> None:
    if find_spec("dask_jobqueue") is None:
        bench.note("skipped: it needs cgtatlas's `slurm` extra")
        return
    # The launcher needs one folder that all nodes see, for the jobs' logs and the cluster's key.
    run_trial(bench, _faults, programs=_PROGRAMS, shared=bench.folder())
