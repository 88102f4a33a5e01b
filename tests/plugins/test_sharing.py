"""A plugin's results in a store and a release, with the plugin and without."""

import json
import shutil

import pytest

import cgtatlas
from cgtatlas import read_table
from cgtatlas.figures.look.theme import THEMES
from cgtatlas.figures.products import ProductFolder
from cgtatlas.store.address import open_location
from cgtatlas.store.manifest import write_record
from tests.release.releases import digests
from tests.stores import contents, overwrite, shard_files

PLUGINS = ("--plugin", "pairs.py", "--plugin", "unique_moves.py")
BOTH = ("pairs", "unique_moves", *PLUGINS)
TRAP = "import pathlib; pathlib.Path('ran').touch()\n"


@pytest.fixture
def atlas(work, cli, computed):
    computed(*BOTH, "--max-genus", 5)
    assert cli("site", *PLUGINS).status == 0
    return work / "atlas"


def claim(cli, *words):
    (row,) = cli("claims", "unique-moves", *words, "--json").json
    return row["status"]


def test_its_page_shows_its_figure_claim_and_table(atlas, cli, browser):
    page = browser.new_page()
    page.goto((atlas / "site/index.html").as_uri())
    page.get_by_role("navigation", name="Subjects").get_by_text("Unique moves").click()
    assert "At genus 5, 100.0% have one winning move." in page.inner_text("figcaption")
    page.wait_for_function("document.querySelector('figure img').naturalWidth > 0")
    assert "1 reproduced" in page.inner_text(".tallies")
    page.get_by_role("link", name="unique_moves").first.click()
    assert "exactly one winning move" in page.inner_text("#unique_moves")
    assert "300 rows" in (atlas / "site/pairs.html").read_text()


def test_its_figure_takes_a_theme_and_a_range_and_its_claim_is_a_fact(work, atlas, cli):
    words = "figure", "unique-moves-share", "--theme", "dark", "--max-genus", 4, "-o", "a.svg"
    assert "name that with --plugin" in cli(*words).err
    assert cli(*words, *PLUGINS).out.startswith("At genus 4, ")
    svg = (work / "a.svg").read_text()
    assert all(THEMES["dark"].colours[role] in svg for role in ("paper", "ink", "primary"))
    picture = cgtatlas.figure("unique-moves-share", plugins="unique_moves.py")
    assert picture.columns["won"] == "How many positions the player to move wins."
    assert cli("facts").json["unique-moves-at-2"]["value"] == [2, 2]


def test_its_claims_outlast_an_upgrade_without_it(atlas, cli):
    """Earlier code stored a claim without its sources and its separate values."""
    folder = ProductFolder(open_location(atlas), "figures")
    (row,) = folder.products["unique_moves.LEDGER"].facts["rows"]
    for name in ("section", "figure", "tables", "assumption", "values", "facts"):
        del row[name]
    del folder.products["unique-moves-share"].facts["columns"]
    write_record(folder.location, "figures/_manifest.json", {"products": folder.products})
    assert (cli("site").status, cli("facts").status, claim(cli)) == (0, 0, "reproduced")
    assert "Both positions of genus 2" in (atlas / "site/claims.html").read_text()


def test_without_it_nothing_is_run_and_nothing_removed(work, atlas, cli, state, monkeypatch):
    for name in ("pairs.py", "unique_moves.py"):
        (work / name).write_text(TRAP)
    monkeypatch.syspath_prepend(work)
    before = digests(atlas)
    assert state("pairs") == "unknown"
    assert "pairs: its plugin is not loaded" in cli("status").out
    assert claim(cli) == "reproduced"
    for words in (["site"], ["gc", "--yes"], ["verify", "--repair"], ["run", "sylver"]):
        assert cli(*words).status == 0
    assert cli("forget", "pairs").status == 2
    assert digests(atlas) == before

    published = cli("publish", "out", "--version", 1)
    assert "pairs is published as it is stored" in published.err
    assert "Two-heap Nim." in (work / "out/1/README.md").read_text()
    assert (work / "out/1/site/figures/unique-moves-share.svg").exists()
    assert state("pairs", "--store", "out/1") == "unknown"
    assert cli("seed", "out/1", "--store", "seeded").status == 0
    assert cli("publish", "out", "--version", 2, "--store", "seeded").status == 0
    for place in ("atlas", "out/1", "seeded", "out/2"):
        assert (len(read_table("pairs", place)), cli("verify", place).status) == (300, 0)
    assert "The larger heap." in (work / "out/2/site/data.html").read_text()
    assert not (work / "ran").exists()


def test_a_figure_or_claim_that_needs_it_to_be_current_is_withdrawn(atlas, cli, computed):
    computed(*BOTH, "--max-genus", 6)
    assert (cli("site").status, claim(cli)) == (0, "not_computed")
    assert "needs its plugin" in (atlas / "site/unique_moves.html").read_text()
    assert cli("site", *PLUGINS, "--json").json["drawn"] == 1
    assert claim(cli) == "reproduced"
    assert cli("forget", "unique_moves", *PLUGINS).status == cli("site").status == 0
    assert not (atlas / "site/unique_moves.html").exists()


def test_a_repair_needs_it_only_to_compute(work, cli, computed):
    computed("pairs", *PLUGINS)
    before = contents("atlas")
    next(work.glob("atlas/tables/pairs/*")).unlink()
    assert cli("verify", "--repair", "--json").json["computed"] == 0
    overwrite(next(work.glob("atlas/shards/pairs/*.parquet")), b"")
    assert "its plugin is not loaded" in cli("verify", "--repair").err
    assert cli("verify", "--repair", *PLUGINS, "--json").json["computed"] == 1
    assert contents("atlas") == before


def test_another_plugin_cannot_take_its_table(cli, computed, edit):
    computed("pairs", *PLUGINS)
    edit("pairs.py", 'Study("pairs"', 'Study("twins"')
    answer = cli("run", "twins", *PLUGINS)
    assert (answer.status, "table pairs belongs to the study pairs" in answer.err) == (1, True)
    assert cli("forget", "twins", *PLUGINS).status == 2
    assert len(read_table("pairs")) == 300


@pytest.mark.parametrize("source", ["atlas", "out/1"])
def test_a_seed_gives_the_tables_of_one_run_for_both(work, atlas, cli, computed, state, source):
    assert cli("publish", "out", "--version", 1, *PLUGINS).status == 0
    package = json.loads((work / "out/1/datapackage.json").read_text())
    assert "pairs" in {resource["name"] for resource in package["resources"]}
    assert state("unique_moves", "--store", "out/1", *PLUGINS) == "current"

    computed(*BOTH, "--max-genus", 3, "--blocks", 4, "--store", "mine")
    computed(*BOTH, "--max-genus", 5, "--blocks", 4, "--store", "both")
    assert cli("seed", source, "--store", "mine", *PLUGINS, "--json").json["computed"] == 0
    assert contents("mine") == contents("both")
    before = digests(work / "mine")
    assert cli("seed", source, "--store", "mine", *PLUGINS).status == 0
    assert digests(work / "mine") == before
    assert cli("gc", "--store", "mine", *PLUGINS).status == 0
    assert set(computed(*BOTH, "--store", "mine").values()) == {0}

    assert cli("seed", source, "--store", "blind").status == 0
    finished = shard_files("blind")
    assert set(computed(*BOTH, "--store", "blind").values()) == {0}
    assert shard_files("blind") == finished

    shutil.rmtree("mine")
    alone = cli("seed", source, "--store", "mine", "--skip", "sylver", *PLUGINS)
    assert "unique_moves reads sylver_positions, which the store lacks" in alone.err
