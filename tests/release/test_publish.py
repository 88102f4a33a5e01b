import errno
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from cgtatlas.base.errors import InputError, StoreError
from cgtatlas.flows.planning import plan
from cgtatlas.flows.progress import StoppedError, Watcher
from cgtatlas.flows.release import publish
from cgtatlas.flows.release.check import release_problems
from cgtatlas.store.address import open_location
from cgtatlas.store.lock import LOCK_FILE, exclusive
from cgtatlas.store.release import is_release
from tests.release.releases import digests, publish_tables, run_command, spoil
from tests.stores import interrupt

KILLED_PUBLISHER = """
import os, signal, sys
from cgtatlas.flows.progress import Watcher
from tests.release.releases import publish_tables

def advance(stage, done, total):
    if stage.startswith("packing"):
        os.kill(os.getpid(), signal.SIGKILL)

publish_tables(*sys.argv[1:], watcher=Watcher(advance))
"""


@pytest.fixture(params=["folder", "s3"])
def destination(request, tmp_path):
    if request.param == "folder":
        return str(tmp_path / "releases")
    return request.getfixturevalue("s3").new_store()


def version_at(destination, version="1"):
    place, mark, settings = destination.partition("?")
    return f"{place}/{version}{mark}{settings}"


def test_the_same_store_gives_the_same_bytes_anywhere(cli, store, config, release, destination):
    (store / "figures/notes.txt").write_text("Not ours, and not for the public.")
    words = ["publish", destination, "--version", "1.0.0", "--store", store, "--config", config]
    result = cli(*words, "--json").json
    assert digests(destination) == {f"1.0.0/{path}": d for path, d in digests(release).items()}
    assert result["studies"] == ["nim", "sylver"]
    assert (result["files"], result["tables"]["sylver_census"]) == (len(digests(release)), 9)
    assert cli("verify", version_at(destination, "1.0.0")).status == 0


def test_a_version_is_never_overwritten(cli, source, destination):
    publish_tables(source, destination)
    before = digests(destination)
    answer = cli("publish", destination, "--version", "1", "--store", source)
    assert answer.status == 2 and "never overwritten" in answer.err
    answer = cli("publish", version_at(destination), "--version", "2", "--store", source)
    assert answer.status == 2 and "is a release itself" in answer.err
    assert digests(destination) == before


def test_a_version_that_appears_meanwhile_is_kept(source, tmp_path):
    def advance(stage, done, total):
        if stage.startswith("packing") and not (tmp_path / "1").exists():
            publish_tables(source, tmp_path)

    with pytest.raises(InputError, match="never overwritten"):
        publish_tables(source, tmp_path, watcher=Watcher(advance))
    assert [path.name for path in tmp_path.iterdir()] == ["1"]
    assert release_problems(open_location(tmp_path / "1")) == {}


def test_foreign_files_are_left_alone(source, destination):
    location = open_location(destination)
    location.write("1/README.md", b"mine")
    with pytest.raises(InputError, match="there already"):
        publish_tables(source, destination)
    publish_tables(source, destination, "1.1")
    assert location.read("1/README.md") == b"mine"


def test_a_killed_publisher_leaves_no_release_and_blocks_nobody(source, destination):
    words = [sys.executable, "-c", KILLED_PUBLISHER, source, destination]
    assert subprocess.run(words, cwd=Path(__file__).parents[2]).returncode == -signal.SIGKILL
    left = {path.rpartition("/")[2] for path in open_location(destination).list()}
    assert "sylver_census.parquet" in left
    assert not left & {"SHA256SUMS", "datapackage.json", "README.md", "CITATION.cff"}
    assert not is_release(open_location(version_at(destination)))
    files = publish_tables(source, destination).files
    assert digests(destination) == {f"1/{path}": file.sha256 for path, file in files.items()}


