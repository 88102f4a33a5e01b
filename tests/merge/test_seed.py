import io
import json
import shutil
import tarfile
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from cgtatlas import read_table
from cgtatlas.flows.planning.status import study_statuses
from cgtatlas.flows.release import compact
from cgtatlas.schemas.table import Column, Table
from cgtatlas.store import parquet, part
from cgtatlas.store.address import open_location
from cgtatlas.store.content import content_hash
from cgtatlas.store.manifest import FORMAT, StoredFile
from cgtatlas.store.release_record import RECORD
from cgtatlas.store.rows import Rows
from cgtatlas.sylver.census.layout import LAST_SMALL_GENUS
from tests.release.releases import digests, publish_tables, spoil
from tests.stores import contents

GENUS = LAST_SMALL_GENUS
FORMAT_1 = Path(__file__).parents[1] / "fixtures/release-format-1/1.0.0"


def statuses(store):
    return study_statuses(open_location(store))


@pytest.fixture(scope="module")
def census(build, tmp_path_factory):
    """A store and its release, deep enough that the next genus reads the stored arrays."""
    store = build("sylver", max_genus=GENUS, rows_genus=5).store
    folder = tmp_path_factory.mktemp("census")
    publish_tables(store, folder)
    return store, folder / "1"


def test_a_seeded_store_is_the_original_and_goes_further(cli, build, census, tmp_path):
    store, release = census
    seeded = cli("seed", release, "--store", tmp_path, "--json").json["studies"]["sylver"]
    assert seeded["state"] == "current"
    for folder in ("shards", "tables"):
        assert digests(tmp_path, folder) == digests(store, folder)
    assert statuses(tmp_path) == statuses(store)
    assert cli("verify", tmp_path).status == 0
    assert build("sylver", tmp_path, max_genus=GENUS, rows_genus=5).computed == 0
    further, original = (
        build("sylver", place, max_genus=GENUS + 1, rows_genus=5) for place in (tmp_path, store)
    )
    assert (further.computed, further.reused) == (original.computed, original.reused)
    assert further.reused > further.computed > 0
    assert contents(tmp_path) == contents(store)
    assert len(further.table("sylver_census")) == GENUS + 1


def test_from_bucket_to_bucket_and_back(cli, build, s3, tmp_path):
    bucket = s3.new_bucket()
    publish_tables(build("nim", boxes="2:3").store, s3.url(bucket, "releases"))
    assert cli("seed", s3.url(bucket, "releases/1"), "--store", s3.url(bucket)).status == 0
    publish_tables(s3.url(bucket), tmp_path)
    for folder in ("seed", "tables"):
        assert digests(tmp_path / "1", folder) == digests(s3.url(bucket, "releases/1"), folder)


def test_no_table_is_in_the_release_twice(census):
    _, release = census
    with pa.input_stream(release / "seed/sylver.tar.zst") as stream:
        content = io.BytesIO(stream.read())
    public = tuple(f".{table.name}.parquet" for table in (release / "tables").iterdir())
    with tarfile.open(fileobj=content) as archive:
        assert any(name.endswith(".arrow") for name in archive.getnames())
        for name in archive.getnames():
            assert not name.endswith(public) or not pq.read_table(archive.extractfile(name))


def test_another_parquet_writer_does_no_harm(cli, build, source, release, tmp_path, monkeypatch):
    monkeypatch.setattr(parquet, "writer_options", lambda table: {"compression": "snappy"})
    assert cli("seed", release, "--store", tmp_path).status == 0
    assert digests(tmp_path, "shards") != digests(source, "shards")
    assert cli("verify", tmp_path).status == 0
    assert build("sylver", tmp_path, max_genus=9).computed == 0


