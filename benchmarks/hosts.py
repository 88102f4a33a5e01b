"""The census on hosts that share no disk, over TLS and S3, through faults."""

import shutil
import signal

from benchmarks.cluster.network import Host
from benchmarks.cluster.trial import OBSERVED, Trial, run_trial, signal_workers
from benchmarks.harness import Bench


def _add_host(trial: Trial, workers: int) -> Host:
    host, compose = trial.add_node(), trial.compose
    trial.copy_kernels(host)
    shutil.copytree(trial.head.disk / "tls", host.disk / "tls")
    host.start("workers", compose.command("workers", workers), compose.environment("workers"))
    return host


def _faults(trial: Trial) -> None:
    compose, network = trial.compose, trial.network
    settings = compose.environment("scheduler")
    scheduler = trial.head.start("scheduler", compose.command("scheduler"), settings | OBSERVED)
    trial.needed.append(scheduler)
    sizes = (2, 1, 1)
    killed, cut_off, _ = [_add_host(trial, workers) for workers in sizes]
    trial.wait("the workers joined", lambda: len(trial.workers()) == sum(sizes))
    trial.start_run(
        ["cgtatlas", "run", *trial.census, "--scheduler=tls://scheduler:8786"], settings
    )

    trial.reach(1 / 8)
    with trial.holding(killed):
        added = _add_host(trial, 1)
        trial.wait(f"{added.name} joined", lambda: trial.present(added))
        trial.tell(f"{added.name} joined")
        trial.hit(killed, "SIGKILL", lambda: signal_workers(killed, signal.SIGKILL))

    trial.reach(1 / 3)
    trial.hit(cut_off, "cut link", lambda: network.cut(cut_off))
    # Its worker may now write shards that the scheduler has given to others.
    network.mend(cut_off)
    trial.tell(f"link of {cut_off.name} mended")
    trial.finish()


def run(bench: Bench) -> None:
    run_trial(bench, _faults)
