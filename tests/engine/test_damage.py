"""`verify`, its repairs, and `gc`, on stores that have been tampered with."""

import shutil
from functools import partial

import pytest

from cgtatlas import StoreError, read_table
from cgtatlas.flows import engine
from cgtatlas.flows.prefect.connection import no_orchestrator
from cgtatlas.store.address import open_location
from cgtatlas.store.records import mark_begun
from tests.stores import contents

HARMS = {
    "truncated": lambda path: path.write_bytes(path.read_bytes()[:20]),
    "altered": lambda path: path.write_bytes(_altered(path.read_bytes())),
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
def store(whole, tmp_path, client, monkeypatch):
    # Repairs use the session's cluster. Starting one, and Prefect, is tested with processes.
    monkeypatch.setattr(
        engine, "run", partial(engine.run, orchestrator=no_orchestrator, client=client)
    )
    return shutil.copytree(whole, tmp_path / "atlas")


@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize(
    ("pattern", "computed"),
    [
        ("shards/sylver/*.sylver_census.parquet", 1),
        ("shards/sylver/*.json", 1),
        ("tables/sylver_census/*.parquet", 0),
        ("tables/sylver_census/_manifest.json", 0),
        ("studies/sylver.finished.json", 0),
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
    if path.startswith("tables"):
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


def test_gc_removes_only_what_nothing_refers_to(cli, build, whole, store):
    def files():
        return {path for path in store.rglob("*") if path.is_file()}

    folders = ["", "shards", "shards/sylver", "tables/sylver_census", ".cgtatlas-scratch"]
    for folder in folders:
        (store / folder / "_notes.json").write_text("mine")
    needed = files()
    build("sylver", store, max_genus=8)
    build("sylver", store, max_genus=6, exact=True)
    (store / ".cgtatlas-scratch" / ("ab" * 12)).write_text("half a file")
    before = files()

    listed = cli("gc", "--store", store, "--dry-run", "--json").json["files"]
    assert files() == before
    assert {store / path for path in listed} == before - needed != set()
    assert cli("gc", "--store", store).status == 0
    assert files() == needed
    assert build("sylver", store, max_genus=6).computed == 0


def test_gc_keeps_the_shards_of_an_interrupted_run(cli, build, store):
    build("sylver", store, max_genus=8)
    build("sylver", store, max_genus=6, exact=True)
    mark_begun(open_location(store), "sylver", {"max_genus": 8, "rows_genus": 20})
    assert (
        cli("status", "--store", store, "--json").json["studies"]["sylver"]["state"] == "unfinished"
    )
    assert cli("gc", "--store", store, "--json").json["files"] == []


@pytest.mark.parametrize("harm", HARMS)
def test_gc_removes_nothing_when_a_record_is_damaged(cli, store, harm):
    HARMS[harm](store / "studies/sylver.finished.json")
    before = sorted(store.rglob("*"))
    answer = cli("gc", "--store", store)
    assert (answer.status, "verify --repair" in answer.err) == (1, True)
    assert sorted(store.rglob("*")) == before