def test_parts_come_back_across_row_groups(tmp_path, monkeypatch):
    kinds = {"n": "uint64", "moves": "list<int16>", "text": "string", "is_odd": "bool"}
    table = Table("t", "", tuple(Column(n, k, "", nullable=True) for n, k in kinds.items()), ())
    rows = table.from_rows(
        {"n": 2**64 - n, "moves": [n] * (n % 3), "text": "é" * n, "is_odd": n % 2 == 1}
        if n % 7
        else dict.fromkeys(kinds)
        for n in range(1, 51)
    )
    monkeypatch.setattr(compact, "GROUP_ROWS", 8)
    monkeypatch.setattr(part, "BATCH_ROWS", 3)
    compact.compact(table, (rows.slice(start, 5) for start in range(0, 50, 5)), tmp_path / "t")
    assert pq.read_metadata(tmp_path / "t").num_row_groups == 5
    assert pd.read_parquet(tmp_path / "t").n[0] == 2**64 - 1
    expected = [rows[:1], rows[1:3], rows[3:30], rows[30:40], rows[40:]]
    location = open_location(tmp_path)
    whole = StoredFile("t", *vars(location.checksum("t")).values(), 50, "")
    parts = [replace(whole, path=place, rows=len(some)) for place, some in enumerate(expected)]
    for places in ([0, 1, 2, 3, 4], [1, 3], [4], []):
        kept = Rows.within(location, whole, parts).only([parts[p] for p in places].__contains__)
        found = [some for _, some in kept.each_part()]
        assert found == [expected[place] for place in places]
        assert list(map(content_hash, found)) == [content_hash(expected[p]) for p in places]


def test_only_the_tables_and_the_seed_are_needed(cli, copy, tmp_path):
    for folder in ("site", "figures", "csv"):
        shutil.rmtree(copy / folder)
    assert cli("seed", copy, "--store", tmp_path / "new").status == 0


@pytest.mark.parametrize(
    ("path", "how"),
    [
        ("tables/sylver_lost/sylver_lost.parquet", "altered"),
        ("seed/sylver.tar.zst", "truncated"),
        ("cgtatlas-release.json", "truncated"),
        ("SHA256SUMS", "missing"),
    ],
)
def test_a_damaged_release_seeds_nothing(cli, copy, tmp_path, path, how):
    spoil(copy / path, how)
    answer = cli("seed", copy, "--store", tmp_path / "new")
    assert answer.status == 1 and f"{path} is {how}" in answer.err
    assert not (tmp_path / "new").exists()


def test_wrong_places_are_refused(cli, build, release, tmp_path):
    before = digests(release)
    for words, cause in [
        ((release, "--store", release / "atlas"), "which never changes"),
        ((build("nim", boxes="2:3").store, "--store", release), "which never changes"),
        ((release.parent, "--store", tmp_path), f"name a version, such as {release}"),
        ((tmp_path / "nothing", "--store", tmp_path), "there is no release"),
        ((release, "--store", tmp_path, "--skip", "sylvr"), "did you mean 'sylver'"),
    ]:
        answer = cli("seed", *words)
        assert answer.status == 2 and cause in answer.err
    assert (digests(release), digests(tmp_path)) == (before, {})


def test_a_newer_release_is_refused_by_name(cli, copy, tmp_path):
    (copy / RECORD).write_text(json.dumps({"format": FORMAT + 1}))
    for words in (["verify", copy], ["seed", copy, "--store", tmp_path / "new"]):
        answer = cli(*words)
        assert (
            answer.status == 1 and f"format {FORMAT + 1}" in answer.err and "upgrade" in answer.err
        )


def test_a_release_of_other_code_seeds_its_tables_as_they_are(cli, tmp_path):
    """No release had this one's code. `test_format_1.py` has one whose shards are reused."""
    assert cli("verify", FORMAT_1).status == 0
    for _ in range(2):
        answer = cli("seed", FORMAT_1, "--store", tmp_path, "--json")
        assert answer.json["studies"]["nim"]["state"] == "outdated"
        assert "other code computed it" in answer.err
    assert cli("verify", tmp_path).status == 0
    expected = pd.read_parquet(FORMAT_1 / "tables/nim_closure")
    pd.testing.assert_frame_equal(read_table("nim_closure", tmp_path), expected)
