"""The Slurm launcher, with a mock Slurm and a clock that the test moves."""

import importlib
import shlex
import signal
import ssl
import subprocess
import sys
from pathlib import Path

import httpx
import psutil
import pytest
from click.testing import CliRunner
from distributed import Worker
from distributed.cli import dask_worker

from tests.deploy.files import DEPLOY, parsed
from tests.deploy.mock_slurm import MockSlurm

LOOPBACK = next(name for name in psutil.net_if_addrs() if name.startswith("lo"))


@pytest.fixture
def launcher(monkeypatch):
    monkeypatch.syspath_prepend(DEPLOY)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    module = importlib.import_module("slurm")
    monkeypatch.setattr(module, "_TICK_SECONDS", 0.01)
    return module


@pytest.fixture
def rules(launcher):
    return importlib.import_module("slurm_jobs")


@pytest.fixture
def slurm(tmp_path, monkeypatch):
    return MockSlurm(tmp_path / "slurm", monkeypatch)


@pytest.fixture
def tended(rules, slurm, tmp_path):
    """Makes jobs, which `tend_for` tends for so many seconds of the test's clock."""

    class Tended(rules.Jobs):
        now = 0

        def __init__(self, count=1):
            super().__init__("the script", count, tmp_path, lambda: self.now)
            self.tend(set())

        def tend_for(self, seconds, *working):
            for _ in range(seconds):
                self.now += 1
                self.tend(set(map(str, working)))

    return Tended


def test_a_job_joins_over_tls_with_its_share_of_memory(launcher, tmp_path):
    certificate, key = launcher.write_certificate(tmp_path / "a key")
    assert key.stat().st_mode & 0o077 == 0
    job = {"interface": LOOPBACK, "cores": 3, "memory": "6GiB", "queue": "long"}
    with launcher.make_scheduler(certificate, key, LOOPBACK) as cluster:
        address = cluster.scheduler_address
        assert cluster.security.get_listen_args("scheduler")["ssl_context"].verify_mode == (
            ssl.CERT_REQUIRED
        )
        pages = f"http://127.0.0.1:{cluster.scheduler.http_server.port}"
        assert httpx.get(f"{pages}/info/main/logs.html", trust_env=False).status_code == 404
        assert Path(cluster.scheduler.local_directory).is_relative_to(key.parent)
    script = launcher.job_script(address, launcher.tls_flags(certificate, key), **job)
    assert {"#SBATCH -p long", "#SBATCH --cpus-per-task=3", "#SBATCH --mem=6G"} <= {
        *script.splitlines()
    }
    ask = "import distributed, dask; print(dask.config.get('distributed.worker.http.routes'))"
    prologue = script.strip().rpartition("\n")[0]
    check = f'{prologue}\nstat -c %a "$DASK_TEMPORARY_DIRECTORY"\n{sys.executable} -c "{ask}"'
    assert subprocess.check_output(["bash"], input=check, text=True).split() == ["700", "[]"]
    worker = parsed(dask_worker.main, shlex.split(script.strip().splitlines()[-1])[3:])
    assert address.startswith("tls://127.0.0.1:") and worker["scheduler"] == address
    assert (worker["n_workers"], worker["nthreads"], worker["memory_limit"]) == ("3", 1, "2.00GiB")
    assert (worker["tls_key"], worker["dashboard_address"]) == (str(key), "127.0.0.1:0")
    assert worker["name"] == "job-$SLURM_JOB_ID"


def test_workers_are_matched_to_their_jobs(launcher, tmp_path):
    certificate, key = launcher.write_certificate(tmp_path / "tls")
    with launcher.make_scheduler(certificate, key, LOOPBACK) as cluster:
        assert launcher.working_jobs(cluster) == set()
        cluster.security.tls_worker_cert = str(certificate)
        cluster.security.tls_worker_key = str(key)
        options = {"security": cluster.security, "dashboard_address": "127.0.0.1:0"}
        options |= {"host": "127.0.0.1", "local_directory": tmp_path}
        for name in ("job-17", "job-8-0", "job-8-1"):
            cluster.worker_spec[name] = {"cls": Worker, "options": options}
        cluster.scale(3)
        cluster.wait_for_workers(3)
        assert launcher.working_jobs(cluster) == {"17", "8"}


