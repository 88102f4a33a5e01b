"""Run cgtatlas on Slurm: the scheduler and the driver here, and the workers in batch jobs."""

import json
import logging
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import click
import dask
from certificate import write_certificate
from dask.utils import parse_bytes
from distributed import Security
from distributed.utils import get_ip_interface

try:
    from dask_jobqueue import SLURMCluster
except ImportError:
    sys.exit("slurm.py needs dask-jobqueue: install cgtatlas with its extra, '.[slurm]'")

_RUN = [sys.executable, "-P", "-m", "cgtatlas.cli", "run"]
_LOOPBACK_ONLY = "127.0.0.1:0"
_PROLOGUE = [
    # Compiled kernels and mapped inputs belong on the node's own disk, in a private folder.
    'export CGTATLAS_CACHE="$(mktemp -d)"',
    # Dask imports code from its scratch folder, which by default all users of a node share.
    'export DASK_TEMPORARY_DIRECTORY="$CGTATLAS_CACHE"',
    # Dask's HTTP pages show logs and tasks to anyone, even where the cluster speaks TLS.
    "export DASK_DISTRIBUTED__WORKER__HTTP__ROUTES='[]'",
    "trap 'rm -rf \"$CGTATLAS_CACHE\"' EXIT",
]


def make_cluster(certificate: Path, key: Path, **job: Any) -> SLURMCluster:
    """A scheduler that admits only the holders of the key. No job is submitted yet."""
    files = {"cert": str(certificate), "key": str(key)}
    roles = ("scheduler", "worker", "client")
    pairs = {f"tls_{role}_{kind}": path for role in roles for kind, path in files.items()}
    interface = job.pop("scheduler_interface") or job["interface"]
    private = {"distributed.scheduler.http.routes": [], "temporary-directory": str(key.parent)}
    with dask.config.set(private):
        return SLURMCluster(
            **job,
            job_name="cgtatlas",
            processes=job["cores"],
            protocol="tls://",
            security=Security(require_encryption=True, tls_ca_file=str(certificate), **pairs),
            scheduler_options={
                "interface": interface,
                "dashboard": False,
                "dashboard_address": _LOOPBACK_ONLY,
            },
            worker_extra_args=[
                # Dask would charge a shared read-only map to every process that touches it.
                "--memory-limit=0",
                "--no-dashboard",
                f"--dashboard-address={_LOOPBACK_ONLY}",
            ],
            job_script_prologue=_PROLOGUE,
            silence_logs=logging.CRITICAL,
        )


def _check(job: dict[str, Any]) -> None:
    try:
        parse_bytes(job["memory"])
        get_ip_interface(job["scheduler_interface"] or job["interface"])
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    if not shutil.which("sbatch"):
        raise click.UsageError("there is no sbatch here; run this on the cluster's login node")


def _run_on(cluster: SLURMCluster, jobs: int, command: list[str]) -> int:
    forecast = subprocess.run([*command, "--dry-run", "--json"], stdout=subprocess.PIPE)
    if forecast.returncode:
        return forecast.returncode
    if json.loads(forecast.stdout)["computed"] and "--dry-run" not in command:
        # dask-jobqueue submits in the background, where a refusal would go unseen.
        trial = subprocess.run(
            ["sbatch", "--test-only"], input=cluster.job_script(), capture_output=True, text=True
        )
        if trial.returncode:
            raise click.ClickException(f"Slurm refuses the job: {' '.join(trial.stderr.split())}")
        click.echo("Waiting for Slurm to start the first job.", err=True)
        cluster.scale(jobs=jobs)
        cluster.wait_for_workers(1)
    with subprocess.Popen(command) as run:
        try:
            return run.wait()
        finally:
            run.terminate()


@click.command(context_settings={"show_default": True, "max_content_width": 100})
@click.option("--interface", required=True, help="The network between the nodes, such as ib0.")
@click.option("--scheduler-interface", help="Its name on this host, if that differs.")
@click.option("--jobs", type=click.IntRange(1), default=1, help="Batch jobs, of one node each.")
@click.option("--cores", type=click.IntRange(1), required=True, help="Workers in each job.")
@click.option("--memory", required=True, help="For each job, such as 64GB.")
@click.option("--walltime", default="01:00:00", help="For each job.")
@click.option("--queue", help="The partition.")
@click.option("--account", help="The account to charge.")
@click.option("--log-directory", default="slurm-logs", help="A folder that all nodes see.")
@click.argument("arguments", nargs=-1, metavar="-- [ARGUMENTS OF cgtatlas run]")
def main(jobs: int, arguments: tuple[str, ...], **job: Any) -> None:
    """Run cgtatlas on Slurm. The batch jobs end with the run."""
    _check(job)
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    logs = Path(job["log_directory"]).resolve()
    logs.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".tls-", dir=logs) as folder:
        certificate, key = write_certificate(Path(folder))
        with make_cluster(certificate, key, **job) as cluster:
            tls = [f"--tls-ca-file={certificate}", f"--tls-cert={certificate}", f"--tls-key={key}"]
            command = [*_RUN, *arguments, f"--scheduler={cluster.scheduler_address}", *tls]
            status = _run_on(cluster, jobs, command)
    sys.exit(status)


if __name__ == "__main__":
    main()
