"""Damage that `verify --repair` and the same run again must get past."""

import json
import shutil

import pytest

from cgtatlas.store.manifest import FORMAT
from tests.stores import contents, interrupt, overwrite, shard_files

CENSUS = {"max_genus": 8, "rows_genus": 4}


@pytest.fixture(scope="module")
def whole(build):
    return build("sylver", **CENSUS).store


@pytest.mark.parametrize("has_tables", [False, True])
def test_a_shard_that_no_table_has_yet_is_verified(
    cli, client, build, shared_cluster, whole, tmp_path, has_tables
):
    if has_tables:
        build("sylver", tmp_path, max_genus=4, rows_genus=4)
    earlier = set(tmp_path.glob("shards/sylver/*"))
    interrupt(client, "sylver", tmp_path, after="small genera", **CENSUS)
    finished = shard_files(tmp_path)
    first, *_, last = sorted(set(tmp_path.glob("shards/sylver/*.parquet")) - earlier)
    victims = [first, last.with_suffix("").with_suffix(".json")]
    for victim in victims:
        content = victim.read_bytes()
        overwrite(victim, content[:9] + bytes([content[9] ^ 1]) + content[10:])

    found = cli("verify", tmp_path, "--json").json["problems"]
    assert sorted(tmp_path / path for path in found) == victims
    assert cli("verify", tmp_path, "--repair").status == 0
    build("sylver", tmp_path)
    assert len(finished.items() - shard_files(tmp_path).items()) == len(victims)
    assert (cli("verify", tmp_path).status, contents(tmp_path)) == (0, contents(whole))


@pytest.mark.parametrize("pattern", ["*.json", "studies/*", "manifests/*", "shards/*/*.json"])
def test_a_flipped_format_number_is_damage_and_no_newer_format(
    cli, shared_cluster, whole, tmp_path, pattern
):
    store = shutil.copytree(whole, tmp_path / "atlas")
    victim = min(store.glob(pattern))
    victim.write_text(json.dumps(json.loads(victim.read_text()) | {"format": FORMAT + 1}))
    mended = cli("verify", store, "--repair", "--json")
    assert [store / path for path in mended.json["repaired"]] == [victim]
    assert (mended.status, contents(store)) == (0, contents(whole))


def test_a_repair_names_the_run_that_finishes_a_first_commit(
    cli, client, shared_cluster, whole, tmp_path
):
    interrupt(client, "sylver", tmp_path, after="totals", **CENSUS)
    shutil.copytree(whole / "tables/sylver_lost", tmp_path / "tables/sylver_lost")
    answer = cli("verify", tmp_path, "--repair")
    assert "no run has ended yet; `cgtatlas run sylver` goes on" in answer.err
    assert cli("run", "sylver", "--store", tmp_path, "--json").json["computed"] == 0
    assert (cli("verify", tmp_path).status, contents(tmp_path)) == (0, contents(whole))
