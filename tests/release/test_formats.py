"""A release, as other people's tools see it."""

import hashlib
import json
import re
import subprocess
import sys
from html.parser import HTMLParser

import duckdb
import frictionless
import mlcroissant
import pandas as pd
import pyarrow.parquet as pq
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from cgtatlas import read_table
from cgtatlas.flows.release.markdown import markdown_text
from cgtatlas.schemas.catalog import declared_tables
from tests.release.releases import DESCRIPTION, TITLE, digests, publish_tables

POSITIONS_BY_GENUS = [1, 2, 4, 7, 12, 23, 39, 67, 118]  # OEIS A007323
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def read_json(path):
    return json.loads(path.read_text("utf-8"))


def check_citation_files(*paths):
    check = [sys.executable, "-m", "check_jsonschema", "--default-filetype", "yaml"]
    words = [*check, "--builtin-schema", "vendor.citation-file-format", *paths]
    result = subprocess.run(words, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


class Page(HTMLParser):
    def __init__(self, markdown):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(MARKDOWN.render(markdown))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, text):
        if text != "\n":
            self.texts.append(text)


@pytest.fixture(scope="module")
def bare(source, release, tmp_path_factory):
    """Published without any settings."""
    folder = tmp_path_factory.mktemp("bare")
    publish_tables(source, folder, "1e3")
    return folder / "1e3"


def test_the_sums_cover_every_other_file(release):
    lines = (release / "SHA256SUMS").read_text().splitlines()
    found = digests(release)
    del found["SHA256SUMS"]
    assert {line[66:]: line[:64] for line in lines} == found
    assert {"site/index.html", "csv/sylver_census.csv", "csv/claims.csv"} <= found.keys()
    assert any(re.fullmatch(r"figures/.*\.svg", path) for path in found)


