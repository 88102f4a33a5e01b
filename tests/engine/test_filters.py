"""Filters, against the same conditions in plain Python."""

import operator
import shutil
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cgtatlas import InputError, StoreError, read_table
from cgtatlas.schemas.table import Column, Table
from cgtatlas.store.address import open_location
from cgtatlas.store.dataset import commit_table
from cgtatlas.store.parquet import write_parquet
from cgtatlas.store.root import mark
from tests.release.releases import publish_tables

KINDS = {
    "id": "int32",
    "small": "int8",
    "large": "uint64",
    "ratio": "string",
    "word": "string",
    "is_even": "bool",
    "items": "list<int16>",
    "share": "float64",
    "bits": "binary(2)",
}
TOY = Table("toy", "", tuple(Column(n, kind, "", True) for n, kind in KINDS.items()), ("id",))
ROWS = [
    {
        "id": n,
        "small": None if n % 7 == 0 or 10 <= n < 15 else n - 20,
        "large": 2**64 - 1 - n,
        "ratio": "*" if n == 3 else str(Fraction(n - 9, 2)),
        "word": ["", "N", "P", "é", None][n // 8],
        "is_even": n % 2 == 0,
        "items": list(range(n % 4)),
        "share": n / 4,
        "bits": bytes([0, n]),
    }
    for n in range(40)
]
SIGNS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    location = open_location(tmp_path_factory.mktemp("filters"))
    mark(location)
    parts = [
        write_parquet(location, f"shards/{n}.parquet", TOY, TOY.from_rows(ROWS[n : n + 5]))
        for n in range(0, 40, 5)
    ]
    commit_table(location, TOY, parts, None, {})
    return location.root


def ids(store, filters):
    return read_table("toy", store, columns="id", filters=filters).id.tolist()


CONDITIONS = st.one_of(
    st.tuples(st.just(column), st.sampled_from(sorted(SIGNS)), values)
    for column, values in {
        "id": st.integers(-2, 42),
        "small": st.integers(-25, 25) | st.sampled_from([-129, 128, 10**30]),
        "large": st.integers(2**64 - 45, 2**64 + 1) | st.just(-1),
        "word": st.sampled_from(["N", "O", "P", "é"]),
        "is_even": st.booleans(),
        "share": st.sampled_from([0.0, 0.25, 0.3, 9.75]),
    }.items()
)


@given(st.lists(CONDITIONS, max_size=2))
def test_conditions_as_tuples_and_as_text(store, conditions):
    expected = [
        row["id"]
        for row in ROWS
        if all(row[c] is not None and SIGNS[sign](row[c], value) for c, sign, value in conditions)
    ]
    assert ids(store, conditions) == expected
    assert ids(store, ["{} {} {}".format(*condition) for condition in conditions]) == expected


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"id": np.int64(3)}, [3]),
        ({"id": np.array([9, 3])}, [3, 9]),
        ({"id": {9, 3}, "is_even": False}, [3, 9]),
        ({"id": range(3, 10, 3)}, [3, 6, 9]),
        ({"id": range(38, 10**20)}, [38, 39]),
        ([("id", "not in", range(2, 40))], [0, 1]),
        ({"small": None, "id": range(9)}, [0, 7]),
        (["small=", "id<9"], [0, 7]),
        (["small!=", "id≤2"], [1, 2]),
        ("small=−19", [1]),
        ("id=1e1", [10]),
        (["word='é'", "id<26"], [24, 25]),
        # As text, 10 would be less than 9, and 3/2 more than 2.
        ("ratio>=14", [37, 38, 39]),
        (["ratio>1", "ratio<=2.0"], [12, 13]),
        ("ratio<-3", [0, 1, 2]),
        ({"ratio": Fraction(3, 2)}, [12]),
        ("ratio=*", [3]),
        (["items=[0, 1]", "id<9"], [2, 6]),
        (["items={0 1 2}", "id<9"], [3, 7]),
        ({"items": [0, 1], "id": range(9)}, [2, 6]),
        ({"items": [[], [0]], "id": range(4)}, [0, 1]),
        ("items=99999", []),
        ("bits=000a", [10]),
        ("share=1/2", [2]),
    ],
)
def test_the_ways_to_write_a_filter(store, filters, expected):
    assert ids(store, filters) == expected


@pytest.mark.parametrize(
    ("filters", "message"),
    [
        ("id", "a filter is a column, one of = != < <= > >= and a value, not 'id'"),
        ("id=>3", "a filter is a column"),
        (5, "a filter is a column"),
        ([("id", "~", 3)], "unknown comparison '~'"),
        ("idd=3", "unknown column of toy 'idd'; did you mean 'id'"),
        (["id>999", "small=x"], "small holds integers, and 'x' is none"),
        ({"id": 2.5}, "id holds integers"),
        ("id<", "id< needs a value"),
        ({"word": 0.6}, "word holds text, so write '0.6' in quotes"),
        ("is_even=perhaps", "true or false"),
        ("items<3", "holds lists, which have no order"),
        ("share=much", "share has the type double"),
        ("bits=0a", "bits has the type"),
    ],
)
def test_a_bad_filter_is_refused(store, filters, message):
    with pytest.raises(InputError, match=message):
        ids(store, filters)


def test_parts_that_cannot_match_are_never_opened(cli, stored, tmp_path):
    stored.study("sylver")
    for name in ("manifests", "tables/sylver_lost"):
        shutil.copytree(stored.store / name, tmp_path / name)
    mark(open_location(tmp_path))
    census = stored.table("sylver_census").set_index("genus")
    for part in tmp_path.glob("tables/sylver_lost/*"):
        if set(pd.read_parquet(part).genus) != {28}:
            part.unlink()
    assert len(read_table("sylver_lost", tmp_path, filters={"genus": 28})) == census.lost[28]
    answer = cli("table", "sylver_lost", "--where", "genus=28", "--store", tmp_path)
    assert len(answer.out.splitlines()) == 1 + census.lost[28]
    with pytest.raises(StoreError, match="missing"):
        read_table("sylver_lost", tmp_path, filters={"genus": 29})


def test_the_command_filters_a_release(cli, build, tmp_path):
    publish_tables(build("sylver", max_genus=8).store, tmp_path)
    words = ["table", "sylver_positions", "--store", tmp_path / "1", "--columns", "generators"]
    lost = cli(*words, "--where", "outcome=P", "--where", "genus<=4")
    assert lost.out.splitlines() == ["generators", '"[2, 3]"', '"[4, 5, 6, 7]"']
    refused = cli(*words, "--where", "genus=many")
    assert (refused.status, refused.out) == (2, "")
