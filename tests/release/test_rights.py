"""The rights in a release's metadata, as the services that read it will take them."""

import re

import pytest
from huggingface_hub import DatasetCard

from cgtatlas.flows.planning.publish_settings import LICENSES
from cgtatlas.flows.progress import Watcher
from cgtatlas.flows.release import cautions
from cgtatlas.store.address import open_location, open_within
from tests.release.releases import publish_tables
from tests.release.test_formats import check_citation_files, read_json

# The Hub checks a card on its server only. These are the names of our licences on its page
# https://huggingface.co/docs/hub/repositories-licenses.
HUB_LICENSES = """
apache-2.0 mit bsd-2-clause bsd-3-clause cc0-1.0 cc-by-3.0 cc-by-4.0 cc-by-sa-3.0 cc-by-sa-4.0
cc-by-nc-4.0 cc-by-nd-4.0 cc-by-nc-nd-4.0 cc-by-nc-sa-4.0 cdla-sharing-1.0 cdla-permissive-1.0
gpl-3.0 mpl-2.0 odc-by odbl unlicense pddl
"""
CUSTOM = {"license": "Nur für Forschung (v2)", "license_url": "https://example.org/terms"}
WHOLE = {"creators": ["Tester, A."], "url": "https://example.org", "date": "2030-01-02"}


@pytest.fixture(scope="module")
def small(build):
    return build("nim", boxes="2:1").store


def hub_card(release):
    return DatasetCard((release / "README.md").read_text("utf-8")).data


def test_each_licence_has_its_name_in_each_service(small, tmp_path):
    names = set()
    for licence in LICENSES:
        publish_tables(small, tmp_path, licence, license=licence)
        deposit, name = (
            read_json(tmp_path / licence / ".zenodo.json"),
            hub_card(tmp_path / licence).license,
        )
        assert (deposit["access_right"], deposit["license"]) == ("open", licence)
        assert licence.lower().startswith(name)
        names.add(name)
    assert names == set(HUB_LICENSES.split())
    check_citation_files(*tmp_path.glob("*/CITATION.cff"))


@pytest.mark.parametrize(("credit", "right"), [({}, "closed"), (CUSTOM, "restricted")])
def test_no_licence_or_a_custom_one_is_never_open(small, tmp_path, credit, right):
    said = "\n".join(cautions.cautions(publish_tables(small, tmp_path, **credit)))
    deposit, card = read_json(tmp_path / "1/.zenodo.json"), hub_card(tmp_path / "1")
    assert deposit["access_right"] == right and "license" not in deposit
    assert f"{right} access" in said and "CC0" in said
    assert card.license == ("other" if credit else None)
    if credit:
        assert CUSTOM["license_url"] in deposit["access_conditions"]
        assert re.fullmatch("[a-z0-9.-]+", card.license_name)
        assert card.license_link == CUSTOM["license_url"]


def test_zenodo_gets_no_comma_in_an_organisations_name(release):
    names = [creator["name"] for creator in read_json(release / ".zenodo.json")["creators"]]
    assert names == ["Tester, A. <b>", "Testing Inc.", "null"]


def test_what_a_service_would_refuse_is_said(small, tmp_path, monkeypatch):
    dataset = publish_tables(small, tmp_path, "1", license="MIT", **WHOLE)
    assert list(cautions.cautions(dataset)) == []
    monkeypatch.setattr(cautions, "MAX_RECORD_BYTES", 1000)
    (said,) = cautions.cautions(dataset)
    assert "a Zenodo record takes 1.0 kB" in said
    said, _ = cautions.cautions(publish_tables(small, tmp_path, "2", license="MIT", creators="A"))
    assert "Croissant requires url and date" in said


@pytest.mark.parametrize(
    ("parent", "own", "is_said"),
    [
        ("CC-BY-4.0", "CC0-1.0", False),
        ("CC-BY-SA-4.0", "CC-BY-SA-4.0", False),
        ("CC-BY-NC-4.0", "CC0-1.0", True),
        ("CC-BY-ND-4.0", "CC-BY-ND-4.0", True),
        (None, "MIT", True),
    ],
)
def test_a_parents_stricter_terms_are_said(cli, small, tmp_path, parent, own, is_said):
    publish_tables(small, tmp_path, "1", **({"license": parent} if parent else {}))
    assert cli("seed", tmp_path / "1", "--store", tmp_path / "a").status == 0
    dataset = publish_tables(tmp_path / "a", tmp_path, "2", license=own, **WHOLE)
    assert any("may pass its results on" in said for said in cautions.cautions(dataset)) == is_said


@pytest.mark.parametrize("place", ["folder", "s3"])
def test_two_versions_never_have_one_doi(cli, small, tmp_path, place, request):
    def doi_of(store, destination, version):
        notes = []
        watcher = Watcher(note=notes.append)
        doi = publish_tables(store, destination, version, watcher, doi="10.1234/AB").settings.doi
        assert any("10.1234/AB is left out" in note for note in notes) == (doi is None)
        return doi

    destination = request.getfixturevalue("s3").new_store() if place == "s3" else tmp_path / "out"
    assert [doi_of(small, destination, version) for version in "12"] == ["10.1234/AB", None]
    location = open_location(destination)
    assert not any(b"10.1234" in location.read(path) for path in location.list("2"))
    assert cli("seed", open_within(location, "1").url, "--store", tmp_path / "a").status == 0
    assert doi_of(tmp_path / "a", tmp_path / "elsewhere", "3") is None
