import importlib
import re
import shutil

import pyarrow.parquet as pq
import pytest

from cgtatlas import read_table
from cgtatlas.figures.claims.rule import judge
from cgtatlas.figures.jobs import claim_jobs, figure_jobs
from cgtatlas.figures.subject import declared_subjects
from cgtatlas.figures.tables import Tables
from cgtatlas.store.address import open_location
from cgtatlas.store.overlay import Overlay
from tests.figures.doctor import SUBJECTS, doctor
from tests.figures.doctorings import DOCTORINGS

BROKEN = ("reproduced", "differs")
CLAIMS = {
    claim.id: claim
    for job in claim_jobs(SUBJECTS)
    for claim in importlib.import_module(job.module).LEDGER.claims
}


@pytest.fixture(scope="module")
def claims(reported):
    return read_table("claims", reported).set_index("id")


def test_the_default_store_gives_every_claim_its_expected_status(claims):
    assert list(claims.index) == list(CLAIMS)
    assert claims.index[claims.status != claims.expected_status].tolist() == []
    assert set(claims.essay) == {"sylver", "bouton", "wythoff", "welter", "richman"}
    assert set(claims.subject) == {name for name, s in declared_subjects().items() if s.claims}


@pytest.mark.parametrize("name", CLAIMS)
def test_doctoring_a_claims_tables_changes_its_status(reported, claims, name):
    location = Overlay(open_location(reported))
    for table, rows, values in DOCTORINGS[name]:
        assert table in claims.tables[name]
        doctor(location, table, rows, **values)
    status = judge(CLAIMS[name], Tables(location))["status"]
    if claims.status[name] == "reproduced":
        assert status == ("definition_unknown" if CLAIMS[name].assumed else "differs")
    else:
        # Finding no period would not show that there is none.
        assert status == ("not_computed" if name == "octal-no-description" else "reproduced")


def test_each_claim_names_its_sources_and_labels_its_values(claims):
    figures = {job.name for job in figure_jobs(SUBJECTS)}
    for name, claim in claims.iterrows():
        assert re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)+", name)
        assert claim.section and claim.definition and len(claim.tables), name
        assert claim.figure in figures, name
        for value in f"{claim.published}; {claim.computed}".split("; "):
            assert re.fullmatch(r"[^:]*[a-z][^:]*: \S.*", value), name
    assert claims.explanation.notna().equals(claims.status != "reproduced")
    assert claims.assumption[claims.status == "definition_unknown"].notna().all()
    assert claims.assumption[claims.status == "differs"].isna().all()


@pytest.mark.parametrize(
    ("name", "status", "computed"),
    [
        ("census-even-rows", "differs", "its genus: 12; lost there: 46; positions there: 592"),
        ("proofs-told-depth", "differs", "at genus 20: 2.9; least: 1.00; genus of the least: 8"),
        ("richman-worked-auction", "differs", "Left's money afterwards: 3/2"),
        ("richman-a-third-ambiguous", "differs", "ambiguous pairs: 8; pairs: 28"),
        ("subtraction-wider-family", "differs", "all sets up to 7: 13.4%"),
        ("subtraction-large-extra-move", "differs", "first exception: {1,2,3,8} has period 9"),
        ("welter-answered-in-pair", "definition_unknown", "34.5%; with four coins alone: 40.0%"),
        ("wythoff-window-is-small", "definition_unknown", "largest value: 20"),
        ("hydra-forty-thousand", "definition_unknown", "chop: 79"),
        ("shortlists-best-order", "definition_unknown", "best score: 31.4%"),
        ("richman-sample-at-a-half", "definition_unknown", "98.78; chance of 79 or fewer: 0.4%"),
        ("wythoff-digits-name-the-move", "reproduced", "exceptions: 0; cases: 1,110"),
        ("welter-rivals", "reproduced", "best rival: 39.7%"),
        ("shortlists-sieves", "reproduced", "only winners discarded: 264"),
    ],
)
def test_the_delicate_verdicts(claims, name, status, computed):
    assert claims.status[name] == status
    assert computed in claims.computed[name]