def test_pandas_and_duckdb_read_it_without_our_package(release):
    script = """
import sys
sys.modules["cgtatlas"] = None
import duckdb, pandas
print(pandas.read_parquet("tables/sylver_census").positions.tolist())
print(pandas.read_csv("csv/sylver_census.csv").positions.tolist())
print([n for n, in duckdb.sql("SELECT positions FROM 'tables/sylver_census/*.parquet'").fetchall()])
"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=release, text=True)
    assert printed == f"{POSITIONS_BY_GENUS}\n" * 3


def test_each_table_is_the_stores_in_one_described_file(release, source):
    names = sorted(folder.name for folder in (source / "tables").iterdir())
    assert sorted(folder.name for folder in (release / "tables").iterdir()) == names
    for name in names:
        (file,) = (release / "tables" / name).iterdir()
        pd.testing.assert_frame_equal(pd.read_parquet(file), read_table(name, source))
        query = "SELECT * FROM read_parquet(?)"
        ours, theirs = (f"{place}/tables/{name}/*.parquet" for place in (release, source))
        assert (
            duckdb.execute(query, [ours]).fetchall() == duckdb.execute(query, [theirs]).fetchall()
        )
        schema, declared = pq.read_schema(file), declared_tables()[name]
        assert schema.metadata[b"description"].decode() == declared.description
        described = [field.metadata[b"description"].decode() for field in schema]
        assert described == [column.description for column in declared.columns]


def test_frictionless_accepts_it_and_notices_a_wrong_row(copy):
    report = frictionless.Package(copy / "datapackage.json").validate()
    assert report.flatten(["type", "note"]) == []
    resources = read_json(copy / "datapackage.json")["resources"]
    assert [task.stats["rows"] for task in report.tasks] == [r["rows"] for r in resources]
    # Frictionless does not check the hash of a Parquet file.
    for resource in resources:
        content = (copy / resource["path"]).read_bytes()
        assert resource["hash"] == f"sha256:{hashlib.sha256(content).hexdigest()}"
    census = copy / "csv/sylver_census.csv"
    census.write_text(census.read_text().replace("\n2,", "\n1,"))
    report = frictionless.Package(copy / "datapackage.json").validate(name="sylver_census-csv")
    assert ["primary-key"] in report.flatten(["type"])


def test_mlcroissant_reads_every_record(release, source):
    dataset = mlcroissant.Dataset(release / "croissant.json")
    assert not dataset.metadata.ctx.issues.warnings
    assert dataset.metadata.name == TITLE
    for record_set in dataset.metadata.record_sets:
        assert len(list(dataset.records(record_set.id))) == len(read_table(record_set.id, source))
    positions = [row["sylver_census/positions"] for row in dataset.records("sylver_census")]
    assert positions == POSITIONS_BY_GENUS


def test_the_citation_file_is_valid_with_or_without_creators(release, bare):
    check_citation_files(release / "CITATION.cff", bare / "CITATION.cff")
    citation = yaml.safe_load((release / "CITATION.cff").read_text("utf-8"))
    assert (citation["title"], citation["abstract"]) == (TITLE, DESCRIPTION)
    assert citation["keywords"] == ["1e3", "yes", "ω"]
    assert citation["authors"] == [
        {
            "family-names": "Tester",
            "given-names": "A. <b>",
            "affiliation": "Nowhere: #1",
            "orcid": "https://orcid.org/0000-0000-0000-0001",
        },
        {"name": "Testing, Inc."},
        {"name": "null"},
    ]


def test_nothing_is_invented(bare):
    assert yaml.safe_load((bare / "CITATION.cff").read_text("utf-8"))["authors"] == [{}]
    credits = {"licenses", "license", "contributors", "creators", "creator"}
    dates = {"created", "datePublished", "publication_date", "date-released"}
    for name in ("datapackage.json", "croissant.json", ".zenodo.json", "CITATION.cff"):
        assert not yaml.safe_load((bare / name).read_text("utf-8")).keys() & (credits | dates)
    assert frictionless.Package.validate_descriptor(str(bare / "datapackage.json")).valid
    assert mlcroissant.Dataset(bare / "croissant.json").metadata.record_sets


def test_zenodo_gets_html_with_the_users_text_as_text(release):
    deposit = read_json(release / ".zenodo.json")
    assert Page(deposit["description"]).texts == DESCRIPTION.split("\n\n")
    assert (deposit["title"], deposit["license"]) == (TITLE, "CC-BY-4.0")
    assert deposit["creators"][0]["orcid"] == "0000-0000-0000-0001"


def test_the_card_shows_the_users_text_and_every_column(release):
    text = (release / "README.md").read_text("utf-8")
    _, front_matter, body = text.split("---\n", 2)
    assert yaml.safe_load(front_matter)["pretty_name"] == TITLE
    page = Page(body)
    assert page.texts[:5] == [TITLE, *DESCRIPTION.split("\n\n")]
    assert not {"img", "script", "b"} & set(Page(text).tags)
    shown = "".join(page.texts)
    for folder in (release / "tables").iterdir():
        for column in declared_tables()[folder.name].columns:
            assert column.name in page.texts
            assert column.description.replace("`", "") in shown
    for link in re.findall(r"(?<!\\)\]\(([^#)]+)\)", body):
        assert (release / link).is_file()


@given(st.text("a1 _*`~<>&;#[]()!|\\-+=.:$", min_size=1, max_size=12))
def test_any_line_stays_text_in_markdown(text):
    if line := " ".join(text.split()):
        page = Page(markdown_text(line))
        assert (page.tags, page.texts) == (["p"], [line])


def test_provenance_names_parameters_code_and_libraries(release, source):
    provenance = read_json(release / "provenance.json")
    census = provenance["studies"]["sylver"]
    assert census["parameters"]["max_genus"] == 9
    manifests = [read_json(path) for path in (source / "shards/sylver").glob("*.json")]
    assert census["code"] == {manifest["compute"]: manifest["code"] for manifest in manifests}
    assert provenance["libraries"]["pandas"] == pd.__version__
    assert provenance["tables"]["sylver_census"]["rows"] == 9


def test_no_file_names_the_publishers_folders(release, source):
    for path in release.rglob("*"):
        assert path.is_dir() or str(source).encode() not in path.read_bytes()
