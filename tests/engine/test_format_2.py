"""A store and a release of format 2, which kept each table's manifest in the table's folder.

Commit ff06d6c wrote `format-2.tar.xz`, and it is never rewritten.
"""

import polars as pl
import pytest

from cgtatlas import read_table
from cgtatlas.store.address import open_location
from cgtatlas.store.manifest import FORMAT
from cgtatlas.store.root import MARKER, store_format
from tests.engine.test_format_1 import NEW_SHARDS, earlier_rows, kept_files, rows, states
from tests.first_release import ARCHIVE, unpack
from tests.release.releases import digests
from tests.stores import overwrite

STUDIES = ["octal", "sylver", "sylver_solve", "welter"]
CURRENT = dict.fromkeys(STUDIES, "current")


@pytest.fixture
def old(tmp_path, shared_cluster):
    return unpack(tmp_path / "second", ARCHIVE.with_name("format-2.tar.xz"))


def test_reading_writes_nothing(cli, old):
    store, before = old / "store", digests(old)
    assert store_format(open_location(store)) == 2
    assert states(cli, store) == CURRENT | {"sylver": "unfinished"}
    assert read_table("sylver_census", store).positions.tolist() == [1, 2, 4, 7, 12, 23]
    assert cli("verify", store).status == cli("verify", old / "release/2").status == 0
    assert digests(old) == before


@pytest.mark.parametrize("has_marker", [True, False])
def test_a_run_reuses_all_and_leaves_only_parquet_in_the_tables(cli, old, has_marker):
    store, before = old / "store", rows(old / "store")
    data = kept_files(store)
    if not has_marker:
        (store / MARKER).unlink()
    assert cli("run", *STUDIES, "--store", store, "--json").json["computed"] == NEW_SHARDS
    assert store_format(open_location(store)) == FORMAT
    assert earlier_rows(store) == before
    assert kept_files(store).items() > data.items()
    for name, found in before.items():
        assert pl.read_parquet(store / "tables" / name).height == len(found)
    assert states(cli, store) == CURRENT

    assert cli("verify", store, "--repair", "--json").json["computed"] == 0


def test_a_manifest_that_was_damaged_before_the_upgrade_is_mended(cli, old):
    store, before = old / "store", rows(old / "store")
    overwrite(store / "tables/claims/_manifest.json", b"{")
    overwrite(store / "tables/octal_survey/_manifest.json", b"{")
    assert cli("verify", store).status == 1
    assert cli("verify", store, "--repair").status == 0
    assert rows(store)["octal_survey"] == before["octal_survey"]


def test_its_release_seeds_a_store_to_which_names_add_one_shard(cli, build, old):
    assert cli("seed", old / "release/2", "--store", old / "seeded").status == 0
    assert states(cli, old / "seeded") == CURRENT
    assert cli("run", *STUDIES, "--store", old / "seeded", "--json").json["computed"] == 0
    named = build("sylver_solve", old / "seeded", positions={"first": "5 7"})
    assert (named.computed, named.table("sylver_names").name.tolist()) == (1, ["first"])
