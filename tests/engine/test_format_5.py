"""An octal survey with narrow cells and no published periods, as formats 1 to 5 stored it."""

import json
import shutil

import pyarrow.parquet as pq
import pytest

from cgtatlas import read_table
from cgtatlas.figures.site.survey import read_survey
from cgtatlas.flows.opening import previewed
from cgtatlas.schemas.octal import SEQUENCES, SURVEY
from cgtatlas.store.address import open_location
from cgtatlas.store.lock import LOCK_FILE
from cgtatlas.store.records import StudyRecord
from cgtatlas.store.shards import StoredShards
from cgtatlas.store.tables import table_manifest
from cgtatlas.store.verify import store_problems
from tests.first_release import unpack
from tests.release.releases import publish_tables
from tests.stores import contents, overwrite

OTHERS = ("day4", "hydra", "nim", "subtraction", "sylver", "sylver_solve")


@pytest.fixture
def old(tmp_path, shared_cluster):
    return unpack(tmp_path / "old")


@pytest.fixture(scope="module")
def options(tmp_path_factory):
    record = unpack(tmp_path_factory.mktemp("old")) / "store/studies/octal.finished.json"
    return json.loads(record.read_text())["params"]


@pytest.fixture(scope="module")
def fresh(build, options):
    return build("octal", **options).store


def check_is_as_if_fresh(store, fresh):
    assert contents(fresh).items() <= contents(store).items()
    location = open_location(store)
    assert store_problems(location) == {}
    shards, commit = StoredShards(location, "octal"), StudyRecord.read(location, "octal").commit
    assert shards.manifests(commit.labels) == commit.manifests
    for table in (SEQUENCES, SURVEY):
        for file in store.glob(f"shards/octal/*.{table.name}.parquet"):
            assert pq.read_schema(file).equals(table.arrow_schema())


def test_it_gains_the_new_columns_with_nothing_computed(build, old, fresh):
    assert "published_period" not in read_table("octal_survey", old / "store")
    built = build("octal", old / "store")
    assert built.computed == 0
    assert built.table("octal_survey").set_index("code").published_period["0.77"] == 12
    check_is_as_if_fresh(old / "store", fresh)


def test_a_read_only_copy_is_shown_published_and_seeded(cli, old, fresh):
    store = old / "store"
    (store / "studies/sylver.begun.json").unlink()
    (store / LOCK_FILE).mkdir()
    publish_tables(store, old / "again")
    view = previewed(open_location(store))
    page = read_survey(view, {SURVEY.name: table_manifest(view, SURVEY.name)})
    assert page.lines[0].rstrip().endswith("max_value,last_rare_heap")
    skips = [word for study in OTHERS for word in ("--skip", study)]
    for source in (old / "again/1", store):
        target = old / f"from {source.name}"
        assert cli("seed", source, *skips, "--store", target, "--json").json["computed"] == 0
        check_is_as_if_fresh(target, fresh)
        # Now each shard is on both sides, in two formats.
        assert cli("seed", source, *skips, "--store", target).status == 0


def test_a_store_of_today_is_seeded_into_it(cli, old, fresh):
    assert cli("seed", fresh, "--store", old / "store", "--json").json["computed"] == 0
    check_is_as_if_fresh(old / "store", fresh)


def test_a_damaged_file_is_taken_from_its_table(build, old, fresh):
    store = shutil.copytree(old / "store", old / "without links")
    file = next(store.glob("shards/octal/*.octal_sequences.parquet"))
    overwrite(file, file.read_bytes()[::-1])
    assert build("octal", store).computed == 0
    check_is_as_if_fresh(store, fresh)


def test_shards_that_are_copied_into_a_new_store_are_converted(build, old, options, fresh):
    store = build("nim", boxes="2:3").store
    shutil.copytree(old / "store/shards/octal", store / "shards/octal")
    assert build("octal", store, **options).computed == 0
    check_is_as_if_fresh(store, fresh)
