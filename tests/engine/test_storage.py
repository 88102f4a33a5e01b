import csv
import io
import json
from contextlib import closing

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cgtatlas import InputError, StoreError, read_table
from cgtatlas.schemas.catalog import declared_tables
from cgtatlas.schemas.table import Column, Table
from cgtatlas.store.address import open_location
from cgtatlas.store.checksum import Checksum
from cgtatlas.store.content import content_hash
from cgtatlas.store.dataset import write_table
from cgtatlas.store.host_cache import cached_file
from cgtatlas.store.location import MissingFileError
from cgtatlas.store.manifest import FORMAT
from cgtatlas.store.overlay import Overlay
from cgtatlas.store.parquet import SchemaError
from cgtatlas.store.root import mark
from cgtatlas.store.spreadsheet import write_csv, write_json
from tests.processes.relay import Relay

MIXED = Table(
    "mixed",
    "Every kind of column.",
    (
        Column("id", "int32", "Key."),
        Column("big", "uint64", "Wide.", nullable=True),
        Column("kind", "string", "Text.", choices=("a", "bb", "")),
        Column("moves", "list<int16>", "A list.", nullable=True),
        Column("is_won", "bool", "A flag.", nullable=True),
    ),
    key=("id",),
)
ROW = {"id": 1, "big": 2**64 - 1, "kind": "a", "moves": [1, 2], "is_won": True}
rows = st.lists(
    st.fixed_dictionaries(
        {
            "id": st.integers(0, 3),
            "big": st.none() | st.integers(0, 2),
            "kind": st.sampled_from(["a", "bb", ""]),
            "moves": st.none() | st.lists(st.integers(0, 1), max_size=2),
            "is_won": st.none() | st.booleans(),
        }
    ),
    max_size=5,
)


@pytest.fixture(params=["folder", "s3"])
def location(request, tmp_path):
    is_remote = request.param == "s3"
    return open_location(request.getfixturevalue("s3").new_store() if is_remote else tmp_path)


@given(rows, rows, st.integers(0, 5))
def test_the_content_hash_follows_values_and_not_chunks(first, second, cut):
    table = MIXED.from_rows(first)
    cut = min(cut, len(first))
    rechunked = pa.concat_tables([table.slice(0, cut), table.slice(cut)])
    assert content_hash(rechunked) == content_hash(table)
    assert (content_hash(MIXED.from_rows(second)) == content_hash(table)) == (first == second)


@pytest.mark.parametrize(
    "change",
    [{"big": None}, {"big": 0}, {"kind": "bb"}, {"moves": [1]}, {"moves": None}, {"is_won": False}],
)
def test_the_content_hash_sees_each_column(change):
    assert content_hash(MIXED.from_rows([ROW | change])) != content_hash(MIXED.from_rows([ROW]))


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (MIXED.from_rows([ROW, ROW]), "same id"),
        (MIXED.from_rows([ROW | {"kind": "c"}]), "may not be 'c'"),
        (MIXED.from_rows([ROW | {"kind": None}]), "may not be null"),
        (pa.table({"id": [1]}), "not declared"),
    ],
)
def test_rows_that_break_their_declaration_are_not_written(tmp_path, table, message):
    with pytest.raises(SchemaError, match=message):
        write_table(open_location(tmp_path), MIXED, table)
    assert not (tmp_path / "tables").exists()


def test_wide_integers_with_gaps_come_back_exactly(location):
    mark(location)
    gaps = {"id": 2, "big": None, "moves": None, "is_won": None}
    write_table(location, MIXED, MIXED.from_rows([ROW, ROW | gaps]))
    frame = read_table("mixed", location.url)
    assert int(frame.big[0]) == 2**64 - 1
    assert frame.big.isna().tolist() == frame.is_won.isna().tolist() == [False, True]
    write_table(location, MIXED, MIXED.from_rows([]))
    assert read_table("mixed", location.url, columns=["kind"]).shape == (0, 1)


def test_a_write_that_fails_leaves_the_old_file(location):
    location.write("a/b", b"old")
    with pytest.raises(ZeroDivisionError), location.writing("a/b") as temporary:
        temporary.write_bytes(b"half")
        raise ZeroDivisionError
    assert location.list() == {"a/b": 3}
    with pytest.raises(MissingFileError):
        location.read("a/c")


def test_a_newer_format_is_refused_by_name(tmp_path, cli):
    (tmp_path / "cgtatlas-store.json").write_text(json.dumps({"format": FORMAT + 1}))
    with pytest.raises(StoreError, match=f"store format {FORMAT + 1}"):
        read_table("values", tmp_path)
    for words in (["run", "nim"], ["status"], ["gc"], ["verify", "--repair"], ["claims"], ["site"]):
        answer = cli(*words, "--store", tmp_path)
        assert (answer.status, f"store format {FORMAT + 1}" in answer.err) == (1, True)
    assert [path.name for path in tmp_path.iterdir()] == ["cgtatlas-store.json"]


def test_a_preview_hashes_a_large_object_in_few_requests(s3):
    bucket, content = s3.new_bucket(), bytes(4 * 2**20)
    open_location(s3.url(bucket)).write("large", content)
    with closing(Relay(s3.port)) as relay:
        preview = Overlay(open_location(s3.url(bucket, port=relay.port)))
        assert preview.checksum("large") == Checksum.of_bytes(content)
    assert sum(line.startswith("GET") and "large" in line for line in relay.requests) == 1


def test_a_missing_bucket_is_named(s3):
    with pytest.raises(InputError, match="no bucket absent"):
        read_table("values", s3.url("absent"))


def test_a_host_fills_a_cached_file_once(tmp_path):
    name, fills = tmp_path.parent.name + tmp_path.name + str(id(tmp_path)), []
    paths = [cached_file(name, lambda file: fills.append(file.write(b"abc"))) for _ in range(2)]
    assert (fills, paths[1].read_bytes()) == ([3], b"abc")
    paths[0].unlink()


def test_text_stays_text_in_a_spreadsheet():
    texts = ["=1+1", "@SUM(A1)", "-2+cmd|'x'!A0", "-1/2", "-1*", 'a,"b"\nc']
    output = io.StringIO()
    write_csv([pa.table({"text": texts})], output)
    cells = [row[0] for row in csv.reader(io.StringIO(output.getvalue()))]
    assert cells == ["text", "'=1+1", "'@SUM(A1)", "'-2+cmd|'x'!A0", *texts[3:]]
    output = io.StringIO()
    write_json([pa.table({"text": texts})], output)
    assert [row["text"] for row in json.loads(output.getvalue())] == texts


def test_every_table_is_described_and_keyed():
    for table in declared_tables().values():
        names = [column.name for column in table.columns]
        assert len(set(names)) == len(names), table.name
        assert table.key and set(table.key) <= set(names), table.name
        assert table.description and all(column.description for column in table.columns)
