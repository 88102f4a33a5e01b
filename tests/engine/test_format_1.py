"""Stores, releases and proofs of format 1. Every later release must open and reuse them."""

import json
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from cgtatlas import check_proof, read_table
from cgtatlas.base.digest import digest_of
from cgtatlas.flows.opening import for_writing
from cgtatlas.flows.planning.goal import profile_params
from cgtatlas.flows.planning.plan import make_plan
from cgtatlas.flows.planning.registry import load_study
from cgtatlas.flows.progress import StoppedError, Watcher
from cgtatlas.store.address import open_location
from cgtatlas.store.folder import Folder
from cgtatlas.store.lock import LOCK_FILE
from cgtatlas.store.manifest import read_record, write_record
from cgtatlas.store.release import open_readable
from cgtatlas.store.tables import read_batches
from tests.first_release import first_keys, unpack
from tests.release.releases import digests, publish_tables
from tests.stores import contents

STUDIES = ["day4", "hydra", "nim", "octal", "subtraction", "sylver", "sylver_solve"]
NEW_SHARDS = 1
"""What a small census of an earlier format lacks: the shard of `sylver_by_generators`."""


@pytest.fixture
def store(tmp_path):
    """Made by other code than any release had, so its studies are outdated."""
    return shutil.copytree(Path(__file__).parents[1] / "fixtures/store-format-1", tmp_path / "old")


def test_an_outdated_store_opens_whole(cli, store):
    assert cli("verify", store).status == 0
    assert cli("gc", "--yes", "--store", store, "--json").json["files"] == []
    tables = cli("status", "--store", store, "--json").json["tables"]
    assert len(tables) == 11
    for name, table in tables.items():
        assert len(read_table(name, store)) == table["rows"]
    assert read_table("sylver_census", store).positions.tolist() == [1, 2, 4, 7]
    (kayles,) = read_table("octal_survey", store).itertuples()
    assert (kayles.code, kayles.preperiod, kayles.period) == ("0.77", 71, 12)


def test_an_outdated_store_still_knows_what_it_was_asked_for(build, cli, store):
    assert states(cli, store) == {"octal": "outdated", "sylver": "outdated"}
    assert build("sylver", store).table("sylver_census").lost.tolist() == [1, 0, 1, 0]
    build("octal", store, codes="0.07", heaps=200)
    assert sorted(build("octal", store).table("octal_survey").code) == ["0.07", "0.77"]
    assert cli("verify", store).status == 0


@pytest.fixture
def old(tmp_path, shared_cluster):
    return unpack(tmp_path / "first")


def states(cli, store):
    studies = cli("status", "--store", store, "--json").json["studies"]
    return {name: study["state"] for name, study in studies.items() if study["state"] != "not run"}


def rows(store):
    """Each table's rows, in no order, without the survey's published periods."""

    def of(name):
        pieces = read_batches(open_readable(store), name)
        found = (row.items() for piece in pieces for row in piece.to_pylist())
        return sorted(str([v for c, v in row if not c.startswith("published_")]) for row in found)

    return {name: of(name) for name in contents(store)}


def kept_files(store):
    """The hashes of the shards' files, but for those of the octal survey, which are converted."""
    return {path: h for path, h in digests(store, "shards").items() if "octal" not in str(path)}


def earlier_rows(store):
    """Without the table that the census has gained since, which must cover that census."""
    sums = read_table("sylver_by_generators", store).groupby("genus")[["positions", "lost"]].sum()
    assert sums.equals(read_table("sylver_census", store).set_index("genus")[list(sums)])
    return {name: found for name, found in rows(store).items() if name != "sylver_by_generators"}


def test_reading_shows_it_current_and_writes_nothing(cli, old):
    store, before = old / "store", digests(old)
    assert states(cli, store) == dict.fromkeys(STUDIES, "current") | {"sylver": "unfinished"}
    assert cli("verify", store).status == 0
    forecast = cli("run", *STUDIES, "--store", store, "--dry-run", "--json").json["studies"]
    assert {name: s["computed"] for name, s in forecast.items() if s["computed"]} == {"sylver": 3}
    assert cli("gc", "--store", store, "--dry-run").status == 0
    assert digests(old) == before


def test_a_bare_run_reuses_every_shard_and_finishes_the_interrupted_one(cli, old):
    store, before = old / "store", rows(old / "store")
    result = cli("run", *STUDIES, "--store", store, "--json").json
    # The totals of the census, which the interrupted run had not reached, and its new table.
    assert (result["computed"], result["studies"]["sylver"]["reused"]) == (3, 16)
    assert read_table("sylver_census", store).genus.tolist() == list(range(1, 9))
    assert states(cli, store) == dict.fromkeys(STUDIES, "current")
    assert sorted(path.stem for path in (store / "studies").iterdir()) == STUDIES
    assert {part.stat().st_mode & 0o222 for part in store.glob("tables/*/part-*")} == {0}

    assert cli("gc", "--store", store, "--json").json["unclaimed"] == {}
    assert len(list(store.glob("shards/sylver_solve/*.json"))) == 3
    assert cli("verify", store).status == 0
    assert cli("run", *STUDIES, "--store", store, "--json").json["computed"] == 0
    changed = {name for name, found in rows(store).items() if found != before.get(name, [])}
    assert changed == {table.name for table in load_study("sylver").tables}


