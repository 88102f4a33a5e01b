"""A run among other users: its servers refuse them, and its cache is closed to them."""

import os
import stat
import subprocess
import sys
from collections import Counter

import pytest

from tests.processes.conftest import CENSUS
from tests.processes.strangers import dask_identity, kind_of_server, ports_of

NOBODY = 65534
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a folder away")


def test_each_server_of_a_default_run_refuses_a_client_without_its_secret(start, hold, tmp_path):
    run = start(*CENSUS, "--workers", 2, "--store", tmp_path, PREFECT_API_URL=None, **hold.env)
    run.until(lambda: len(list(tmp_path.glob("shards/sylver/*.json"))) >= 5)
    kinds = Counter(map(kind_of_server, ports_of(run.process.pid)))
    # A scheduler, two nannies and two workers. Dask opens a port for pages even if it has none.
    assert kinds == {"Dask": 5, "no pages": 3, "Prefect": 1}
    for process in run.process.children(recursive=True):
        assert "cgtatlas:" not in " ".join(process.cmdline())
    hold.release()
    assert run.result()["reused"] == 0


def test_the_same_call_succeeds_with_the_secret(client):
    context = client.security.get_connection_args("client")["ssl_context"]
    assert dask_identity(client.scheduler.address, context)["type"] == "Scheduler"


@pytest.fixture
def cache_of(tmp_path):
    """The folder that a new process and its child choose, and what they say of it."""
    (tmp_path / "tmp").mkdir()
    ask = "from cgtatlas.base.cache_folder import cache_folder; print(cache_folder(), flush=True)"
    script = f"{ask}; import subprocess, sys; subprocess.run([sys.executable, '-c', {ask!r}])"

    def cache_of(**env):
        kept = {
            k: v for k, v in os.environ.items() if k not in ("CGTATLAS_CACHE", "XDG_CACHE_HOME")
        }
        env = kept | {k: str(v) for k, v in ({"TMPDIR": tmp_path / "tmp"} | env).items()}
        words = [sys.executable, "-c", script]
        ended = subprocess.run(words, env=env, umask=0, capture_output=True, text=True, check=True)
        (folder,) = set(ended.stdout.splitlines())
        return tmp_path / folder, ended.stderr

    return cache_of


def test_the_default_cache_is_private_whatever_the_umask(cache_of, tmp_path):
    folder, said = cache_of(HOME=tmp_path)
    assert (folder.parent, said) == (tmp_path / ".cache/cgtatlas", "")
    for made in (folder, folder.parent, folder.parent.parent):
        assert stat.S_IMODE(made.stat().st_mode) == 0o700


def test_users_may_share_a_folder_with_the_sticky_bit(cache_of, tmp_path):
    (shared := tmp_path / "shared").mkdir()
    shared.chmod(0o1777)
    folder, said = cache_of(CGTATLAS_CACHE=shared)
    assert (folder.parent, stat.S_IMODE(folder.stat().st_mode), said) == (shared, 0o700, "")
    assert stat.S_IMODE(shared.stat().st_mode) == 0o1777


@pytest.mark.parametrize(
    ("mode", "owner", "below"),
    [
        (0o777, None, ""),
        (0o777, None, "mine"),
        pytest.param(0o777, (NOBODY, NOBODY), "", marks=as_root),
        pytest.param(0o755, (NOBODY, NOBODY), "mine", marks=as_root),
        pytest.param(0o775, (0, NOBODY), "", marks=as_root),
    ],
)
def test_a_cache_that_others_can_change_is_never_used(cache_of, tmp_path, mode, owner, below):
    (unsafe := tmp_path / "unsafe").mkdir()
    unsafe.chmod(mode)
    if owner:
        os.chown(unsafe, *owner)
    folder, said = cache_of(CGTATLAS_CACHE=unsafe / below)
    assert folder.parent == tmp_path / "tmp" and not list(unsafe.iterdir())
    assert said.count(f"other users can change {unsafe}") == 1


def test_an_unwritable_cache_costs_one_folder_however_many_processes_run(cache_of, tmp_path):
    (tmp_path / "file").touch()
    folders = {cache_of(CGTATLAS_CACHE=tmp_path / "file/cache")[0] for _ in range(2)}
    assert folders == set((tmp_path / "tmp").iterdir()) and len(folders) == 1


def test_a_planted_folder_is_passed_over_and_nothing_is_left(cache_of, tmp_path):
    (tmp_path / "theirs").mkdir(0o700)
    (planted := tmp_path / f"tmp/cgtatlas-{os.geteuid()}").symlink_to(tmp_path / "theirs")
    folder, _ = cache_of(CGTATLAS_CACHE=tmp_path / "tmp")
    assert folder != planted and list((tmp_path / "tmp").iterdir()) == [planted]
