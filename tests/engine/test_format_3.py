"""A store and a release of format 3, whose tables' manifests had no bounds of parts.

Commit 290a526 wrote `format-3.tar.xz`, and it is never rewritten.
"""

import pytest

from cgtatlas import read_table
from cgtatlas.store.address import open_location
from cgtatlas.store.manifest import FORMAT, TableManifest
from cgtatlas.store.root import store_format
from tests.engine.test_format_1 import NEW_SHARDS, earlier_rows, kept_files, rows, states
from tests.first_release import ARCHIVE, unpack
from tests.release.releases import digests
from tests.stores import overwrite

CURRENT = {"octal": "current", "sylver": "current"}


@pytest.fixture
def old(tmp_path, shared_cluster):
    return unpack(tmp_path / "third", ARCHIVE.with_name("format-3.tar.xz"))


def test_filters_work_on_it_as_it_is(cli, old):
    before = digests(old)
    assert store_format(open_location(old / "store")) == 3
    assert states(cli, old / "store") == CURRENT | {"sylver": "unfinished"}
    for place in (old / "store", old / "release/3"):
        assert len(read_table("sylver_positions", place, filters={"genus": 5})) == 12
        assert cli("verify", place).status == 0
    assert digests(old) == before


def test_a_run_reuses_all_and_adds_the_bounds(cli, old):
    store, before, data = old / "store", rows(old / "store"), kept_files(old / "store")
    assert cli("run", *CURRENT, "--store", store, "--json").json["computed"] == NEW_SHARDS
    assert store_format(open_location(store)) == FORMAT
    assert earlier_rows(store) == before
    assert kept_files(store).items() > data.items()
    assert cli("verify", store).status == 0
    table = TableManifest.read(open_location(store), "sylver_positions")
    genera = [table.bounds[part.sha256]["genus"] for part in table.parts]
    assert genera == [[genus, genus] for genus in range(1, 7)]


def test_a_part_that_was_damaged_before_the_upgrade_gets_its_bounds_when_mended(cli, old):
    store = old / "store"
    overwrite(next(store.glob("tables/sylver_positions/part-000004-*")), b"PAR1")
    assert cli("verify", store, "--repair").status == 0
    assert len(TableManifest.read(open_location(store), "sylver_positions").bounds) == 6


def test_its_release_seeds_a_store(cli, old):
    seeded = cli("seed", old / "release/3", "--store", old / "seeded", "--json").json
    assert seeded["computed"] == NEW_SHARDS
    assert earlier_rows(old / "seeded")["sylver_lost"] == rows(old / "store")["sylver_lost"]
    assert states(cli, old / "seeded") == CURRENT
