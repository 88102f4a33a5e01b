"""A release credits those that it builds on, and says what has changed since."""

import shutil

import frictionless
import idutils
import mlcroissant
import pytest
import yaml

from cgtatlas.store.release_record import RECORD
from tests.first_release import unpack
from tests.merge.forging import edit_record
from tests.release.releases import TITLE, digests, publish_tables, spoil
from tests.release.test_formats import Page, check_citation_files, read_json

pytestmark = pytest.mark.usefixtures("shared_cluster")

CITATION = (
    f"Tester, A. <b>; Testing, Inc.; null (2030). {TITLE}. Version 1.0.0 [Data set]."
    " https://doi.org/10.1234/abcd"
)
LICENCE = "CC-BY-4.0, https://spdx.org/licenses/CC-BY-4.0.html"


def parents_of(cli, place):
    return cli("status", "--store", place, "--json").json["parents"]


@pytest.fixture
def child(cli, build, release, tmp_path):
    """Published with no settings, from a store that went on from the release."""
    store = tmp_path / "further"
    assert cli("seed", release, "--store", store).status == 0
    build("sylver", store, max_genus=10)
    build("day4", store, draws=2)
    publish_tables(store, tmp_path / "out", "2")
    return tmp_path / "out/2"


def test_every_description_names_the_parent(child, release):
    card = (child / "README.md").read_text("utf-8")
    shown = "".join(Page(card).texts)
    assert CITATION in shown and LICENCE in shown and not {"img", "b"} & set(Page(card).tags)
    notice = (child / "NOTICE.txt").read_text("utf-8")
    assert f"{CITATION}\nLicence: {LICENCE}" in notice

    check_citation_files(child / "CITATION.cff")
    own, parent = (
        yaml.safe_load((r / "CITATION.cff").read_text("utf-8")) for r in (child, release)
    )
    (reference,) = own["references"]
    for field in ("title", "version", "authors", "license", "doi", "date-released"):
        assert reference[field] == parent[field]

    deposit = read_json(child / ".zenodo.json")
    (related,) = deposit["related_identifiers"]
    assert (related["identifier"], related["relation"]) == ("10.1234/abcd", "isDerivedFrom")
    assert "doi" in idutils.detect_identifier_schemes(related["identifier"])
    assert deposit["references"] == [CITATION] and LICENCE in deposit["notes"]

    (parent,) = read_json(child / "provenance.json")["parents"]
    assert (parent["citation"], parent["sha256"]) == (CITATION, digests(release)[RECORD])
    assert read_json(child / "datapackage.json")["sources"][0]["title"] == CITATION
    assert frictionless.Package.validate_descriptor(str(child / "datapackage.json")).valid
    assert read_json(child / "croissant.json")["isBasedOn"][0]["name"] == TITLE
    assert mlcroissant.Dataset(child / "croissant.json").metadata.version == "2"


def test_it_takes_over_neither_the_parents_licence_nor_its_creators(child):
    deposit, citation = (
        yaml.safe_load((child / f).read_text()) for f in (".zenodo.json", "CITATION.cff")
    )
    assert deposit["access_right"] == "closed" and citation["authors"] == [{}]
    assert not {"license", "creators", "doi"} & {*deposit, *citation}


def test_it_says_what_changed(child):
    changes = read_json(child / "provenance.json")["parents"][0]["changes"]
    assert changes["options"] == {"sylver.max_genus": {"then": "9", "now": "10"}}
    # OEIS A007323 has 273 positions to genus 9, and 204 of genus 10.
    assert changes["tables"]["sylver_positions"] == {"then": 273, "now": 477}
    assert (changes["new_studies"], changes["same_tables"]) == (
        ["day4"],
        ["nim_closure", "nim_lost_triples"],
    )
    card = (child / "README.md").read_text("utf-8")
    assert (
        "| `sylver.max_genus` | 9 | 10 |" in card and "| `sylver_positions` | 273 | 477 |" in card
    )


