import csv
import io

import pytest

from cgtatlas import InputError
from cgtatlas.base.user_input import whole_number
from cgtatlas.flows.pipeline import make_job
from cgtatlas.flows.planning.config import Config, checked_config, read_document


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["rnu"], "did you mean 'run'"),
        (["run", "silver"], "did you mean 'sylver'"),
        (["run", "--profile", "deap"], "did you mean 'deep'"),
        (["run", "--max-genu", "3"], "--max-genus"),
        (["run", "--max-genus", "many"], "--max-genus: it must be a whole number"),
        (["run", "--max-genus", "500"], "--max-genus: it must be from"),
        (["run", "octal", "--max-genus", "5"], "no option of octal"),
        (["run", "--set", "sylver.maxgenus=3"], "did you mean 'max_genus'"),
        (["run", "--set", "sylver"], "study.option=value"),
        (["run", "--workers", "0"], "workers must be from 1"),
        (["run", "--workers", "2", "--scheduler", "127.0.0.1:1"], "cannot go with"),
        (["run", "--config", "absent.toml"], "cannot read absent.toml"),
        (["run", "--store", "ftp://place"], "neither a folder nor"),
        (["run", "--store", "s3://key:secret@bucket"], "in the environment"),
        (["run", "sylver", "--max-genus", "55"], "--force"),
        (["table", "values"], "there is no store"),
        (["verify"], "there is no store"),
        (["gc"], "there is no store"),
        (["forget", "sylver"], "there is no store"),
        (["forget", "sylver", "--codes", "0.77"], "no option of sylver"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(cli, tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    answer = cli(*words)
    assert (answer.status, answer.out, answer.err.count("\n")) == (2, "", 1)
    assert message in answer.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("profil = 'deep'", "did you mean 'profile'"),
        ("[silver]\nmax_genus = 3", "did you mean 'sylver'"),
        ("[sylver]\nmax_genuss = 3", "did you mean 'max_genus'"),
        ("[sylver]\nmax_genus = true", "whole number"),
        ("[sylver]\nmax_genus = 2.5", "whole number"),
        ("heaps = 3", "belongs in a study's section"),
        ("workers = 'two'", "workers must be a whole number"),
        ("studies = ['octl']", "did you mean 'octal'"),
        ("[sylver\n", "line 1"),
    ],
)
def test_a_bad_config_names_its_file_and_fault(tmp_path, text, message):
    path = tmp_path / "atlas.toml"
    path.write_text(text)
    with pytest.raises(InputError, match=f"atlas.toml.*{message}"):
        checked_config(read_document(path), path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_flags_win_over_the_config_and_it_over_the_profile(tmp_path, encoding):
    path = tmp_path / "atlas.toml"
    text = "# café\nprofile =\u00a0'Deep'\nworkers = '2'\nstore = 'out'\n[sylver]\nmax_genus = 31"
    path.write_text(text, encoding, newline="\r\n")

    def params(**given):
        job = make_job(checked_config(read_document(path), path), ["sylver"], **given)
        assert job.location.name == str(tmp_path / "out")
        return job.studies["sylver"](job.location).plan.params

    assert params() == {"max_genus": 31, "rows_genus": 28}
    assert params(flags={"max_genus": "33"}, profile="essays") == {
        "max_genus": 33,
        "rows_genus": 20,
    }


@pytest.mark.parametrize("text", ["1024", "1,024", "1_024", "2^10", "2**10", " +1024\u00a0"])
def test_numbers_as_people_type_them(text):
    assert whole_number(text, "it") == 1024


@pytest.mark.parametrize("text", ["", "-1", "1.5", "10,24", "9^9999", "1" * 5000, "²"])
def test_what_is_no_whole_number(text):
    with pytest.raises(InputError):
        whole_number(text, "it")


def test_a_dry_run_says_why_and_writes_nothing(cli, build, tmp_path):
    store = build("sylver", max_genus=8).store
    before = sorted(store.rglob("*"))
    answer = cli("run", "sylver", "--max-genus", 9, "--dry-run", "--store", store)
    assert "sylver: 5 to compute, 16 to reuse" in answer.out
    assert "2 not computed yet" in answer.out
    assert "2 inputs changed" in answer.out
    assert sorted(store.rglob("*")) == before
    assert cli("run", "--dry-run", "--json", "--store", tmp_path / "new").json["reused"] == 0
    assert not (tmp_path / "new").exists()


def test_status_and_table(cli, build):
    store = build("sylver", max_genus=8).store
    status = cli("status", "--json", "--store", store).json
    assert status["studies"]["sylver"]["state"] == "current"
    assert status["studies"]["sylver"]["peak_bytes"] > 10**7
    assert status["studies"]["octal"]["state"] == "not run"
    assert status["tables"]["sylver_census"]["rows"] == 8
    assert "max_genus=8" in cli("status", "--store", store).out

    printed = csv.DictReader(io.StringIO(cli("table", "sylver_census", "--store", store).out))
    assert [int(row["positions"]) for row in printed] == [1, 2, 4, 7, 12, 23, 39, 67]
    some = ["--format", "json", "--columns", "genus,lost", "--limit", 2, "--store", store]
    assert cli("table", "sylver_census", *some).json == [
        {"genus": 1, "lost": 1},
        {"genus": 2, "lost": 0},
    ]
    assert "did you mean 'sylver_census'" in cli("table", "sylver_censu", "--store", store).err


def test_studies_lists_options_and_tables(cli):
    assert cli("studies", "--json").json["sylver"]["profiles"]["deep"]["max_genus"] == 40
    assert "octal_survey" in cli("studies", "octal").out


def test_a_flag_goes_to_its_owner_or_else_to_an_option_of_its_name(tmp_path):
    def genera(*studies):
        job = make_job(Config(), studies, store=str(tmp_path), flags={"max_genus": "22"})
        return [intend(job.location).plan.params["max_genus"] for intend in job.studies.values()]

    assert genera("sylver", "sylver_search") == [22, 20]
    assert genera("sylver_search") == [22]
