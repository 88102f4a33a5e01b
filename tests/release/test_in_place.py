"""A release is read where it lies, and nothing of it is used unchecked."""

import shutil

import pandas as pd
import pytest

from cgtatlas import StoreError, read_table
from cgtatlas.flows.release import compact
from cgtatlas.store import blocks
from cgtatlas.store import release as release_module
from cgtatlas.store.address import open_location
from cgtatlas.store.release_record import RECORD
from cgtatlas.store.tables import table_names
from tests.merge.forging import edit_record, miscomputed, vouch_for, where
from tests.release.releases import digests, publish_tables, spoil

CENSUS = "tables/sylver_census/sylver_census.parquet"


@pytest.fixture(params=["folder", "s3"])
def place(request, copy):
    if request.param == "folder":
        return str(copy)
    bucket = open_location(request.getfixturevalue("s3").new_store())
    for path in open_location(copy).list():
        if not path.startswith(("site/", "figures/")):
            bucket.write(path, (copy / path).read_bytes())
    return bucket.url


def test_every_reader_sees_what_the_store_has(cli, place, source, tmp_path, monkeypatch):
    before = digests(place)
    for name in table_names(open_location(source)):
        pd.testing.assert_frame_equal(read_table(name, place), read_table(name, source))
    for words in (
        ["table", "sylver_lost", "--columns", "genus", "--limit", 9],
        ["claims", "--json"],
    ):
        ours, theirs = (cli(*words, "--store", where) for where in (source, place))
        assert (theirs.status, theirs.out) == (0, ours.out)
    ours, theirs = (cli("status", "--json", "--store", where).json for where in (source, place))
    assert theirs["studies"] == ours["studies"]
    for name, table in ours["tables"].items():
        assert theirs["tables"][name] | {"bytes": 0} == table | {"bytes": 0}
    assert (theirs["release"]["version"], theirs["release"]["doi"]) == ("1.0.0", "10.1234/abcd")
    assert "Version 1.0.0" in cli("status", "--store", place).out
    assert digests(place) == before


@pytest.mark.parametrize("how", ["altered", "truncated", "missing"])
def test_a_damaged_table_is_refused_and_the_others_are_read(cli, copy, how):
    spoil(copy / CENSUS, how)
    with pytest.raises(StoreError, match=f"{CENSUS} is {how}.*fetch it again"):
        read_table("sylver_census", copy)
    for words in (["table", "sylver_census"], ["claims"]):
        answer = cli(*words, "--store", copy)
        assert (answer.status, answer.out) == (1, "") and f"{CENSUS} is {how}" in answer.err
    assert len(read_table("nim_closure", copy)) == 2
    state = cli("status", "--store", copy, "--json").json["studies"]["sylver"]["state"]
    assert state == ("current" if how == "altered" else "damaged")


@pytest.mark.parametrize("has_block_hashes", [True, False])
def test_a_large_file_is_checked_block_by_block(
    cli, build, tmp_path, monkeypatch, has_block_hashes
):
    for module in (blocks, release_module):
        monkeypatch.setattr(module, "BLOCK_BYTES", 4096)
    monkeypatch.setattr(compact, "GROUP_ROWS", 1000)
    store = build("sylver", max_genus=18).store
    publish_tables(store, tmp_path)
    release = tmp_path / "1"
    if not has_block_hashes:
        edit_record(release, RECORD, lambda record: record.pop("blocks"))
    assert read_table("sylver_positions", release).equals(read_table("sylver_positions", store))
    spoil(release / "tables/sylver_positions/sylver_positions.parquet", "altered")
    with pytest.raises(StoreError, match="altered"):
        read_table("sylver_positions", release)
    # The first rows lie in blocks that are whole, and with their hashes no other is read.
    answer = cli("table", "sylver_positions", "--limit", 3, "--store", release)
    assert answer.status == (0 if has_block_hashes else 1)


def test_claims_are_judged_on_the_tables_and_not_taken_on_trust(cli, build, tmp_path):
    store = build("sylver", max_genus=16).store
    assert cli("claims", "--store", store).status == 0
    change = where(genus=7)(lost=30)
    publish_tables(miscomputed(store, tmp_path / "s", "sylver", "sylver_census", change), tmp_path)
    release = tmp_path / "1"
    shutil.copytree(store / "figures", release / "figures")
    vouch_for(release, "figures/_manifest.json")
    assert read_table("claims", release).set_index("id").status["census-lost-to-16"] == "reproduced"
    answer = cli("claims", "--store", release)
    assert answer.status == 1 and "failed to reproduce" in answer.err


@pytest.mark.parametrize("words", [["run", "nim"], ["gc"], ["forget", "nim"], ["site"]])
def test_no_command_writes_to_it(cli, copy, words):
    before = digests(copy)
    answer = cli(*words, "--store", copy)
    assert answer.status == 2 and "`cgtatlas seed` makes a store of it" in answer.err
    assert digests(copy) == before
