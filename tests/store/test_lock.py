"""The lock on a folder, and the lease on a bucket."""

import json
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest

from cgtatlas.base.file_lock import locked
from cgtatlas.flows import engine
from cgtatlas.flows.progress import Watcher
from cgtatlas.flows.study_run import no_orchestrator
from cgtatlas.store import lease
from cgtatlas.store.address import open_location
from cgtatlas.store.lease import LEASES, LostLeaseError
from cgtatlas.store.location import UnreachableError
from cgtatlas.store.lock import exclusive
from tests.processes.running import wait_until
from tests.stores import job_for, request_for


class WaitedError(Exception):
    pass


def give_up(message):
    raise WaitedError


@pytest.fixture(scope="module")
def nim_store(build):
    return build("nim").store


def test_without_flock_a_writer_is_told_and_a_reader_goes_on(nim_store, cli, no_flock):
    for words in (["run", "wythoff"], ["gc"], ["verify", "--repair"]):
        answer = cli(*words, "--store", nim_store)
        assert answer.status == 1
        assert answer.err.startswith(f"cgtatlas: cannot lock {nim_store}: its file system has no")
    for words in (["verify"], ["table", "nim_closure"], ["run", "nim"]):
        assert cli(*words, "--store", nim_store).status == 0


def test_without_flock_a_release_is_drafted_and_no_other_draft_is_swept(tmp_path, no_flock):
    from cgtatlas.flows.release.draft import drafting

    destination = open_location(tmp_path)
    with drafting(destination, "1", ["a"], give_up) as first:
        first.write("a", b"first")
        with drafting(destination, "2", ["a"], give_up) as second:
            second.write("a", b"second")
    assert [destination.read(f"{version}/a") for version in "12"] == [b"first", b"second"]


def test_a_lock_holds_though_each_holder_removes_its_file(tmp_path):
    inside, most = [], []

    def take_turns():
        for _ in range(200):
            with locked(tmp_path / "lock"):
                inside.append(1)
                (tmp_path / "lock").touch()
                most.append(len(inside))
                inside.pop()
                (tmp_path / "lock").unlink(missing_ok=True)

    threads = [threading.Thread(target=take_turns) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert most == [1] * 800


@pytest.fixture
def location(s3, relay, monkeypatch):
    monkeypatch.setenv("AWS_MAX_ATTEMPTS", "1")
    return open_location(s3.url(s3.new_bucket(), port=relay.port))


@pytest.mark.skipif(not lease.BOOT_ID.exists(), reason="needs Linux")
def test_a_pid_that_is_dead_here_frees_no_lease_of_a_host_with_the_same_name(
    location, tmp_path, monkeypatch
):
    with exclusive(location):
        (path,) = location.list(LEASES)
        holder = json.loads(location.read(path))
    with subprocess.Popen([sys.executable, "-c", ""]) as ended:
        location.write(path, json.dumps(holder | {"pid": ended.pid}).encode())
    with monkeypatch.context() as other_host:
        (tmp_path / "boot_id").write_text("another boot")
        other_host.setattr(lease, "BOOT_ID", tmp_path / "boot_id")
        with pytest.raises(WaitedError), exclusive(location, give_up):
            pass
    assert list(location.list(LEASES)) == [path]
    with exclusive(location, give_up):
        assert path not in location.list(LEASES)


@pytest.fixture
def pause(monkeypatch):
    """Moves the holder's clock past its lease, with no renewal meanwhile."""
    clock = lease._clock
    monkeypatch.setattr(lease, "RENEWAL_SECONDS", 3600)
    return lambda: monkeypatch.setattr(lease, "_clock", lambda: clock() + lease.LEASE_SECONDS)


@contextmanager
def taken_over(location):
    """By a run that finds every other lease too old."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lease, "LEASE_SECONDS", -1)
        with lease.leased(open_location(location.url), lambda: give_up("")):
            patch.undo()
            yield


def test_a_holder_that_was_paused_and_replaced_changes_nothing(location, pause):
    with exclusive(location):
        location.write("a", b"before")
        with pytest.raises(LostLeaseError), location.writing("a") as temporary:
            temporary.write_bytes(b"after")
            with taken_over(location):
                pause()
        with pytest.raises(LostLeaseError, match="lost its lease"):
            location.write("a", b"after")
        with pytest.raises(LostLeaseError):
            location.copy("a", "b")
        with pytest.raises(LostLeaseError):
            location.remove("a")
    assert location.list() == {"a": len(b"before")}


def test_a_holder_gives_way_to_a_run_that_is_just_taking_over(location, pause):
    with exclusive(location):
        location.write(f"{LEASES}/rival", b"{}")
        pause()
        with pytest.raises(LostLeaseError):
            location.write("a", b"")


def test_a_holder_that_was_cut_off_goes_on_if_nobody_came(location, relay, pause):
    with exclusive(location):
        relay.is_cut = True
        pause()
        with pytest.raises(UnreachableError):
            location.write("a", b"")
        relay.is_cut = False
        location.write("a", b"")
    assert location.list() == {"a": 0}


def test_a_run_that_loses_its_lease_stops_its_workers(s3, client, monkeypatch):
    monkeypatch.setattr(lease, "RENEWAL_SECONDS", 0.02)
    job = job_for(s3.new_store(), request_for("sylver", max_genus=27, rows_genus=2))
    stages = set()

    def is_noticed():
        try:
            job.location.check_lock()
        except LostLeaseError:
            return True
        with taken_over(job.location):
            return False

    def advance(stage, done, total):
        stages.add(stage)
        wait_until(is_noticed)

    with pytest.raises(LostLeaseError):
        engine.run(job, Watcher(advance), no_orchestrator, client)
    assert (stages, job.location.list("tables")) == ({"sylver: small genera"}, {})
