import pytest

from cgtatlas import StoreError
from cgtatlas.figures import tables as tables_module
from cgtatlas.figures.tables import Tables, TooShallowError
from cgtatlas.schemas.table import Column, Table
from cgtatlas.store.address import open_location
from cgtatlas.store.dataset import commit_table
from cgtatlas.store.parquet import write_parquet
from tests.stores import overwrite

COLUMNS = (
    Column("genus", "uint8", ""),
    Column("name", "string", ""),
    Column("mask", "uint64", "", nullable=True),
)
TOY = Table("toy", "", COLUMNS, ("genus", "name"))


@pytest.fixture
def tables(tmp_path):
    location = open_location(tmp_path)
    parts = [
        write_parquet(
            location,
            f"shards/{genus}.parquet",
            TOY,
            TOY.from_columns({"genus": [genus] * 2, "name": ["a", "b"], "mask": [2**63 + 1, None]}),
        )
        for genus in range(1, 6)
    ]
    commit_table(location, TOY, parts, None, {})
    return Tables(location)


def test_only_the_files_that_can_match_are_read(tables):
    frame = tables.frame("toy", ["mask"], where={"genus": range(1, 3), "name": "a"})
    assert frame["mask"].tolist() == [2**63 + 1] * 2
    assert len(tables.opened) == 2


@pytest.mark.parametrize(
    ("wanted", "found"),
    [(4, [4]), ([5, 2], [2, 5]), (range(4, 999), [4, 5]), (9, []), ([], []), ([3, 999], [3])],
)
def test_where(tables, wanted, found):
    assert tables.frame("toy", where={"genus": wanted, "name": "b"}).genus.tolist() == found


def test_a_change_to_a_frame_reaches_no_other_reader(tables):
    del tables.frame("toy")["genus"]
    assert "genus" in tables.frame("toy")


def test_an_absent_table_is_noted_so_that_its_arrival_is_seen(tables):
    with pytest.raises(TooShallowError, match="needs the table other"):
        tables.frame("other")
    assert tables.reads == {"other": None}


def test_a_large_table_is_never_loaded_whole(tables, monkeypatch):
    monkeypatch.setattr(tables_module, "MAX_FRAME_ROWS", 3)
    with pytest.raises(TooShallowError):
        tables.frame("toy")
    assert len(tables.opened) == 2


@pytest.mark.parametrize("pattern", ["manifests/toy.json", "tables/toy/part-000003-*"])
def test_damage_is_never_taken_for_shallowness(tables, tmp_path, pattern):
    overwrite(next(tmp_path.glob(pattern)), b"PAR1")
    with pytest.raises(StoreError, match="truncated"):
        tables.frame("toy", where={"genus": 4})
