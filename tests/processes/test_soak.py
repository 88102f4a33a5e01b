"""A short run of the benchmark `soak`, and its ways of noticing a failure."""

import random
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from benchmarks.soak import has_own_mounts, soak_command
from benchmarks.soak.census import Census, Tally, tables_of
from benchmarks.soak.journal import Journal, append
from cgtatlas.store.address import open_location
from cgtatlas.store.shards import StoredShards
from tests.processes.running import started


def test_twelve_random_faults_change_no_table_and_redo_no_shard(tmp_path):
    if not has_own_mounts():
        pytest.skip("this system gives a process no mounts of its own")
    with started(soak_command(tmp_path, 12, seed=1), cwd=Path(__file__).parents[2]) as soak:
        tally = soak.result()
    assert (sum(tally["hits"].values()), len(tally["hits"])) == (12, 8)
    assert (tally["wrong"], tally["redone"]) == ([], [])


def test_the_soak_notices_a_wrong_table_and_a_shard_that_is_redone(build, tmp_path):
    location = open_location(shutil.copytree(build("sylver", max_genus=3).store, tmp_path / "a"))
    journal, tally = Journal(tmp_path / "journal"), Tally()
    cluster = SimpleNamespace(journal=journal, await_idle=lambda: None)
    place = SimpleNamespace(location=location, empty=lambda: None)
    census = Census(cluster, place, random.Random(0), tally)
    redone, damaged, killed, *others = sorted(StoredShards(location, "sylver").keys())
    append(journal.path, "began", killed)
    append(journal.path, "died")
    for key in (redone, damaged, killed, *others, redone, damaged):
        append(journal.path, "began", key)
        append(journal.path, "finished", key)
    census.damaged[damaged] += 1
    expected = tables_of(location)
    census.judge(expected | {"sylver_census": expected["sylver_census"].slice(1)})
    assert (tally.wrong, tally.redone, tally.mended) == (["sylver_census"], [redone], 1)
