"""`verify`, its repairs, and `gc`, on stores that have been tampered with."""

import shutil

import pytest

from cgtatlas import StoreError, read_table
from cgtatlas.flows.planning import plan
from tests.stores import contents, overwrite

HARMS = {
    "truncated": lambda path: overwrite(path, path.read_bytes()[:20]),
    "altered": lambda path: overwrite(path, _altered(path.read_bytes())),
    "missing": lambda path: path.unlink(),
}


def _altered(content):
    if content.startswith(b"{"):
        return content.replace(b'"checksum": "', b'"checksum": "0')
    return content[:9] + bytes([content[9] ^ 1]) + content[10:]


@pytest.fixture(scope="module")
def whole(build):
    return build("sylver", max_genus=6).store


@pytest.fixture
def store(whole, tmp_path, shared_cluster):
    return shutil.copytree(whole, tmp_path / "atlas")


@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize(
    ("pattern", "computed"),
    [
        ("shards/sylver/*.sylver_census.parquet", 0),
        ("shards/sylver/*.json", 0),
        ("tables/sylver_census/*.parquet", 0),
        ("manifests/sylver_census.json", 0),
        ("studies/sylver.json", 0),
        ("cgtatlas-store.json", 0),
    ],
)
def test_damage_is_named_and_just_that_is_mended(cli, whole, store, harm, pattern, computed):
    victim = min(store.glob(pattern))
    path = victim.relative_to(store).as_posix()
    HARMS[harm](victim)

    found = cli("verify", "--store", store, "--json")
    assert found.status == 1
    assert list(found.json["problems"]) == [path]
    assert harm in found.json["problems"][path]
    if path.startswith(("tables", "manifests")):
        with pytest.raises(StoreError, match=f"{victim.name} is {harm}"):
            read_table("sylver_census", store)

    mended = cli("verify", store, "--repair", "--json")
    assert (mended.status, mended.json["computed"]) == (0, computed)
    assert list(mended.json["repaired"]) == [path]
    assert contents(store) == contents(whole)


def test_a_stray_part_would_duplicate_rows_and_so_is_damage(cli, store):
    part = min(store.glob("tables/sylver_census/*.parquet"))
    stray = shutil.copy(part, part.with_name(part.name.replace("part-0", "part-9")))
    assert f"{stray.name}: no part of its table" in cli("verify", store).out
    assert cli("verify", store, "--repair").status == 0
    assert not stray.exists()


def test_damage_to_both_copies_is_computed_again(cli, whole, store):
    for pattern in ("shards/sylver/*.sylver_census.parquet", "tables/sylver_census/*.parquet"):
        HARMS["altered"](min(store.glob(pattern)))
    mended = cli("verify", store, "--repair", "--json")
    assert (mended.status, mended.json["computed"]) == (0, 1)
    assert contents(store) == contents(whole)


def test_an_outdated_study_holds_up_no_repair(cli, build, store, monkeypatch):
    build("nim", store, boxes="2:3")
    before, code = contents(store), plan.step_code
    monkeypatch.setattr(plan, "step_code", lambda s: "edited" if "nim" in s.name else code(s))
    lost = min(store.glob("shards/nim/*.nim_closure.parquet"))
    lost.unlink()
    for pattern in ("tables/nim_closure", "tables/nim_lost_triples", "tables/sylver_census"):
        min(store.glob(f"{pattern}/*.parquet")).unlink()
    min(store.glob("shards/sylver/*.sylver_census.parquet")).unlink()

    answer = cli("verify", store, "--repair", "--json")
    assert (answer.status, answer.json["computed"]) == (1, 1)
    assert [path.split("/")[1] for path in answer.json["problems"]] == ["nim", "nim_closure"]
    assert "its code has changed; `cgtatlas run nim` redoes it" in answer.err
    assert contents(store) == before


@pytest.mark.parametrize("harm", HARMS)
def test_gc_removes_nothing_when_a_record_is_damaged(cli, store, harm):
    HARMS[harm](store / "studies/sylver.json")
    before = sorted(store.rglob("*"))
    answer = cli("gc", "--yes", "--store", store)
    assert (answer.status, "verify --repair" in answer.err) == (1, True)
    assert sorted(store.rglob("*")) == before
    assert cli("status", "--store", store, "--json").json["studies"]["sylver"]["state"] == "damaged"


def test_a_run_rebuilds_deleted_shards_from_the_tables(cli, build, whole, store):
    build("sylver_solve", store, positions=["5 7", "9 10 12"])
    before = contents(store)
    shutil.rmtree(store / "shards")
    words = ["run", "sylver", "--store", store, "--json"]
    assert cli(*words, "--dry-run").json["computed"] == 0
    assert not (store / "shards").exists()
    assert cli(*words).json["computed"] == 0
    assert build("sylver", store, max_genus=7).reused == 12
    # Its batch is a working table, of which no part is a copy.
    assert build("sylver_solve", store).computed == 1
    assert contents(store)["sylver_solutions"] == before["sylver_solutions"]
    assert cli("verify", store).status == 0


def test_parts_are_read_only_links_and_gc_links_a_copy_again(cli, whole, store):
    def parts(folder):
        return [path.stat() for path in folder.glob("tables/*/*.parquet")]

    assert {(part.st_nlink, part.st_mode & 0o222) for part in parts(whole)} == {(2, 0)}
    assert {part.st_nlink for part in parts(store)} == {1}
    # A damaged shard must not replace the whole part.
    HARMS["altered"](min(store.glob("shards/sylver/*.sylver_census.parquet")))
    apart = min(store.glob("tables/sylver_census/*.parquet")).stat().st_size
    result = cli("gc", "--store", store, "--json").json
    assert result["linked_bytes"] == sum(part.st_size for part in parts(store)) - apart
    assert sorted(part.st_nlink for part in parts(store))[:2] == [1, 2]
    assert len(read_table("sylver_census", store)) == 6
