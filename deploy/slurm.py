"""Run cgtatlas on Slurm: the scheduler and the driver here, and the workers in batch jobs."""

import json
import logging
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Set
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import click
import dask
from certificate import write_certificate
from dask.utils import format_bytes, parse_bytes
from distributed import Scheduler, Security, SpecCluster
from distributed.utils import get_ip_interface
from slurm_jobs import Jobs, say

try:
    from dask_jobqueue.slurm import SLURMJob
except ImportError:
    sys.exit("slurm.py needs dask-jobqueue: install cgtatlas with its extra, '.[slurm]'")

_RUN = [sys.executable, "-P", "-m", "cgtatlas.cli", "run"]
_LOOPBACK_ONLY = "127.0.0.1:0"
_LEAST_WORKER_BYTES = 2**28
"""Under a smaller limit Dask kills a worker as it loads its libraries, again and again."""
_TICK_SECONDS = 0.5
_EXIT_SECONDS = 30
"""A run that gives up for lack of workers has exited by then."""
_PROLOGUE = [
    # Compiled kernels and fetched inputs belong on the node's own disk, in a private folder.
    'export CGTATLAS_CACHE="$(mktemp -d)"',
    # Dask imports code from its scratch folder, which by default all users of a node share.
    'export DASK_TEMPORARY_DIRECTORY="$CGTATLAS_CACHE"',
    # Dask's HTTP pages show logs and tasks to anyone, even where the cluster speaks TLS.
    "export DASK_DISTRIBUTED__WORKER__HTTP__ROUTES='[]'",
    "trap 'rm -rf \"$CGTATLAS_CACHE\"' EXIT",
]


def make_scheduler(certificate: Path, key: Path, interface: str) -> SpecCluster:
    """It admits only the holders of the key."""
    files = {"cert": str(certificate), "key": str(key)}
    roles = ("scheduler", "client")
    pairs = {f"tls_{role}_{kind}": path for role in roles for kind, path in files.items()}
    security = Security(require_encryption=True, tls_ca_file=str(certificate), **pairs)
    options = {
        "protocol": "tls://",
        "security": security,
        "interface": interface,
        "dashboard": False,
        "dashboard_address": _LOOPBACK_ONLY,
    }
    private = {"distributed.scheduler.http.routes": [], "temporary-directory": str(key.parent)}
    with dask.config.set(private):
        return SpecCluster(
            scheduler={"cls": Scheduler, "options": options},
            security=security,
            silence_logs=logging.CRITICAL,
        )


def tls_flags(certificate: Path, key: Path) -> list[str]:
    return [f"--tls-ca-file={certificate}", f"--tls-cert={certificate}", f"--tls-key={key}"]


def job_script(address: str, tls: list[str], **job: Any) -> str:
    """Each worker's memory limit is an equal share of the job's memory."""
    flags = [*tls, "--no-dashboard", f"--dashboard-address={_LOOPBACK_ONLY}"]
    script: str = SLURMJob(
        address,
        name="job-$SLURM_JOB_ID",
        **job,
        job_name="cgtatlas",
        processes=job["cores"],
        protocol="tls://",
        python=shlex.quote(sys.executable),
        worker_extra_args=list(map(shlex.quote, flags)),
        job_script_prologue=_PROLOGUE,
    ).job_script()
    return script


def working_jobs(cluster: SpecCluster) -> set[str]:
    """The ids of the jobs that have a worker, from names such as job-17 and job-17-0."""

    async def names(scheduler: Scheduler) -> list[str]:
        return [str(worker.name) for worker in scheduler.workers.values()]

    found = cluster.sync(names, cluster.scheduler)
    return {name.removeprefix("job-").partition("-")[0] for name in found}


def _check(interface: str, memory: str, cores: int) -> None:
    try:
        share = parse_bytes(memory) // cores
        get_ip_interface(interface)
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    if share < _LEAST_WORKER_BYTES:
        raise click.UsageError(
            f"--memory {memory} leaves {format_bytes(share)} for each of {cores} workers, too"
            " little to start; allow about 2GB for each"
        )
    for program in ("sbatch", "squeue", "scancel"):
        if not shutil.which(program):
            raise click.UsageError(f"there is no {program} here; run this on a login node")


def run_with(jobs: Jobs, working: Callable[[], Set[str]], command: list[str]) -> int:
    """Run the command once there is a worker, and again if it fails for lack of one."""

    def has_workers() -> bool:
        jobs.tend(found := working())
        return bool(found)

    while True:
        while not has_workers():
            time.sleep(_TICK_SECONDS)
        empty_at = float("-inf")
        with subprocess.Popen(command) as run:
            try:
                while run.returncode is None:
                    with suppress(subprocess.TimeoutExpired):
                        run.wait(_TICK_SECONDS)
                    if run.returncode != 0 and not has_workers():
                        empty_at = time.monotonic()
            finally:
                run.terminate()
                run.wait()
        # The run waits only minutes for its first worker, and a queue can take hours.
        if run.returncode != 1 or time.monotonic() - empty_at > _EXIT_SECONDS:
            return run.returncode
        say("The run lost all its workers. It will carry on when Slurm starts a job.")


def _run_on(cluster: SpecCluster, jobs: Jobs, command: list[str]) -> int:
    forecast = subprocess.run([*command, "--dry-run", "--json"], stdout=subprocess.PIPE)
    if forecast.returncode:
        return forecast.returncode
    if "--dry-run" in command or not json.loads(forecast.stdout)["computed"]:
        return subprocess.run(command).returncode
    jobs.check()
    say("Waiting for Slurm to start the first job.")
    try:
        return run_with(jobs, partial(working_jobs, cluster), command)
    finally:
        jobs.cancel()


@click.command(context_settings={"show_default": True, "max_content_width": 100})
@click.option("--interface", required=True, help="The network between the nodes, such as ib0.")
@click.option("--scheduler-interface", help="Its name on this host, if that differs.")
@click.option("--jobs", type=click.IntRange(1), default=1, help="Batch jobs, of one node each.")
@click.option("--cores", type=click.IntRange(1), required=True, help="Workers in each job.")
@click.option("--memory", required=True, help="For each job, such as 32GB. Its workers share it.")
@click.option("--walltime", default="01:00:00", help="For each job.")
@click.option("--queue", help="The partition.")
@click.option("--account", help="The account to charge.")
@click.option("--log-directory", default="slurm-logs", help="A folder that all nodes see.")
@click.argument("arguments", nargs=-1, metavar="-- [ARGUMENTS OF cgtatlas run]")
def main(
    scheduler_interface: str | None,
    jobs: int,
    log_directory: str,
    arguments: tuple[str, ...],
    **job: Any,
) -> None:
    """Run cgtatlas on Slurm. A batch job that ends is replaced, and all end with the run."""
    interface = scheduler_interface or job["interface"]
    _check(interface, job["memory"], job["cores"])
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    logs = Path(log_directory).resolve()
    try:
        logs.mkdir(parents=True, exist_ok=True)
        private = tempfile.TemporaryDirectory(prefix=".tls-", dir=logs)
    except OSError as error:
        raise click.ClickException(f"cannot keep logs in {logs}: {error.strerror}") from None
    with private as folder:
        certificate, key = write_certificate(Path(folder))
        with make_scheduler(certificate, key, interface) as cluster:
            address, tls = cluster.scheduler_address, tls_flags(certificate, key)
            command = [*_RUN, *arguments, f"--scheduler={address}", *tls]
            status = _run_on(cluster, Jobs(job_script(address, tls, **job), jobs, logs), command)
    sys.exit(status)


if __name__ == "__main__":
    main()