@pytest.mark.parametrize(
    ("flag", "status", "message"),
    [
        ("--interface=none0", 2, "'none0' is not a valid network interface"),
        ("--memory=64", 2, "--memory 64 leaves 32 B for each of 2 workers"),
        ("--log-directory=/dev/null/logs", 1, "cannot keep logs in /dev/null/logs: Not a dir"),
    ],
)
def test_bad_input_is_refused(launcher, slurm, tmp_path, monkeypatch, flag, status, message):
    monkeypatch.chdir(tmp_path)
    words = [f"--interface={LOOPBACK}", "--cores=2", "--memory=4GB", flag]
    result = CliRunner().invoke(launcher.main, words)
    assert result.exit_code == status and message in result.stderr
    assert list(tmp_path.iterdir()) == [slurm.folder]


def test_jobs_that_die_at_start_end_the_launcher(launcher, rules, slurm, tmp_path, monkeypatch):
    monkeypatch.setattr(rules, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(rules, "_FIRST_POLL_SECONDS", 0)
    slurm.start_as("FAILED|NonZeroExitCode|node1")
    frames = "".join(f"  File {number}\n" for number in range(20))
    chain = f"Traceback\n{frames}ValueError: the cause\n\nTraceback\n{frames}RuntimeError: vague\n"
    noise = "".join(f"line {number}\n" for number in range(10_000))
    (tmp_path / "cgtatlas-3.log").write_text(noise + 16 * chain)
    job = [f"--interface={LOOPBACK}", "--cores=1", "--memory=2GB", f"--log-directory={tmp_path}"]
    result = CliRunner().invoke(launcher.main, [*job, "--", "nim", f"--store={tmp_path}/atlas"])
    error = result.stderr.partition("Error: ")[2]
    assert result.exit_code == 1 and slurm.submitted == 3
    assert "Job 3 ended: FAILED on node1 (NonZeroExitCode)" in error
    assert error.endswith("the cause\n  RuntimeError: vague\n") and len(error.splitlines()) < 10
    (name,) = slurm.lines("cancelled")
    flags = slurm.lines("flags-3")[0].split()
    assert {name.replace("name", "job-name"), f"--output={tmp_path}/cgtatlas-%j.log"} <= {*flags}
    assert not list(tmp_path.glob(".tls-*"))


def test_a_missing_log_points_to_the_folder(tended, rules, slurm, tmp_path):
    slurm.start_as("FAILED|JobLaunchFailure|node1")
    with pytest.raises(rules.SlurmError, match=f"no log; can every node write to {tmp_path}"):
        tended().tend_for(60)


def test_a_pending_job_is_awaited_and_each_reason_told_once(tended, slurm, capsys):
    slurm.start_as("PENDING|Priority|")
    jobs = tended()
    jobs.tend_for(600)
    slurm.set(1, "PENDING|ReqNodeNotAvail, Reserved for maintenance|")
    jobs.tend_for(600)
    assert capsys.readouterr().err.splitlines() == [
        "Job 1 waits in the queue: Priority.",
        "Job 1 waits in the queue: ReqNodeNotAvail, Reserved for maintenance.",
    ]
    assert slurm.submitted == 1 and len(slurm.lines("asked")) < 50


@pytest.mark.parametrize("end", ["PREEMPTED|None|n", "NODE_FAIL|None|n", "TIMEOUT|TimeLimit|n", ""])
def test_jobs_that_worked_are_replaced_without_limit(tended, rules, slurm, end):
    jobs = tended()
    for job in range(1, rules.TRIES_IF_EVICTED + 2):
        jobs.tend_for(rules.WORKING_SECONDS + 1, job)
        assert slurm.submitted == job
        slurm.set(job, end)
        jobs.tend_for(2)
        assert slurm.submitted == job + 1


@pytest.mark.parametrize(("state", "tries"), [("OUT_OF_MEMORY", 3), ("PREEMPTED", 10)])
def test_jobs_that_join_and_end_at_once_are_not(tended, rules, slurm, state, tries):
    jobs = tended()
    with pytest.raises(rules.SlurmError, match=f"{tries} jobs in a row .* ended: {state}"):
        for job in range(1, 2 * tries):
            jobs.tend_for(3, job)
            slurm.set(job, f"{state}|None|node1")
            jobs.tend_for(60)
    assert slurm.submitted == tries


def test_a_job_that_works_clears_the_early_ends(tended, rules, slurm):
    jobs = tended()
    for job, seconds in enumerate([1, 1, rules.WORKING_SECONDS + 1, 1, 1], 1):
        jobs.tend_for(seconds, job)
        slurm.set(job, "FAILED|None|node1")
        jobs.tend_for(20)
    assert slurm.submitted == 6


@pytest.mark.parametrize("is_refused", [False, True])
def test_the_run_goes_on_with_the_jobs_that_work(tended, slurm, capsys, is_refused):
    jobs = tended(2)
    slurm.start_as("FAILED|None|node2")
    slurm.set(2, "FAILED|None|node2")
    slurm.fail("sbatch", "QOSMaxSubmitJobPerUserLimit" if is_refused else "")
    jobs.tend_for(600, 1)
    said = capsys.readouterr().err
    assert said.count("Going on with one job fewer") == 1 and ("QOSMax" in said) == is_refused
    assert slurm.submitted == (2 if is_refused else 4)


def test_a_running_job_without_a_worker_is_replaced(tended, rules, slurm):
    jobs = tended()
    jobs.tend_for(2 * rules.PATIENCE_SECONDS, 1)
    jobs.tend_for(rules.PATIENCE_SECONDS - 10)
    assert slurm.lines("cancelled") == []
    jobs.tend_for(60)
    assert slurm.lines("cancelled") == ["1"] and slurm.submitted == 2
    with pytest.raises(rules.SlurmError, match="Job 4 is RUNNING on node1, but has had no worker"):
        jobs.tend_for(5 * rules.PATIENCE_SECONDS)


def test_a_lost_node_is_noticed_soon_after_slurm_gives_it_up(tended, slurm):
    jobs = tended()
    jobs.tend_for(100, 1)
    jobs.tend_for(35)
    slurm.set(1, "NODE_FAIL|NodeDown|node1")
    jobs.tend_for(5)
    assert slurm.submitted == 2


def test_a_silent_controller_matters_only_without_workers(tended, rules, slurm, capsys):
    jobs = tended()
    slurm.fail("squeue", "Unable to contact slurm controller")
    jobs.tend_for(2 * rules.PATIENCE_SECONDS, 1)
    assert slurm.submitted == 1 and capsys.readouterr().err.count("Unable to contact") == 1
    with pytest.raises(rules.SlurmError, match=r"has not answered .* Unable to contact"):
        jobs.tend_for(5)


def test_a_job_that_can_never_start_is_refused(rules, slurm, tmp_path):
    slurm.fail("sbatch", "allocation failure:\nRequested time limit is invalid")
    with pytest.raises(rules.SlurmError, match="refuses the job: allocation failure: Requested"):
        rules.Jobs("the script", 1, tmp_path).check()


@pytest.mark.parametrize(("loses_workers", "runs", "status"), [(True, 2, 0), (False, 1, 1)])
def test_only_a_run_that_failed_without_workers_is_started_again(
    launcher, tended, tmp_path, loses_workers, runs, status
):
    started = tmp_path / "started"
    started.touch()
    command = ["sh", "-c", f"echo >> '{started}'; [ $(wc -l < '{started}') = 2 ]"]
    looks = []

    def working():
        looks.append(bool(started.read_text()))
        return set() if loses_workers and sum(looks) == 1 else {"1"}

    assert launcher.run_with(tended(), working, command) == status
    assert len(started.read_text()) == runs


def test_the_run_is_stopped_when_no_job_is_left(launcher, rules, tended, slurm):
    jobs, answers = tended(), iter([{"1"}])
    slurm.start_as("FAILED|None|node1")
    slurm.set(1, "FAILED|None|node1")
    before = set(psutil.Process().children())

    def working():
        jobs.now += 10
        return next(answers, set())

    with pytest.raises(rules.SlurmError):
        launcher.run_with(jobs, working, ["sleep", "3600"])
    assert set(psutil.Process().children()) <= before