def test_the_command_prints_the_table(cli, reported):
    answer = cli("claims", "--store", reported, "--json")
    assert answer.status == 0
    assert answer.json == pq.read_table(reported / "tables/claims").to_pylist()
    text = " ".join(cli("claims", "--store", reported, "--long").out.split())
    assert all(claim["id"] in text for claim in answer.json)
    assert f"{len(answer.json)} claims: " in text


def test_the_known_counterexamples_are_found_and_counted(cli, reported):
    failing = cli("claims", "--store", reported, "--status", "fails", "--json").json
    found = {claim["id"]: claim["counterexample"] for claim in failing}
    assert (
        found["census-odd-rows"]
        == "genus 19 has 3,884 of its 22,464 positions lost, which is 17.3%"
    )
    assert found["richman-order-survives"] == (
        "0 is less than {0|{0|−1}}, but R falls from 1/2 to 7/16 (one of 3,197 such pairs among "
        "the 653,173 that are ordered)"
    )
    assert found["richman-never-contradict"].endswith("(the simplest of 14 such values)")
    summary = f"further on, {len(found)} of the reproduced fail"
    assert summary in cli("site", "--store", reported).err


def test_a_runs_summary_has_the_claims_that_fail_further_on(cli, stored, store, claims):
    shutil.copytree(stored.complete() / "shards", store / "shards")
    failing = claims.index[claims.further_status == "fails"].tolist()
    assert cli("run", "--store", store, "--json").json["claims_failing_further"] == failing
    assert f"further on, {len(failing)} of the reproduced fail" in cli("run", "--store", store).out


@pytest.mark.parametrize(
    ("typed", "name"),
    [("1406", "census-lost-to-16"), ("{1|-1}", "richman-hottest"), ("Wythoff’s", "wythoff-slopes")],
)
def test_words_match_as_people_type_them(cli, reported, typed, name):
    listed = [claim["id"] for claim in cli("claims", typed, "--store", reported, "--json").json]
    assert name in listed and len(listed) < 20


def test_filters(cli, reported):
    listed = cli("claims", "WYTHOFF", "--status", "differs", "--store", reported, "--json").json
    assert {(claim["essay"], claim["status"]) for claim in listed} == {("wythoff", "differs")}
    assert cli("claims", "no such words", "--store", reported).out == "0 claims\n"
    refused = cli("claims", "--status", "difers", "--store", reported)
    assert refused.status == 2
    assert "differs" in refused.err


@pytest.mark.parametrize(
    ("table", "rows", "column", "value", "essay"),
    [
        ("sylver_census", "genus == 10", "lost", 12, "sylver"),
        ("values", "canonical == '*'", "richman", "5/8", "richman"),
    ],
)
def test_a_doctored_table_trips_the_command(cli, store, table, rows, column, value, essay):
    doctor(store, table, rows, **{column: value})
    answer = cli("claims", "--store", store, "--json")
    broken = [c for c in answer.json if (c["expected_status"], c["status"]) == BROKEN]
    assert answer.status == 1
    assert {claim["essay"] for claim in broken} == {essay}
    assert broken[0]["id"] in answer.err
    assert read_table("claims", store).set_index("id").status[broken[0]["id"]] == "differs"
    assert cli("claims", "--status", "reproduced", "--store", store).status == 1


def test_a_file_changed_behind_its_manifest_trips_the_command(cli, store):
    part = sorted((store / "tables/sylver_census").glob("*.parquet"))[0]
    rows = pq.read_table(part)
    part.unlink()
    pq.write_table(rows.slice(1), part)
    answer = cli("claims", "--store", store)
    assert (answer.status, answer.out) == (1, "")
    assert part.name in answer.err


@pytest.mark.parametrize("command", ["claims", "site"])
def test_no_store_is_bad_input(cli, tmp_path, command):
    answer = cli(command, "--store", tmp_path / "nothing")
    assert answer.status == 2
    assert "no store" in answer.err
    assert not (tmp_path / "nothing").exists()
