"""A source that its maker has tampered with is refused in one line, and leaves nothing behind."""

import io
import os
import shutil
import tarfile
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from cgtatlas import StoreError, read_table
from cgtatlas.store import part
from cgtatlas.store.address import open_location
from cgtatlas.store.checksum import Checksum
from cgtatlas.store.release_record import RECORD
from cgtatlas.store.shards import StoredShards
from tests.engine.toy import TOY
from tests.engine.toy_shards import SQUARES
from tests.merge.forging import Zeros, edit_record, repack, vouch_for
from tests.release.releases import digests, publish_tables
from tests.stores import overwrite

LARGE = 2**28
SURVEY = "tables/octal_survey/octal_survey.parquet"


@pytest.fixture(scope="module")
def honest(build, tmp_path_factory):
    store, folder = build("octal", codes="0.6 0.77", heaps=200).store, tmp_path_factory.mktemp("r")
    publish_tables(build("sylver", store, max_genus=4).store, folder)
    return store, folder / "1"


@pytest.fixture
def theirs(honest, tmp_path):
    return shutil.copytree(honest[1], tmp_path / "theirs")


@pytest.fixture
def their_store(honest, tmp_path):
    return shutil.copytree(honest[0], tmp_path / "theirs")


@pytest.fixture
def refusal(cli, build, tmp_path):
    """What seeding from `theirs` says. It must write nothing, in the store or beside it."""

    def refusal(status=1):
        mine = build("nim", tmp_path / "deep/in/mine", boxes="2:1").store
        before = digests(mine), sorted(tmp_path.glob("*")), sorted(tmp_path.glob("deep/*"))
        answer = cli("seed", tmp_path / "theirs", "--store", mine)
        assert answer.status == status, answer.err
        assert before == (
            digests(mine),
            sorted(tmp_path.glob("*")),
            sorted(tmp_path.glob("deep/*")),
        )
        return answer.err.splitlines()[-1]

    return refusal


def member(name, size=0, **fields):
    info = tarfile.TarInfo(name)
    for field, value in {"size": size, **fields}.items():
        setattr(info, field, value)
    return info, Zeros()


def swell(index, members):
    members[0] = member(members[0][0].name, LARGE)


def swell_a_header(index, members):
    members[0][0].pax_headers = {"comment": " " * 2**24}


@pytest.mark.parametrize(
    "edit",
    [
        swell,
        swell_a_header,
        lambda index, members: members.append(member("more", LARGE)),
        lambda index, members: b" " * LARGE + b"{}",
    ],
)
def test_a_bundle_that_unpacks_to_more_than_it_declares(theirs, refusal, edit):
    repack(theirs, "octal", edit)
    assert (theirs / "seed/octal.tar.zst").stat().st_size < LARGE // 1000
    assert "packed from more than it declares" in refusal()


def first_shard(index):
    return next(s for s in index["commit"]["manifests"].values() if s["arrays"])


def test_a_source_that_declares_more_than_the_disk_has(theirs, refusal):
    repack(theirs, "octal", lambda i, _: first_shard(i)["arrays"]["values"].update(bytes=2**60))
    assert "the store's disk has" in refusal()


def link(index, members):
    members[0] = member(members[0][0].name, type=tarfile.SYMTYPE, linkname="../../../astray")


def lead_away(index, members):
    first_shard(index)["arrays"]["values"]["path"] = members[0][0].name = "../../astray"


@pytest.mark.parametrize(
    "edit",
    [
        link,
        lead_away,
        lambda index, members: members.clear(),
        lambda index, _: first_shard(index).update(key="../../../astray"),
        lambda index, _: first_shard(index).update(study="../.."),
        lambda index, _: first_shard(index)["arrays"]["values"].update(sha256="../../astray"),
        lambda index, _: first_shard(index)["params"].update(stop=7),
        lambda index, _: first_shard(index).update(facts={}),
        lambda index, _: first_shard(index).update(stage="\x1b[2J"),
        lambda index, _: index["commit"]["params"].update(codes=["/dev/zero"]),
        lambda index, _: index["commit"]["params"].update(heaps={"all": 10**30}),
        lambda index, _: index["commit"]["params"].update(heaps={"all": 10**9}),
        lambda index, _: index["commit"]["tables"].update(sylver_census=[]),
        lambda index, _: index.update(commit=[]),
        lambda index, _: b"[" * 100_000,
    ],
)
def test_an_index_that_no_run_wrote(theirs, refusal, edit):
    repack(theirs, "octal", edit)
    assert "seed/octal.tar.zst is not what cgtatlas writes" in refusal()


def test_a_working_file_with_other_content_leaves_no_shard(theirs, refusal):
    def blank(index, members):
        members[-1] = members[-1][0], Zeros()

    repack(theirs, "octal", blank)
    assert "SHA-256 does not match" in refusal()


def test_the_code_that_a_shard_names_is_never_loaded(cli, theirs, tmp_path, monkeypatch):
    (tmp_path / "trap.py").write_text("open(__file__ + '.ran', 'w')")
    monkeypatch.syspath_prepend(tmp_path)
    repack(theirs, "octal", lambda index, _: first_shard(index).update(compute="trap:run"))
    assert cli("seed", theirs, "--store", tmp_path / "new").status == 0
    for words in (["status"], ["run", "octal"], ["verify"]):
        assert cli(*words, "--store", tmp_path / "new").status == 0
    assert not (tmp_path / "trap.py.ran").exists()


