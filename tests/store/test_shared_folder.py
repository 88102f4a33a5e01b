"""A folder on a file system that remembers which names it did not find, as NFS does."""

import shutil
import subprocess

import pytest

from cgtatlas.flows import engine
from cgtatlas.flows.progress import Watcher
from cgtatlas.flows.study_run import no_orchestrator
from cgtatlas.store.address import open_location
from cgtatlas.store.verify import store_problems
from tests.processes.running import wait_until
from tests.stores import contents, job_for, request_for


@pytest.fixture
def hosts(tmp_path):
    """One folder, as this host sees it and as another does."""
    here, there = tmp_path / "here", tmp_path / "there"
    here.mkdir()
    there.mkdir()
    if not shutil.which("bindfs"):
        pytest.skip("needs bindfs")
    words = ["bindfs", "-f", "--no-allow-other", "-o", "negative_timeout=3600", there, here]
    with subprocess.Popen(words) as mount:
        try:
            wait_until(lambda: here.is_mount() or mount.poll() is not None)
            if mount.poll() is not None:
                pytest.skip("this system gives a process no FUSE mount")
            yield open_location(here), open_location(there)
        finally:
            mount.terminate()


def copied(location, path):
    location.copy(path, "copy")
    return location.read("copy") == b"x"


def swapped(location, path):
    location.swap_folder("table", {"part": path}, ("record", b""))
    return location.read("table/part") == b"x"


def removed(location, path):
    location.remove(path)
    return not any((location.root / path).parent.iterdir())


USES = {
    "read": lambda location, path: location.read(path) == b"x",
    "exists": lambda location, path: location.exists(path),
    "list": lambda location, path: location.list("atlas/shards") == {path: 1},
    "copy": copied,
    "swap": swapped,
    "remove": removed,
}


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("folder", ["", "atlas", "atlas/shards"])
def test_a_file_is_found_that_was_missing_a_moment_ago(hosts, use, folder):
    (here, there), path = hosts, "atlas/shards/a"
    (there.root / folder).mkdir(parents=True, exist_ok=True)
    assert not here.exists(path)
    assert there.list() == {}
    there.write(path, b"x")
    assert not (here.root / path).exists()
    assert USES[use](here, path)


def test_a_driver_commits_what_workers_on_another_host_wrote(hosts, client, build):
    here, there = hosts
    job = job_for(here.root, request_for("sylver", max_genus=8))
    job.location.url = there.url
    assert not engine.run(job, Watcher(), no_orchestrator, client).errors
    assert store_problems(there) == {}
    assert contents(there.url) == contents(build("sylver", max_genus=8).store)