def test_a_stopped_publisher_leaves_nothing(source, destination):
    watcher = Watcher(lambda stage, done, total: "compacting" in stage and watcher.stop.set())
    with pytest.raises(StoppedError):
        publish_tables(source, destination, watcher=watcher)
    assert digests(destination) == {}


def test_ctrl_c_does_not_say_that_a_draft_is_kept(store, tmp_path):
    words = ["publish", tmp_path / "out", "--version", "1", "--store", store]
    with exclusive(open_location(store)), run_command(*words) as process:
        assert "waiting" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == ("cgtatlas: interrupted\n", 130)
    assert not (tmp_path / "out").exists()


def test_a_full_disk_is_named_and_leaves_nothing(source, tmp_path, monkeypatch):
    def no_space(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(publish, "write_csv", no_space)
    with pytest.raises(StoreError, match=f"cannot write to {tmp_path}: the disk is full"):
        publish_tables(source, tmp_path)
    assert not list(tmp_path.iterdir())


def refusal(cli, store):
    answer = cli("publish", store.parent / "out", "--version", "1", "--store", store)
    assert answer.status == 1 and digests(store.parent / "out") == {}
    return answer.err.splitlines()[-1]


@pytest.mark.parametrize(
    ("pattern", "how"),
    [
        ("tables/sylver_lost/part-*", "altered"),
        ("tables/claims/part-*", "truncated"),
        ("shards/sylver/*.parquet", "truncated"),
        ("shards/nim/*.json", "missing"),
        ("studies/nim.json", "missing"),
        ("figures/*.svg", "altered"),
    ],
)
def test_a_damaged_store_is_refused(cli, store, pattern, how):
    path = min(store.glob(pattern))
    spoil(path, how)
    assert f"{path.relative_to(store)} is {how}" in refusal(cli, store)


def test_a_store_that_cannot_be_locked_is_published(cli, store, tmp_path):
    # Permissions would not stop a test that runs as root.
    (store / LOCK_FILE).unlink(missing_ok=True)
    (store / LOCK_FILE).mkdir()
    assert cli("publish", tmp_path, "--version", "1", "--store", store).status == 0


def test_an_unfinished_study_is_refused(cli, client, store):
    interrupt(client, "welter", store, after="positions", strips="2:5")
    assert "welter is unfinished; `cgtatlas run welter`" in refusal(cli, store)


def test_results_of_other_code_are_refused(cli, store, monkeypatch):
    monkeypatch.setattr(plan, "step_code", lambda step: "edited")
    assert "was computed by other code" in refusal(cli, store)


def test_a_stale_site_is_built_first_and_lacking_credits_are_noted(cli, store, release, tmp_path):
    (store / "site/index.html").unlink()
    (tmp_path / "atlas.toml").write_text('store = "store"')
    answer = cli("publish", tmp_path, "--version", "2", "--config", tmp_path / "atlas.toml")
    assert answer.status == 0 and "states no creators and no license" in answer.err
    assert digests(tmp_path / "2", "site").keys() == digests(release, "site").keys()
    assert "version 2" in (tmp_path / "2/site/index.html").read_text("utf-8")


@pytest.mark.parametrize("version", ["", "..", "../1", "a/b", ".1", "1 0", "1\n", "1" * 65])
def test_a_version_must_name_one_folder(cli, source, tmp_path, version):
    answer = cli("publish", tmp_path / "out", "--version", version, "--store", source)
    assert answer.status == 2 and "cannot name a folder" in answer.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("how", ["missing", "truncated", "altered"])
@pytest.mark.parametrize(
    "path", ["tables/sylver_lost/sylver_lost.parquet", "SHA256SUMS", "cgtatlas-release.json"]
)
def test_verify_names_a_damaged_file_of_a_release(cli, copy, path, how):
    (copy / "notes.txt").write_text("A reader's own.")
    spoil(copy / path, how)
    answer = cli("verify", copy, "--json")
    assert answer.status == 1 and list(answer.json["problems"]) == [path]
    assert path == "cgtatlas-release.json" or answer.json["problems"][path].startswith(how)
