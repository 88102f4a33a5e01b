"""The command is interrupted, killed, doubled, or given a bad disk."""

import json
import os
import random
import shutil
import signal
import subprocess
import time

import pytest

from cgtatlas import read_table
from cgtatlas.store.address import open_location
from cgtatlas.store.lock import exclusive
from tests.processes.conftest import CENSUS, GENUS
from tests.processes.hold import FREE_SHARDS
from tests.processes.running import is_alive, wait_until
from tests.stores import contents

IN_OWN_MOUNTS = ["unshare", "--map-root-user", "--mount", "sh", "-c"]


def manifests(store):
    return {path: path.stat().st_ino for path in store.glob("shards/sylver/*.json")}


def await_no_orphan(children):
    assert children
    wait_until(lambda: not any(map(is_alive, children)))


def test_a_run_on_one_worker_with_the_embedded_server(start, tmp_path, clean):
    run = start(*CENSUS, "--workers", 1, "--store", tmp_path, PREFECT_API_URL="")
    assert run.result()["reused"] == 0
    assert contents(tmp_path) == clean
    # Progress lines, and nothing of any library's.
    lines = run.err.splitlines()
    assert [line for line in lines[1:] if not line.startswith("sylver: ")] == []
    assert any(f"genus {GENUS}" in line for line in lines)


def test_ctrl_c_ends_quietly_and_leaves_no_process(start, hold, tmp_path, finish):
    (temporary := tmp_path / "temporary").mkdir()
    words = [*CENSUS, "--workers", 2, "--store", tmp_path]
    run = start(*words, PREFECT_API_URL="", TMPDIR=temporary, **hold.env)
    run.until(lambda: len(manifests(tmp_path)) >= 5)
    children = run.process.children(recursive=True)
    os.killpg(run.process.pid, signal.SIGINT)
    assert run.status() == 130
    assert run.err.endswith("cgtatlas: interrupted; finished work is kept\n")
    assert "Traceback" not in run.err
    await_no_orphan(children)
    assert list(temporary.glob("cgtatlas-*")) == []
    finish(tmp_path)


def test_the_driver_is_killed_at_random_moments(start, hold, tmp_path, finish):
    moments = random.Random(8)
    for _ in range(3):
        finished = manifests(tmp_path)
        goal = len(finished) + moments.randint(1, FREE_SHARDS)
        run = start(*CENSUS, "--workers", 2, "--store", tmp_path, **hold.env)
        run.until(lambda goal=goal: len(manifests(tmp_path)) >= goal)
        children = run.process.children(recursive=True)
        time.sleep(moments.uniform(0, 0.02))
        run.process.kill()
        await_no_orphan(children)
        assert "waiting" not in run.err
        assert finished.items() <= manifests(tmp_path).items()
    finish(tmp_path)


def test_a_second_run_waits_and_then_finds_the_work_done(start, build, tmp_path, clean):
    with exclusive(open_location(tmp_path)):
        second = start(*CENSUS, "--store", tmp_path)
        second.until(lambda: "Another run is writing" in second.err)
        build("sylver", tmp_path, max_genus=GENUS, rows_genus=8)
    assert second.result()["computed"] == 0
    assert contents(tmp_path) == clean


@pytest.fixture
def mounts():
    trial = [*IN_OWN_MOUNTS, "mount -t tmpfs tmpfs /mnt"]
    if not shutil.which("unshare") or subprocess.run(trial, capture_output=True).returncode:
        pytest.skip("this system gives a process no mounts of its own")


def test_a_full_disk(start, mounts, tmp_path, finish):
    disk, kept = tmp_path / "disk", tmp_path / "kept"
    disk.mkdir()
    # The first stage takes 2 MB and the whole run over 9. Stages are barriers, so the first
    # is kept whichever worker fills the disk.
    script = 'mount -t tmpfs -o size=5m tmpfs "$0"; "$@"; s=$?; cp -r "$0" "$KEPT"; exit $s'
    run = start(
        *CENSUS, "--force", "--store", disk, before=[*IN_OWN_MOUNTS, script, disk], KEPT=kept
    )
    assert f"cannot write to {disk}: the disk is full" in run.failure()
    finish(kept)


def test_shards_on_another_disk(start, mounts, tmp_path):
    disk, store = tmp_path / "disk", tmp_path / "atlas"
    disk.mkdir()
    store.mkdir()
    (store / "shards").symlink_to(disk)
    steps = ["run sylver --max-genus 6", "forget sylver --max-genus 5", "verify", "gc --json"]
    script = "mount -t tmpfs tmpfs $0" + "".join(f' && "$@" {step} >"$OUT"' for step in steps)
    run = start(before=[*IN_OWN_MOUNTS, script, disk], CGTATLAS_STORE=store, OUT=tmp_path / "out")
    assert run.status() == 0, run.err
    assert json.loads((tmp_path / "out").read_text())["released"]["sylver"]["stages"] == {
        "small genera": 2,
        "totals": 3,
    }
    assert len(read_table("sylver_census", store)) == 5


def test_a_read_only_store(start, build, mounts, tmp_path, clean):
    store = build("sylver", tmp_path / "atlas", max_genus=8, rows_genus=8).store
    script = 'mount --bind "$0" "$0" && mount -o remount,bind,ro "$0" && exec "$@"'
    read_only = [*IN_OWN_MOUNTS, script, store]
    assert "it is read-only" in start(*CENSUS, "--store", store, before=read_only).failure()
    done = start(*CENSUS, "--max-genus", 8, "--store", store, before=read_only)
    assert done.result()["computed"] == 0
    assert build("sylver", store, max_genus=GENUS, rows_genus=8).reused >= 16
    assert contents(store) == clean
