import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cgtatlas import read_table
from cgtatlas.schemas.table import Column, Table
from cgtatlas.store import compare
from cgtatlas.store.address import open_location
from cgtatlas.store.dataset import write_table
from cgtatlas.store.root import mark
from tests.merge.forging import miscomputed, where
from tests.release.releases import digests, publish_tables, spoil

KINDS = {"name": "string", "n": "int16", "moves": "list<int16>", "words": "list<string>"}
TABLE = Table("t", "", tuple(Column(n, k, "", nullable=True) for n, k in KINDS.items()), ())
TEXTS = st.none() | st.text("1,?]", max_size=2)
NUMBERS = st.none() | st.sampled_from([1, 11, -1])
ROWS = st.dictionaries(
    st.tuples(TEXTS, NUMBERS),
    st.tuples(st.none() | st.lists(NUMBERS, max_size=2), st.none() | st.lists(TEXTS, max_size=2)),
    min_size=1,
    max_size=12,
)


def counts(cli, old, new):
    tables = cli("diff", old, new, "--json").json["tables"]
    return {name: (t["added"], t["removed"], t["changed"]) for name, t in tables.items()}


@pytest.mark.parametrize("held_bytes", [2**20, 120, 60])
@settings(max_examples=40)
@given(old=ROWS, new=ROWS, kept=st.integers(0, 12))
def test_rows_are_matched_as_dictionaries_would(held_bytes, old, new, kept):
    def pieces(rows, size):
        table = TABLE.from_rows(dict(zip(KINDS, k + v, strict=True)) for k, v in rows.items())
        return (table.slice(first, size) for first in range(0, len(rows), size))

    def found(kind):
        rows = (row for some in differences for row in getattr(some, kind).to_pylist())
        return sorted((tuple(row.values()) for row in rows), key=str)

    def expected(rows, keys):
        return sorted((key + rows[key] for key in keys), key=str)

    start = dict(list(old.items())[:kept])
    new = start | new | start
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compare, "HELD_BYTES", held_bytes)
        patch.setattr(compare, "_BUCKETS", 2)
        rest = compare.past_common_start(pieces(old, 2), pieces(new, 3))
        differences = list(compare.differences(*rest, ["name", "n"]))
    changed = [key for key in old if key in new and old[key] != new[key]]
    assert found("added") == expected(new, new.keys() - old.keys())
    assert found("removed") == expected(old, old.keys() - new.keys())
    assert (found("before"), found("after")) == (expected(old, changed), expected(new, changed))


@pytest.fixture(scope="module")
def census(build, tmp_path_factory):
    """Stores of genus 8 and 9, and their releases."""
    stores = [build("sylver", max_genus=genus).store for genus in (8, 9)]
    folder = tmp_path_factory.mktemp("census")
    for genus, store in zip("89", stores, strict=True):
        publish_tables(store, folder, genus)
    return *stores, folder / "8", folder / "9"


def test_stores_and_releases_give_the_same_counts(cli, census):
    store_8, store_9, release_8, release_9 = census
    before = [digests(place) for place in census]
    lost = int(read_table("sylver_census", store_9).lost[8])
    found = counts(cli, store_8, store_9)
    # OEIS A007323 has 118 positions of genus 9.
    assert (found["sylver_positions"], found["sylver_lost"]) == ((118, 0, 0), (lost, 0, 0))
    assert found["sylver_census"] == (1, 0, 0)
    for pair in ((release_8, release_9), (store_8, release_9), (release_8, store_9)):
        assert counts(cli, *pair) == found
    assert counts(cli, release_9, store_8) == {name: (0, c[0], 0) for name, c in found.items()}
    assert counts(cli, store_9, release_9) == {}
    assert cli("diff", store_9, release_9).out == "The tables have the same rows.\n"
    assert [digests(place) for place in census] == before


def test_a_release_without_its_seed_is_compared_row_by_row(cli, census, tmp_path):
    bare = shutil.copytree(census[3], tmp_path / "9", ignore=shutil.ignore_patterns("seed"))
    assert counts(cli, census[0], bare) == counts(cli, census[0], census[1])


def test_parts_with_equal_hashes_are_not_read(cli, census, tmp_path):
    new = shutil.copytree(census[1], tmp_path / "9")
    *shared, last = sorted(new.glob("tables/sylver_positions/part-*"))
    for path in shared:
        spoil(path, "missing")
    assert counts(cli, census[0], new)["sylver_positions"] == (118, 0, 0)
    spoil(last, "altered")
    answer = cli("diff", census[0], new)
    assert answer.status == 1 and f"{last} is altered" in answer.err


def test_the_first_rows_are_shown(cli, census, tmp_path):
    change = where(genus=3)(lost=77)
    wrong = miscomputed(census[1], tmp_path / "wrong", "sylver", "sylver_census", change)
    found = cli("diff", census[0], wrong, "--json", "--limit", 2).json["tables"]
    ((pair,), (added,)) = (found["sylver_census"][f"first_{kind}"] for kind in ("changed", "added"))
    assert (pair["old"]["lost"], pair["new"]["lost"], added["positions"]) == (1, 77, 118)
    assert len(found["sylver_positions"]["first_added"]) == 2
    text = cli("diff", census[0], wrong).out
    assert "  < genus=3 lost=1\n  > genus=3 lost=77\n" in text
    assert "  + genus=9 positions=118 " in text


def test_on_s3(cli, census, s3):
    bucket = s3.new_bucket()
    publish_tables(census[1], s3.url(bucket, "releases"))
    assert counts(cli, census[0], s3.url(bucket, "releases/1")) == counts(cli, *census[:2])


def test_tables_of_other_columns_or_of_no_declaration(cli, tmp_path):
    def store(name, kinds, rows):
        location = open_location(tmp_path / name)
        table = Table("theirs", "", tuple(Column(n, k, "") for n, k in kinds.items()), ())
        mark(location)
        write_table(
            location, table, table.from_rows(dict(zip(kinds, r, strict=True)) for r in rows)
        )
        return location.root

    old = store("old", {"n": "int16", "gone": "bool"}, [(1, True), (2, False)])
    new = store("new", {"n": "int64", "\x1b": "binary"}, [(2, b"a"), (3, b"b"), (4, b"c")])
    found = cli("diff", old, new, "--json").json["tables"]["theirs"]
    assert (found["columns_added"], found["columns_removed"]) == (["\x1b"], ["gone"])
    assert (found["added"], found["removed"], found["changed"]) == (2, 1, 0)
    assert "\x1b" not in cli("diff", old, new).out
    mark(open_location(tmp_path / "none"))
    assert counts(cli, old, tmp_path / "none") == {"theirs": (0, 2, 0)}
    added = cli("diff", tmp_path / "none", new, "--json").json["tables"]["theirs"]["first_added"]
    assert added[0] == {"n": 2, "\x1b": "61"}


def test_a_place_that_is_neither_is_refused(cli, census, tmp_path):
    for place, cause in ((tmp_path, "there is no store"), (census[2].parent, "name a version")):
        answer = cli("diff", census[0], place)
        assert answer.status == 2 and cause in answer.err
