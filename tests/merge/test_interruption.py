"""A seed that is cut short anywhere is finished by the advice that the commands give."""

import shutil
import signal
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from cgtatlas.flows.merge import seed
from cgtatlas.flows.progress import StoppedError, Watcher
from cgtatlas.store.address import open_location
from cgtatlas.store.folder import Folder
from cgtatlas.store.lock import exclusive
from tests.merge.test_seed import FORMAT_1
from tests.release.releases import advised_command, digests, publish_tables, run_command
from tests.stores import contents

KILLED = """
import os, signal, sys
from cgtatlas.flows.merge.seed import Seed, seed
from cgtatlas.flows.progress import Watcher
from cgtatlas.store.address import open_location

def advance(stage, done, total):
    if stage == "seeding: sylver_lost":
        os.kill(os.getpid(), signal.SIGKILL)

seed(Seed(*map(open_location, sys.argv[1:])), Watcher(advance), None)
"""


def cut_short(source, store):
    watcher = Watcher(lambda stage, *_: stage == "seeding: sylver_lost" and watcher.stop.set())
    with pytest.raises(StoppedError):
        seed.seed(seed.Seed(open_location(source), open_location(store)), watcher, None)


@pytest.mark.parametrize("place", ["folder", "s3"])
def test_every_command_gives_the_advice_that_finishes_it(cli, copy, source, place, request):
    release = copy.rename(copy.with_name("a 'release' $HOME"))
    store = (
        request.getfixturevalue("s3").new_store() if place == "s3" else copy.with_name("my atlas")
    )
    words = [sys.executable, "-c", KILLED, release, store]
    assert subprocess.run(words, cwd=Path(__file__).parents[2]).returncode == -signal.SIGKILL
    copied, advice = digests(store, "shards"), set()
    for words in (["publish", copy, "--version", 1], ["verify"], ["run"], ["run", "--dry-run"]):
        answer = cli(*words, "--store", store)
        assert answer.status == 1
        advice.add(tuple(advised_command(answer.err)))
    status = cli("status", "--store", store, "--json").json
    assert status["studies"]["sylver"]["state"] == "unfinished"
    assert advice == {tuple(advised_command(*status["interrupted"]))}
    assert cli("gc", "--yes", "--store", store).status == 0
    assert digests(store, "shards") == copied != {}

    assert cli(*advice.pop(), "--json").json["computed"] == 0
    assert contents(store) | {"claims": ""} == contents(source) | {"claims": ""}
    assert cli("verify", store).status == 0


@pytest.mark.parametrize("is_outdated", [False, True])
def test_it_may_stop_before_any_write(cli, build, tmp_path, monkeypatch, is_outdated):
    publish_tables(build("nim", boxes="2:5 3:2").store, tmp_path)
    mine = build("day4", draws=2).store
    if not is_outdated:
        build("nim", mine, boxes="2:3 4:1")
        # With a user's file in it, a table is changed part by part, as on S3.
        (mine / "tables/nim_closure/notes.txt").touch()
    release = FORMAT_1 if is_outdated else tmp_path / "1"

    def seeded(name, writes):
        store, left, writing = (
            shutil.copytree(mine, tmp_path / name),
            count(writes, -1),
            Folder.writing,
        )

        def write_or_stop(folder, path):
            if folder.root == store and next(left) <= 0:
                raise StoppedError
            return writing(folder, path)

        with monkeypatch.context() as patch:
            patch.setattr(Folder, "writing", write_or_stop)
            return store, cli("seed", release, "--store", store).status == 0

    whole, _ = seeded("whole", 10**6)
    for writes in count(1):
        store, is_done = seeded(f"after-{writes}", writes)
        if is_done:
            break
        advice = advised_command(*cli("status", "--store", store, "--json").json["interrupted"])
        assert cli(*advice, "--json").json["computed"] == 0
        for folder in ("tables", "parents", "seedings"):
            assert digests(store, folder) == digests(whole, folder)
    assert writes > 8


def test_files_that_were_copied_are_not_copied_again(cli, release, tmp_path):
    cut_short(release, tmp_path)
    copied = {path: path.stat().st_ino for path in tmp_path.glob("shards/*/*")}
    assert copied and cli("seed", release, "--store", tmp_path).status == 0
    assert copied == {path: path.stat().st_ino for path in copied}


def test_the_release_may_be_fetched_again_elsewhere_or_given_up(cli, copy, release, tmp_path):
    for name in ("a", "b"):
        cut_short(copy, tmp_path / name)
    shutil.rmtree(copy)
    assert cli("seed", release, "--store", tmp_path / "a").status == 0
    assert cli("verify", tmp_path / "a").status == 0

    store = tmp_path / "b"
    assert cli("run", "day4", "--set", "day4.draws=2", "--store", store).status == 0
    assert cli("seed", release, "--store", store, "--abandon").status == 2
    assert cli("seed", copy, "--store", store, "--abandon").status == 0
    assert cli("gc", "--store", store).status == cli("verify", store).status == 0
    assert digests(store, "shards/sylver") == digests(store, "shards/nim") == {}
    assert cli("run", "sylver", "--max-genus", 3, "--store", store).status == 0


def test_ctrl_c_prints_the_command(build, release):
    store = build("nim", boxes="2:3").store
    words = ["seed", str(release), "--store", str(store), "--skip", "nim"]
    with exclusive(open_location(store)), run_command(*words) as process:
        assert "waiting" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert (advised_command(process.stderr.read()), process.wait()) == (words, 130)