def check_that_proofs_are_kept(build, store):
    # Of six shards, only that of {2,5,700} has a game that 100 heaps do not prove.
    assert build("subtraction", store, heaps=10_000).computed == 1
    assert (
        build("sylver_solve", store, positions=["5 7", "16 23 36"], million_steps=999).computed == 0
    )


def test_a_position_with_a_gcd_above_1_gets_the_new_methods_past_the_default_budget(build, old):
    store, won = old / "store", "12 16 20 22 26 30"
    assert build("sylver_solve", store, positions=[won, "16"], million_steps=3000).computed == 0
    rows = build("sylver_solve", store, positions=[won], million_steps=3001).table(
        "sylver_solutions"
    )
    row = rows.set_index("generators").loc[won]
    assert row.has_all_moves and 183 in row.winning_moves


def test_converted_shards_serve_a_larger_budget(build, old):
    check_that_proofs_are_kept(build, old / "store")


def test_its_release_seeds_a_store_that_is_current(cli, build, old):
    assert cli("verify", old / "release/1").status == 0
    assert cli("seed", old / "release/1", "--store", old / "seeded").status == 0
    assert states(cli, old / "seeded") == dict.fromkeys(STUDIES, "current")
    assert earlier_rows(old / "seeded") == rows(old / "store") | {"sylver_names": []}
    assert cli("run", *STUDIES, "--store", old / "seeded", "--json").json["computed"] == 0
    publish_tables(old / "seeded", old / "again")
    check_that_proofs_are_kept(build, old / "seeded")


def test_its_release_is_read_where_it_lies(cli, old):
    release, before = old / "release/1", digests(old)
    assert states(cli, release) == dict.fromkeys(STUDIES, "current")
    assert read_table("sylver_solutions", release).equals(
        read_table("sylver_solutions", old / "store")
    )
    assert cli("diff", release, old / "store", "--json").json["tables"] == {}
    assert digests(old) == before


@pytest.mark.parametrize("source", ["release/1", "store"])
def test_it_is_added_to_a_store_of_today_with_nothing_computed_again(cli, build, old, source):
    store, before = build("sylver", max_genus=3).store, digests(old)
    seeded = cli("seed", old / source, "--store", store, "--json").json
    assert seeded["computed"] == NEW_SHARDS and sorted(seeded["studies"]) == STUDIES
    assert earlier_rows(store) == rows(old / "store") | {"sylver_names": []}
    check_that_proofs_are_kept(build, store)
    assert digests(old) == before


def test_it_is_upgraded_in_a_bucket(cli, old, s3):
    bucket = open_location(s3.new_store())
    for path in open_location(old / "store").list():
        bucket.write(path, (old / "store" / path).read_bytes())
    assert cli("run", *STUDIES, "--store", bucket.url, "--json").json["computed"] == 3
    assert cli("verify", bucket.url).status == 0


def test_a_read_only_copy_serves_every_reader(cli, old):
    store = old / "store"
    (store / "studies/sylver.begun.json").unlink()
    # Permissions would not stop a test that runs as root.
    (store / LOCK_FILE).mkdir()
    before = digests(store)
    unchanged = [name for name in STUDIES if name != "sylver"]
    assert cli("run", *unchanged, "--store", store, "--json").json["computed"] == 0
    assert cli("claims", "--store", store, "--json").json
    publish_tables(store, old / "again")
    assert cli("verify", old / "again/1").status == 0
    assert read_table("sylver_lost", old / "again/1").equals(read_table("sylver_lost", store))
    assert digests(store) == before


def test_an_upgrade_that_is_cut_short_at_any_write_can_be_repeated(cli, old, monkeypatch):
    def upgrade(store, writes):
        left, write = count(writes, -1), Folder.write

        def write_or_stop(*arguments):
            if not next(left):
                raise StoppedError
            write(*arguments)

        with monkeypatch.context() as patch, suppress(StoppedError):
            patch.setattr(Folder, "write", write_or_stop)
            with for_writing(open_location(store), Watcher()):
                return True
        return False

    whole = shutil.copytree(old / "store", old / "whole")
    assert upgrade(whole, 10**6)
    expected = contents(whole), states(cli, whole)
    for writes in count():
        store = shutil.copytree(old / "store", old / str(writes))
        if upgrade(store, writes):
            break
        assert upgrade(store, 10**6)
        assert (contents(store), states(cli, store)) == expected
    assert writes > 10


def test_a_proof_that_a_smaller_budget_had_hidden_comes_back(cli, old):
    # Format 1 let a later run put a lower budget in the record, and `unknown` in the table.
    location = open_location(old / "store")
    record = read_record(location, "studies/sylver_solve.finished.json")
    record["params"]["million_steps"] = 1
    write_record(location, "studies/sylver_solve.finished.json", record)
    assert cli("run", "sylver_solve", "--store", location.url, "--json").json["computed"] == 0
    outcomes = read_table("sylver_solutions", location.url).set_index("generators").outcome
    assert outcomes["16 23 36"] == "P"


def test_runs_too_large_to_keep_have_the_same_keys(old, stored, tmp_path):
    expected = json.loads((old / "keys.json").read_text())
    location = open_location(stored.complete())
    for study in map(load_study, expected["default run"]):
        plan = make_plan(location, study, profile_params(study, "essays"))
        assert digest_of(first_keys(plan)) == expected["default run"][study.name], study.name


def test_its_proof_is_still_accepted(old):
    assert check_proof(json.loads((old / "proof.json").read_text())) == "N"
