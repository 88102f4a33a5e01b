"""Workers pause, freeze, crash or are pre-empted, and the scheduler freezes."""

import os
import re
import signal
import threading
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import dask
import psutil
import pytest

from cgtatlas import InputError
from cgtatlas.flows.cluster import client, local_start, stalls, watch
from cgtatlas.flows.cluster.client import Cluster, connect
from cgtatlas.flows.cluster.patience import VARIABLE, Patience, Reminder
from tests.engine.toy import TOY
from tests.processes.relay import Relay
from tests.processes.running import dask_cluster
from tests.processes.unruly import Run, Site, freeze, joined, strike, thaw
from tests.stores import build_study

MB = 10**6


@pytest.fixture(scope="module")
def scheduler():
    with pytest.MonkeyPatch.context() as patch, ExitStack() as stack:
        # Dask gives up on a task at the first death, and never moves one by itself.
        patch.setenv("DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES", "0")
        patch.setenv("DASK_DISTRIBUTED__SCHEDULER__WORK_STEALING", "False")
        patch.setenv("DASK_DISTRIBUTED__SCHEDULER__WORKER_TTL", "1h")
        cluster = stack.enter_context(dask_cluster([]))
        patch.undo()
        yield cluster


@pytest.fixture
def site(scheduler):
    with Site(*scheduler) as site:
        yield site


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    """Runs notice trouble soon. Unless a test calls this, they never give up on a slow host."""
    monkeypatch.setattr(Patience, "silence", 1.5)
    monkeypatch.setattr(Patience, "first_reminder", 1)
    return lambda: monkeypatch.setenv(VARIABLE, "1")


def test_a_worker_paused_for_memory(site, impatient, tmp_path, monkeypatch):
    monkeypatch.setenv("DASK_DISTRIBUTED__WORKER__MEMORY__PAUSE", "0.4")
    (paused,) = joined(site.job("--no-nanny", memory=1000 * MB))
    (tmp_path / "leak-0").write_text(str(400 * MB))
    (tmp_path / "hold-0").touch()
    run = site.run(tmp_path, 2)
    # A paused worker goes on with the shard that it has begun.
    run.until(lambda: run.said("which is finishing its shard"))
    (tmp_path / "hold-0").unlink()
    run.until(lambda: run.said("is paused for memory"))
    assert re.fullmatch(
        rf"No worker can work: worker {paused.name} at \S+ is paused for memory"
        r" \(\S+ MB used of 1.0 GB\). Held up: unruly, numbers \(n1\). Waiting up to 5 min.",
        run.said("is paused for memory")[0],
    )

    impatient()
    message = site.run(tmp_path / "other", 1).error()
    assert re.match("gave up after 1.0 s: no worker can work: .* higher --memory-limit", message)

    fresh = site.job("--no-nanny")
    assert run.numbers() == [0, 1]
    assert run.calls(1) == [fresh.process.pid]


def test_frozen_workers(site, impatient, tmp_path):
    first, second = joined(site.job("--no-nanny"), site.job("--no-nanny"))
    freeze(first)
    run = site.run(tmp_path / "from the start", 8)
    assert run.numbers() == list(range(8))
    assert run.said(f"Going on with the other workers: worker {first.name} at")
    thaw(first)

    # A local run checks no worker, so this one first meets the frozen worker as it warms up.
    freeze(second)
    with connect(Cluster(scheduler=site.address)) as own:
        assert build_study(own, TOY, tmp_path / "warm-up", blocks=1).computed == 2
    thaw(second)

    (folder := tmp_path / "in a shard").mkdir()
    (folder / "hold-0").touch()
    run = site.run(folder, 1, show=lambda stage, done, total: done and freeze(other))
    run.until(lambda: run.calls(0))
    holder, other = sorted((first, second), key=lambda job: job.process.pid not in run.calls(0))
    long_shard = rf"Waiting for unruly, numbers \(n0\) on worker {holder.name} .* still at work"
    run.until(lambda: any(re.search(long_shard, note) for note in run.said("No result for")))
    freeze(holder)
    (folder / "hold-0").unlink()
    # The other worker takes over, and then freezes too, just before caches are trimmed.
    assert run.numbers() == [0]
    assert run.calls(0) == [holder.process.pid, other.process.pid]

    impatient()
    message = site.run(tmp_path / "all", 1).error()
    assert re.match(
        "gave up after 1.0 s: no worker can work: workers .* are not answering", message
    )


def test_a_worker_that_freezes_with_a_result(site, tmp_path):
    preload = """
import os, signal
def dask_setup(worker):
    worker.handlers["get_data"] = lambda **request: os.kill(os.getpid(), signal.SIGSTOP)
"""
    frozen = site.job("--no-nanny", "--preload", preload)
    run = site.run(tmp_path, 1)
    run.until(lambda: frozen.process.status() == psutil.STATUS_STOPPED)
    site.job("--no-nanny")
    assert run.numbers() == [0]
    assert run.calls(0) == [frozen.process.pid]


def test_a_worker_whose_check_hangs_is_named(site, impatient, tmp_path):
    preload = """
import threading
from cgtatlas.flows.cluster import worker_check
worker_check.report = lambda *arguments: threading.Event().wait()
"""
    (job,) = joined(site.job("--no-nanny", "--preload", preload))
    impatient()
    run = site.run(tmp_path, 1)
    assert re.match(f"worker {job.name} at .* has not passed its check .* may hang", run.error())
    assert run.said("to load the code and try the store")


