import csv
import io
import json
import shutil

import openpyxl
import pytest

from cgtatlas import InputError, read_table
from cgtatlas.schemas.sylver.derived import DERIVED_COLUMNS
from tests.release.releases import publish_tables
from tests.stores import overwrite
from tests.sylver.census import naive

FEW = ["--columns", "genus,generators", "--where", "genus>=9", "--where", "generator_count<=4"]


@pytest.fixture(scope="module")
def store(build):
    return build("sylver", max_genus=11).store


@pytest.fixture(scope="module")
def release(store, tmp_path_factory):
    folder = tmp_path_factory.mktemp("derived")
    publish_tables(store, folder)
    return folder / "1"


def lost(*genera):
    positions = (gaps for genus in genera for gaps in naive.positions(genus))
    return [[g.bit_count(), naive.generators(g)] for g in positions if not naive.grundy(g)]


def few():
    return [row for row in lost(9, 10, 11) if len(row[1]) <= 4]


@pytest.mark.parametrize("kind", ["store", "release"])
def test_every_format_prints_generators_and_filters_on_their_number(cli, kind, request, tmp_path):
    words = ["table", "sylver_lost", *FEW, "--store", request.getfixturevalue(kind)]
    assert 3 < len(few()) < len(lost(9, 10, 11))
    as_text = [("genus", "generators"), *((genus, json.dumps(named)) for genus, named in few())]
    printed = list(csv.reader(io.StringIO(cli(*words).out)))
    assert printed == [[str(genus), named] for genus, named in as_text]
    as_json = [{"genus": genus, "generators": named} for genus, named in few()]
    assert cli(*words, "--format", "json").json == as_json
    assert cli(*words, "--format", "json", "--limit", 3).json == as_json[:3]
    assert cli(*words, "--output", tmp_path / "few.xlsx").status == 0
    assert list(openpyxl.load_workbook(tmp_path / "few.xlsx").active.values) == as_text


def test_read_table_gives_them_as_the_full_rows_have_them(store):
    columns = ["generator_count", "generators", "genus"]
    rows = read_table("sylver_lost", store, columns=columns)
    full = read_table("sylver_positions", store, columns=columns, filters="outcome=P")
    assert rows.equals(full)
    assert rows.generator_count.tolist() == [len(named) for _, named in lost(*range(1, 12))]
    one = read_table("sylver_lost", store, filters="generators=4 9 14 15")
    assert one.genus.tolist() == [8]
    nothing = read_table("sylver_lost", store, columns=columns, filters={"generator_count": 99})
    assert (len(nothing), nothing.dtypes.tolist()) == (0, rows.dtypes.tolist())


def test_the_default_columns_are_the_stored_ones(cli, store):
    printed = cli("table", "sylver_lost", "--where", "generator_count=2", "--store", store).out
    assert printed == "genus,gaps_to_64,gaps_from_65\n1,0,0\n"


def test_a_part_that_cannot_match_is_not_read(cli, store, tmp_path):
    copy = shutil.copytree(store, tmp_path / "copy")
    overwrite(min(copy.glob("tables/sylver_lost/part-*")), b"PAR1")
    assert len(cli("table", "sylver_lost", *FEW, "--store", copy).out.splitlines()) == 1 + len(
        few()
    )
    assert cli("table", "sylver_lost", "--where", "generator_count=3", "--store", copy).status == 1


def test_help_and_refusals_name_the_derived_columns(cli, store):
    shown = " ".join(cli("table", "--help").out.split())
    for table, columns in DERIVED_COLUMNS.items():
        assert (
            f"{' and '.join(sorted((c.name for c in columns), reverse=True))} of {table}" in shown
        )
    answer = cli("table", "sylver_lost", "--columns", "dimension", "--store", store)
    assert (answer.status, answer.out) == (2, "")
    assert "derives generator_count, generators" in answer.err
    for filters, cause in [("generator_count=few", "integers"), ("generators<4", "no order")]:
        with pytest.raises(InputError, match=cause):
            read_table("sylver_lost", store, filters=filters)
    with pytest.raises(InputError, match="unknown column"):
        read_table("sylver_census", store, columns="generator_count")
