import json
import tomllib
from importlib.resources import files

import pytest

from cgtatlas.base.errors import InputError
from cgtatlas.flows.planning.publish_settings import LICENSES, Creator, publish_settings


def settings(text):
    return publish_settings(tomllib.loads(text))


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ('licence = "cc by 4.0"', "license", "CC-BY-4.0"),
        ('license = "Ours"\nlicence_url = "https://example.org/terms"', "spdx", None),
        ('creators = "A Tester"', "creators", (Creator("A Tester"),)),
        ('creators = ["T", { name = "T" }]', "creators", (Creator("T"),)),
        (
            'creators = { name = "T", orcid = "https://orcid.org/0000-0000-0000-001x" }',
            "creators",
            (Creator("T", orcid="0000-0000-0000-001X"),),
        ),
        ('doi = "https://doi.org/10.1234/a.1"', "doi", "10.1234/a.1"),
        ('date = "2030-01-02"', "date", "2030-01-02"),
        ("date = 2030-01-02T03:04:05Z", "date", "2030-01-02"),
        ('title = """Two\n  lines – one title"""', "title", "Two lines – one title"),
        ('description = """\n a\n b\n\n c\n"""', "description", "a b\n\nc"),
    ],
)
def test_spellings(text, field, value):
    assert getattr(settings(text), field) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('titel = "x"', "unknown key 'titel'; did you mean 'title'"),
        ('authors = ["T"]', "did you mean 'creators'"),
        ('creators = [{ name = "T", afiliation = "U" }]', "did you mean 'affiliation'"),
        ('creators = [{ affiliation = "U" }]', "needs a name"),
        ('creators = [{ name = "T", orcid = "0000-0000-0000-0002" }]', "check digit"),
        ("creators = [3]", "creators: must be text"),
        ('license = "CC-BY-4"', "did you mean 'CC-BY-4.0'"),
        ('license = "MIT"\nlicence = "MIT"', "give it once"),
        ('license_url = "https://example.org"', "give the licence's name"),
        ('url = "javascript:alert(1)"', "url: must look like"),
        ('url = "https://example.org/a>b"', "url: must look like"),
        ('date = "2030-02-30"', "date: must look like"),
        ("date = 2030", "date: must look like"),
        ('title = " "', "title: is empty"),
        ('title = "\\u001b[2J"', "control character"),
        ('version = "1"', "--version"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(InputError, match=cause):
        settings(text)


def test_a_refusal_names_the_file_before_anything_is_read(cli, tmp_path):
    config = tmp_path / "atlas.toml"
    config.write_text('[publish]\ntitel = "x"')
    answer = cli("publish", tmp_path / "out", "--version", "1", "--config", config)
    assert answer.status == 2 and f"{config}: [publish] unknown key" in answer.err


def test_the_citation_file_format_knows_every_listed_licence():
    schema = files("check_jsonschema") / "builtin_schemas/vendor/citation-file-format.json"
    known = json.loads(schema.read_bytes())["definitions"]["license-enum"]["enum"]
    assert set(LICENSES) <= set(known)