def test_a_local_worker_that_freezes_as_it_starts(tmp_path, monkeypatch):
    preload = f"""
import os, signal
if os.getpid() != {os.getpid()} and not os.path.lexists("{tmp_path}/frozen"):
    try:
        os.symlink(str(os.getpid()), "{tmp_path}/frozen")
        os.kill(os.getpid(), signal.SIGSTOP)
    except FileExistsError:
        pass
"""
    monkeypatch.setattr(local_start, "_CLOSING_SECONDS", 0.5)
    with dask.config.set({"distributed.worker.preload": [preload]}):
        run = Run(tmp_path, Cluster(workers=2), 2)
        assert run.numbers() == [0, 1]
    assert run.said("Not all workers have started")
    assert not psutil.pid_exists(int((tmp_path / "frozen").readlink().name))


def test_a_frozen_scheduler(site, tmp_path, monkeypatch):
    waiting, stopped = (site.run(tmp_path / name, 1) for name in ("waiting", "stopped"))
    for run in waiting, stopped:
        run.until(lambda run=run: run.said("The cluster has no worker yet"))
    site.callback(thaw, site.scheduler)
    freeze(site.scheduler)
    monkeypatch.setattr(client, "CONNECT_SECONDS", 0.5)
    assert "it has not answered in 1.0 s" in site.run(tmp_path / "late", 1).error()
    waiting.until(lambda: waiting.said("The Dask scheduler is not answering. Waiting up to"))
    stopped.watcher.stop.set()
    monkeypatch.setattr(watch, "scheduler_stall", lambda _: stalls.scheduler_stall(Patience(1)))
    assert "gave up after 1.0 s: the Dask scheduler is not answering" in waiting.error()
    assert stopped.error().startswith("interrupted")


def test_pre_emption_is_never_held_against_a_shard(site, tmp_path):
    (tmp_path / "hold-0").touch()
    run = site.run(tmp_path, 1, may_fail=True)
    # After the first, each of these finds the shard on trial.
    strikes = [
        (signal.SIGKILL, ["--nworkers", 2]),
        (signal.SIGTERM, ["--no-nanny"]),
        (signal.SIGKILL, ["--no-nanny"]),
    ]
    for calls, (number, flags) in enumerate(strikes):
        job = site.job(*flags)
        run.until(lambda calls=calls: len(run.calls(0)) > calls)
        strike(job, number)
        run.until(lambda calls=calls: len(run.said("has lost all its workers")) > calls)
    (tmp_path / "hold-0").unlink()
    site.job("--no-nanny")
    assert run.numbers() == [0]
    assert run.said("has lost all its workers")[0].endswith("Waiting without limit.")
    assert run.said("workers went away while they held n0")
    assert not run.said("memory")


def test_a_shard_that_kills_its_worker_is_named_with_the_cause(site, tmp_path):
    site.job(memory=600 * MB)
    (tmp_path / "crash-1").touch()
    crashing = site.run(tmp_path, 8)
    assert re.search(r"again and again on shard n1, by signal 11 .*\. Finished", crashing.error())
    # Its batch had two shards, and the other one is not blamed.
    assert len(list(tmp_path.glob("atlas/shards/unruly/*.json"))) == 7

    (folder := tmp_path / "large").mkdir()
    (folder / "leak-0").write_text(str(600 * MB))
    (folder / "hold-0").touch()
    message = site.run(folder, 1).error()
    assert "shard n0, for lack of memory: its worker's --memory-limit is 600.0 MB" in message


def test_a_wait_of_a_day_takes_few_lines():
    reminder = Reminder(60)
    assert [s // 60 for s in range(86_400) if reminder.is_due(s)] == [2**n for n in range(11)]


@pytest.mark.parametrize("text", ["soon", "0", "-5", "nan"])
def test_a_patience_that_is_no_time_is_refused(monkeypatch, text):
    monkeypatch.setenv(VARIABLE, text)
    with pytest.raises(InputError, match=f"CGTATLAS_PATIENCE must be .* not '{text}'"):
        Patience.of_user()


def test_a_run_says_that_it_waits_for_prefect_and_for_its_store(start, prefect_url, s3):
    bucket, prefect_port = s3.new_bucket(), urlsplit(prefect_url).port
    store_goes_on, prefect_goes_on = threading.Event(), threading.Event()
    with closing(Relay(s3.port)) as store, closing(Relay(prefect_port)) as prefect:
        store.answer = lambda request: store_goes_on.wait() and None
        prefect.answer = lambda request: "flow_runs" in request and prefect_goes_on.wait() and None
        words = ["run", "hydra_exact", "--json", "--store", s3.url(bucket, port=store.port)]
        url = f"http://127.0.0.1:{prefect.port}/api"
        run = start(*words, "--workers", 1, PREFECT_API_URL=url, CGTATLAS_PATIENCE=20)
        run.until(lambda: re.search(f"has waited .* for the store s3://{bucket}", run.err))
        store_goes_on.set()
        run.until(lambda: re.search("has waited .* for Prefect's server", run.err))
        prefect_goes_on.set()
        assert run.result()["computed"] == 1