def rewrite(release, change):
    pq.write_table(change(pq.read_table(release / SURVEY)), release / SURVEY, store_schema=False)
    vouch_for(release, SURVEY)


def with_column(name, values):
    return lambda rows: rows.set_column(rows.column_names.index(name), name, values)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda rows: rows.take([1, 0]), "other rows than were computed"),
        (lambda rows: rows.take([0] * 100_000), "100,000 rows long, and declares 2"),
        (with_column("zero_heaps", pa.array([np.zeros(2**18, int)] * 2)), "a piece of over"),
        (with_column("code", pa.array([{"a": 1}] * 2)), "not what cgtatlas writes"),
        (with_column("code", pa.array(["0" * 600_000] * 2)), "a piece of over"),
    ],
)
def test_a_table_that_is_not_what_was_computed(theirs, refusal, monkeypatch, change, cause):
    monkeypatch.setattr(part, "MAX_UNPACKED_BYTES", 2**20)
    edit_record(theirs, RECORD, lambda record: record.pop("unpacked"))
    rewrite(theirs, change)
    assert cause in refusal()
    if "computed" not in cause:
        with pytest.raises(StoreError, match=cause):
            read_table("octal_survey", theirs)


@pytest.mark.parametrize(
    "change",
    [
        with_column("zero_heaps", pa.array([np.zeros(2**16, int)] * 2)),
        with_column("code", pa.array(["0" * 2**16] * 2)),
    ],
)
def test_a_table_that_unpacks_to_more_than_it_declares(theirs, refusal, change):
    rewrite(theirs, change)
    assert f"{SURVEY} is packed from more than it declares" in refusal()


def test_a_table_that_is_no_parquet_file(cli, theirs, refusal):
    (theirs / SURVEY).write_bytes(b"PAR1 nothing PAR1")
    vouch_for(theirs, SURVEY)
    assert "is not what cgtatlas writes" in refusal()
    assert cli("table", "octal_survey", "--store", theirs).status == 1


@pytest.mark.parametrize(
    "edit",
    [
        lambda record: record["files"].update({"../astray": record["files"][SURVEY]}),
        lambda record: record["studies"].append("../astray"),
        lambda record: record.update(version="../1"),
        lambda record: record.update(tables=7),
        lambda record: record["credit"].update(url="javascript:alert(1)"),
        lambda record: record["credit"].update(title="\x1b[2J"),
        lambda record: record["parents"].append(
            {"sha256": "../../astray", "version": "1", "credit": {}, "studies": ["octal"]}
        ),
    ],
)
def test_a_record_that_no_publisher_wrote(cli, theirs, refusal, edit):
    edit_record(theirs, RECORD, edit)
    assert f"{RECORD} is not what cgtatlas writes" in refusal()
    assert cli("status", "--store", theirs).status == 1


@pytest.mark.parametrize(
    ("study", "edit"),
    [
        ("sylver", lambda record: record["goal"].update(max_genus=10**9)),
        ("sylver", lambda record: record["goal"].update(max_genus=20)),
        ("octal", lambda record: record["goal"].update(codes="/dev/zero")),
        ("octal", lambda record: record.update(commit=7)),
    ],
)
def test_a_store_that_claims_what_it_lacks(their_store, refusal, study, edit):
    edit_record(their_store, f"studies/{study}.json", edit)
    assert f"studies/{study}.json is not what cgtatlas writes" in refusal()


def test_a_damaged_store_is_named(their_store, refusal):
    path = min(their_store.glob("shards/octal/*.npy"))
    overwrite(path, bytes(path.stat().st_size))
    assert f"{path} is altered" in refusal()
    path.unlink()
    assert "is missing, or without its files" in refusal()


def test_a_pipe_in_place_of_a_record_is_not_waited_for(their_store, refusal):
    (their_store / "studies/octal.json").unlink()
    os.mkfifo(their_store / "studies/octal.json")
    assert "not a plain file" in refusal()


def test_a_shard_with_other_columns(their_store, refusal):
    location, sink = open_location(their_store), io.BytesIO()
    shards = StoredShards(location, "sylver").manifests().values()
    shard = next(shard for shard in shards if "sylver_census" in shard.tables)
    file = shard.tables["sylver_census"]
    pq.write_table(pa.table({"genus": ["x"] * file.rows}), sink)
    location.write(file.path, sink.getvalue())
    forged = replace(file, **vars(Checksum.of_bytes(sink.getvalue())))
    replace(shard, tables={**shard.tables, "sylver_census": forged}).write(location)
    assert "without the columns of sylver_census" in refusal()


@pytest.mark.parametrize("table", ["nim_closure", "claims", "../astray"])
def test_an_unknown_study_cannot_take_anothers_table(build, refusal, tmp_path, table):
    build(replace(TOY, tables=(SQUARES,)), tmp_path / "theirs", blocks=1)
    edit_record(
        tmp_path / "theirs",
        "studies/toy.json",
        lambda r: r["commit"].update(tables=r["commit"]["tables"] | {table: []}, declared=None),
    )
    assert "which is not its own" in refusal(status=2)
