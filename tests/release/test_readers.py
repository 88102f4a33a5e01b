"""Every table's folder, in a store and in a release, as four libraries read it."""

import shutil

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from cgtatlas.figures import report
from cgtatlas.flows.planning.registry import load_study, study_names
from cgtatlas.store.address import open_location
from cgtatlas.store.tables import read_batches
from tests.release.releases import publish_tables

TABLES = ["claims", *(table.name for name in study_names() for table in load_study(name).tables)]


def by_pandas(folder, schema):
    return pa.Table.from_pandas(pd.read_parquet(folder), schema, preserve_index=False)


READERS = {
    "pyarrow": lambda folder, schema: pq.read_table(folder),
    "pandas": by_pandas,
    "DuckDB": lambda folder, schema: pa.table(duckdb.read_parquet(f"{folder}/*")),
    "polars": lambda folder, schema: pl.read_parquet(folder).to_arrow(),
}


@pytest.fixture(scope="module")
def places(stored, build, tmp_path_factory):
    """The default run, and positions whose invariants are null or pass the 53 bits of a float."""
    folder = tmp_path_factory.mktemp("readers")
    store = shutil.copytree(stored.complete(), folder / "store")
    build("sylver_solve", store, positions={"é": "5 7", "even": "4 6", "": [10**9 + 7, 10**9 + 9]})
    report.refresh_claims(open_location(store), lambda *_: None)
    publish_tables(store, folder)
    return store, folder / "1"


@pytest.mark.parametrize("name", TABLES)
def test_all_read_the_same_values(places, name):
    expected = pa.concat_tables(read_batches(open_location(places[0]), name))
    assert expected.num_rows
    for place in places:
        for reader, read in READERS.items():
            found = read(place / "tables" / name, expected.schema)
            assert found.cast(expected.schema).equals(expected), (reader, place.name)
