"""`cgtatlas table --format xlsx`, read back by another library."""

import io
import subprocess
import sys

import openpyxl
import pyarrow as pa
import pytest

from cgtatlas import InputError, read_table
from cgtatlas.store.workbook import write_xlsx


def cells(file):
    heading, *rows = openpyxl.load_workbook(file).active.iter_rows()
    return {title.value: [row[place] for row in rows] for place, title in enumerate(heading)}


def written(**columns):
    rows = pa.table(columns)
    write_xlsx("a" * 40, [rows], file := io.BytesIO(), rows.num_rows, lambda *_: None)
    return cells(file)


def test_fractions_and_codes_stay_text_and_csv_stays_plain(cli, stored, tmp_path):
    store = stored.study("values").store
    assert cli("table", "values", "--output", tmp_path / "a.xlsx", "--store", store).status == 0
    sheet, table = cells(tmp_path / "a.xlsx"), read_table("values", store)
    assert list(sheet) == list(table.columns)
    for column, kind in (
        ("richman", "s"),
        ("canonical", "s"),
        ("birthday", "n"),
        ("is_number", "b"),
    ):
        assert [cell.value for cell in sheet[column]] == table[column].tolist()
        assert {cell.data_type for cell in sheet[column]} == {kind}
    assert sheet["richman"][0].number_format == "@"
    flags = "--columns", "richman", "--limit", 1, "--store", store
    assert cli("table", "values", *flags).out == "richman\n1/2\n"
    assert cli("table", "values", *flags, "-o", tmp_path / "a.json").status == 0
    assert (tmp_path / "a.json").read_text() == '[\n{"richman": "1/2"}\n]\n'


def test_a_workbook_goes_down_a_pipe(stored):
    words = ["table", "octal_survey", "--format", "xlsx", "--where", "code=0.6"]
    command = [sys.executable, "-m", "cgtatlas.cli", *words, "--store", stored.study("octal").store]
    assert [cell.value for cell in cells(io.BytesIO(subprocess.check_output(command)))["code"]] == [
        "0.6"
    ]


def test_nothing_is_rounded_run_or_taken_for_markup():
    texts = ["0.60", "=1+1", "{=A1}", "https://example.org", " 007 ", "<r><t>x</t></r>", "SEPT2"]
    numbers = [10**15 - 1, 10**15, -(2**63), None, 0, 1, 2]
    sheet = written(
        text=texts, number=numbers, moves=[[4, 6]] * 7, share=[0.1, float("inf")] + [0.5] * 5
    )
    assert [(cell.value, cell.data_type) for cell in sheet["text"]] == [
        (text, "s") for text in texts
    ]
    assert [cell.value for cell in sheet["number"]][:4] == [
        10**15 - 1,
        str(10**15),
        str(-(2**63)),
        None,
    ]
    assert [sheet["moves"][0].value, sheet["share"][0].value, sheet["share"][1].value] == [
        "[4, 6]",
        0.1,
        "inf",
    ]


def test_what_a_sheet_cannot_hold_is_refused_and_not_cut(cli, stored, tmp_path):
    with pytest.raises(InputError, match="chops has 40,000 in row 1"):
        written(chops=["9" * 40_000])
    (file := tmp_path / "a.xlsx").write_text("earlier")
    flags = "--output", file, "--store", stored.study("sums").store
    answer = cli("table", "sums", *flags)
    assert answer.status == 2 and "1,048,575 rows" in answer.err
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], "earlier")
    file.chmod(0o600)
    assert cli("table", "sums", "--limit", 3, *flags).status == 0
    assert file.stat().st_mode & 0o777 == 0o600
    assert len(cells(file)["canonical"]) == 3