def test_credit_passes_through_releases_and_stores_in_any_order(cli, child, release, tmp_path):
    for name, sources in {"a": [child], "b": [tmp_path / "a"]}.items():
        assert cli("seed", *sources, "--store", tmp_path / name).status == 0
    publish_tables(tmp_path / "b", tmp_path / "out", "3")
    parents = read_json(tmp_path / "out/3/provenance.json")["parents"]
    assert {p["version"]: p["changes"] is not None for p in parents} == {"1.0.0": False, "2": True}
    assert CITATION in (tmp_path / "out/3/NOTICE.txt").read_text("utf-8")
    check_citation_files(tmp_path / "out/3/CITATION.cff")
    assert parents_of(cli, tmp_path / "out/3") == parents_of(cli, tmp_path / "b")

    for name, sources in {"a": [release], "c": [release, child]}.items():
        for source in sources:
            assert cli("seed", source, "--store", tmp_path / name).status == 0
    assert digests(tmp_path / "a", "parents") == digests(tmp_path / "c", "parents")


def test_a_parent_is_credited_only_for_the_studies_that_are_published(
    cli, build, release, tmp_path
):
    store = build("day4", draws=2).store
    assert cli("seed", release, "--store", store, "--skip", "sylver").status == 0
    assert publish_tables(store, tmp_path, "1").parents[0].studies == ["nim"]
    assert cli("forget", "nim", "--store", store).status == 0
    assert publish_tables(store, tmp_path, "2").parents == []


def test_the_first_releases_are_credited_from_their_other_files(cli, copy, release, tmp_path):
    edit_record(copy, RECORD, lambda record: [record.pop(key) for key in ("credit", "parents")])
    shutil.move(copy / "datapackage.json", tmp_path)
    answer = cli("seed", copy, "--store", tmp_path / "a")
    assert answer.status == 0 and "creators and licence are not known" in answer.err
    publish_tables(tmp_path / "a", tmp_path / "out")
    assert "Licence: not known" in (tmp_path / "out/1/NOTICE.txt").read_text()

    shutil.move(tmp_path / "datapackage.json", copy)
    assert cli("seed", copy, "--store", tmp_path / "a").status == 0
    expected = cli("status", "--store", release, "--json").json["release"]
    assert parents_of(cli, tmp_path / "a") == [expected | {"sha256": digests(copy)[RECORD]}]

    assert (
        cli("seed", unpack(tmp_path / "old") / "release/1", "--store", tmp_path / "b").status == 0
    )
    assert (
        parents_of(cli, tmp_path / "b")[0]["title"] == "Exact tables in combinatorial game theory"
    )


def test_damaged_credit_stops_publishing_until_it_is_seeded_again(cli, release, tmp_path):
    store = tmp_path / "a"
    assert cli("seed", release, "--store", store).status == 0
    spoil(*store.glob("parents/*"), "altered")
    for words in (["verify"], ["publish", tmp_path / "out", "--version", "2"]):
        answer = cli(*words, "--store", store)
        assert answer.status == 1 and "seed from it again" in answer.err
    assert cli("seed", release, "--store", store).status == cli("verify", store).status == 0


@pytest.mark.parametrize("width", [1280, 360])
def test_the_site_says_whose_release_it_is(cli, browser, config, release, tmp_path, width):
    assert cli("seed", release, "--store", tmp_path / "a").status == 0
    (tmp_path / "c.toml").write_text(config.read_text("utf-8").replace("abcd", "efgh"), "utf-8")
    words = ["--version", "2.0", "--store", tmp_path / "a", "--config", tmp_path / "c.toml"]
    assert cli("publish", tmp_path, *words).status == 0
    page = browser.new_page(offline=True, viewport={"width": width, "height": 800})
    page.goto((tmp_path / "2.0/site/claims.html").as_uri())
    assert f"{TITLE}, version 2.0" in page.inner_text("footer")
    page.click("text=how to cite it")
    assert page.inner_text("h1") == TITLE
    terms, values = (page.locator(f"#release {tag}").all_inner_texts() for tag in ("dt", "dd"))
    shown = dict(zip(terms, values, strict=True))
    assert shown["Creators"] == "Tester, A. <b> (Nowhere: #1); Testing, Inc.; null"
    assert shown["Cite as"] == CITATION.replace("1.0.0", "2.0").replace("abcd", "efgh")
    assert shown["Built on"] == f"{CITATION} Licence: CC-BY-4.0."
    assert page.get_attribute("#release >> text=CC-BY-4.0 >> nth=0", "href") == LICENCE.split()[1]
    assert page.locator("#release :is(b, img, script)").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert "Creators" not in (tmp_path / "a/site/index.html").read_text("utf-8")
