"""The site, moved away from its store and opened from its files in headless Chromium."""

import re
import shutil
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pandas as pd
import pytest

from cgtatlas import read_table
from cgtatlas.figures.jobs import claim_jobs, figure_jobs
from cgtatlas.figures.products import ProductFolder
from cgtatlas.figures.site.pages import render_pages
from cgtatlas.figures.spellings import as_typed
from cgtatlas.figures.subject import declared_subjects
from cgtatlas.store.address import open_location
from cgtatlas.store.tables import table_manifest, table_names
from tests.figures.doctor import SUBJECTS

PAGES = ["index", "claims", "survey", "data", *declared_subjects()]
WIDTHS = (1280, 961, 390, 360)
FOCUS_IS_SEEN = """() => {
    const box = document.activeElement.getBoundingClientRect();
    return document.activeElement.contains(document.elementFromPoint(box.x + 3, box.y + 3));
}"""


@pytest.fixture(scope="module")
def site(reported, tmp_path_factory):
    return shutil.copytree(reported / "site", tmp_path_factory.mktemp("moved") / "a site")


@pytest.fixture(scope="module")
def tab(browser, site):
    page, faults = browser.new_page(offline=True), []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("requestfailed", lambda request: faults.append(request.url))
    page.on(
        "request",
        lambda r: r.url.startswith((site.as_uri(), "data:", "blob:")) or faults.append(r.url),
    )
    return page, faults


@pytest.fixture
def visit(tab, site):
    """Opens a page. The test fails on any console message, or failed or outside request."""
    page, faults = tab
    faults.clear()

    def visit(name, suffix=""):
        page.goto(f"{site.as_uri()}/{name}.html{suffix}")
        return page

    yield visit
    assert faults == []


@pytest.mark.parametrize("name", PAGES)
def test_a_page_fits_and_has_no_broken_link(visit, site, name):
    page = visit(name)
    assert page.locator("h1").count() == 1
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate("[...document.images].every(i => i.naturalWidth > 0 && i.alt)")
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(element => element.id)")
    assert len(set(ids)) == len(ids)
    for link in map(urlsplit, set(page.evaluate("[...document.links].map(a => a.href)"))):
        target = Path(url2pathname(link.path))
        assert link.scheme == "file" and target.is_relative_to(site) and target.is_file(), link
        if link.fragment:
            assert f'id="{unquote(link.fragment)}"' in target.read_text("utf-8"), link
    if name in declared_subjects():
        assert page.locator("figure").count() == len(declared_subjects()[name].figures)


def shown(page, rows, attribute):
    # A click returns once the next page has begun to load.
    page.wait_for_load_state()
    script = f"rows => rows.filter(r => r.offsetParent).map(r => r.getAttribute('{attribute}'))"
    return page.eval_on_selector_all(rows, script)


def test_the_front_page_has_headlines_and_every_failing_claim(visit, reported):
    page, claims = visit("index"), read_table("claims", reported)
    outgrown = (claims.status == "reproduced") & (claims.further_status == "fails")
    failing = claims.id[(claims.status == "differs") | outgrown]
    assert sorted(shown(page, ".claims a", "href")) == sorted("claims.html#" + failing)
    assert page.locator(".headlines li").count() >= 5
    assert page.locator("cite").count() == claims.essay.nunique()
    for text in (f"{len(failing)} of them fail", f"{outgrown.sum()} fail further on"):
        visit("index").get_by_role("link", name=text).click()
        page.wait_for_load_state()
        assert page.inner_text("output").startswith(f"{text.split()[0]} of {len(claims)} claims")


def test_the_ledger_filters(visit, reported):
    claims = read_table("claims", reported)
    page = visit("claims", "?status=differs&subject=unheard-of")
    assert shown(page, "#ledger > li", "id") == claims.id[claims.status == "differs"].tolist()
    page.select_option("[name=status]", "")
    page.select_option("[name=subject]", "richman")
    page.select_option("[name=further]", "fails")
    page.reload()
    wanted = claims.id[(claims.subject == "richman") & (claims.further_status == "fails")].tolist()
    assert shown(page, "#ledger > li", "id") == wanted != []
    assert page.inner_text("output") == (
        f"{len(wanted)} of {len(claims)} claims (Further on: fails; Subject: Richman values)"
    )
    page.fill("[name=text]", "no such words")
    assert shown(page, "#ledger > li", "id") == []


def test_the_survey_sorts_numbers_as_numbers(visit, reported):
    page, survey = visit("survey"), read_table("octal_survey", reported).set_index("code")
    for is_ascending in (True, False):
        page.get_by_role("button", name=re.compile("^period")).click()
        periods = survey.period[shown(page, "#codes tr", "data-code")]
        assert periods.tolist() == survey.period.sort_values(ascending=is_ascending).tolist()
    page.fill("[name=prefix]", ".7")
    page.select_option("[name=status]", "proved")
    wanted = survey.index[survey.index.str.startswith("0.7") & (survey.status == "proved")]
    assert sorted(shown(page, "#codes tr", "data-code")) == sorted(wanted)


def test_the_survey_sets_a_published_period_beside_an_open_game(visit, site, build):
    location = open_location(build("octal", codes="0.106 0.77 Grundy", heaps=2000).store)
    manifests = {name: table_manifest(location, name) for name in table_names(location)}
    pages = render_pages(ProductFolder(location, "figures"), manifests, {})
    (site / "further.html").write_bytes(pages["site/survey.html"])
    page = visit("further")
    page.get_by_role("button", name=re.compile("^published period")).click()
    kayles, open_game, grundy = (row.split() for row in page.locator("#codes tr").all_inner_texts())
    assert (kayles[-1], grundy[0]) == ("12", "Grundy")
    assert open_game[:6] == ["0.106", "open", "2,000", "23", "1,103", "328,226,140,474"]
    assert " ".join(open_game[6:]) == "OEIS A071458; 1,587,220,808,545 heaps would prove it"


def test_the_dictionary_has_every_table_and_the_small_ones_download(visit, site, reported):
    assert shown(visit("data"), "section", "id") == table_names(open_location(reported))
    downloaded = pd.read_csv(site / "data/sylver_census.csv")
    assert downloaded.lost.tolist() == read_table("sylver_census", reported).lost.tolist()
    assert pd.read_parquet(site / "data/values_order.parquet").equals(
        read_table("values_order", reported)
    )
    assert not list(site.glob("data/sylver_lost.*"))
    advice = " ".join(visit("data").inner_text("#sylver_lost").split())
    assert "tables/sylver_lost" in advice and "cgtatlas run sylver computes it" in advice


def test_claims_figures_and_tables_lead_to_each_other(visit):
    page = visit("claims", "#census-odd-rows")
    page.locator("#census-odd-rows").get_by_role("link", name="The lost share by genus").click()
    page.wait_for_load_state()
    assert page.url.endswith("census.html#census-lost-share")
    page.locator("#census-lost-share").get_by_role("link", name="sylver_census").click()
    assert page.url.endswith("data.html#sylver_census")
    for link in ("The lost share by genus", re.compile(r"\d+ claims")):
        assert page.locator("#sylver_census").get_by_role("link", name=link).count() == 1
    page.locator("#sylver_census").get_by_role("link", name=link).click()
    assert "census-odd-rows" in shown(page, "#ledger > li", "id")
    assert "wythoff-slopes" not in shown(page, "#ledger > li", "id")
    visit("wythoff").locator("#wythoff-constants").get_by_role("link", name="2 claims").click()
    assert shown(page, "#ledger > li", "id") == ["wythoff-wrong-constants", "wythoff-doubles"]
    assert visit("octal").locator("main a[href='survey.html']").count() == 1


@pytest.mark.parametrize(
    ("typed", "claim"),
    [
        ("{1|-1}", "richman-hottest"),
        ("{ 1 | -1 }", "richman-hottest"),
        ("+-1", "richman-hottest"),
        ("*2 ^*", "richman-which-at-a-half"),
        ("1406", "census-lost-to-16"),
        ("1,406", "census-lost-to-16"),
        ("Wythoff’s", "wythoff-slopes"),
        ("WYTHOFF'S phi", "wythoff-slopes"),
        ("(4,9)", "wythoff-four-nine"),
        ("misere", "nim-misere-clause"),
        ("w^2 w*4", "termination-heights"),
        ("<5, 11, 19>", "shortlists-example"),
        ("{1, 2, 3, 8}", "subtraction-large-extra-move"),
        ("0,16", "octal-no-description"),
        ("22.3 %", "shortlists-chance"),
    ],
)
def test_the_ledger_finds_what_people_type(visit, typed, claim):
    page = visit("claims")
    page.fill("[name=text]", typed)
    found = shown(page, "#ledger > li", "id")
    assert claim in found and len(found) < 20
    assert page.evaluate("asTyped", typed) == as_typed(typed)


@pytest.mark.parametrize(
    ("typed", "codes"),
    [
        ("0.60", ["0.6"]),
        ("0.600", ["0.6"]),
        ("0,16", ["0.16"]),
        ("·16 ", ["0.16"]),
        ("16", ["0.16"]),
        ("0.00", ["0.0"]),
        ("kayles", ["0.07", "0.77"]),
        ("Dawson’s", ["0.07"]),
        ("4.7", []),
    ],
)
def test_the_survey_finds_what_people_type(visit, typed, codes):
    page = visit("survey")
    page.fill("[name=prefix]", typed)
    assert shown(page, "#codes tr", "data-code") == codes


def test_back_retraces_each_view(visit):
    def view():
        values = page.eval_on_selector_all("input, select", "all => all.map(field => field.value)")
        return page.url, values, shown(page, "#codes tr, #ledger > li", "data-csv")

    page = visit("survey")
    steps = (
        lambda: page.select_option("[name=status]", "proved"),
        lambda: page.get_by_role("button", name=re.compile("^period")).click(),
        lambda: page.locator("[name=prefix]").press_sequentially("0.1"),
        lambda: page.get_by_role("link", name="Claims", exact=True).click(),
        lambda: page.select_option("[name=essay]", "welter"),
        lambda: page.get_by_role("link", name="welter-rivals").click(),
        lambda: page.select_option("[name=status]", "definition_unknown"),
    )
    views = [view()]
    for step in steps:
        step()
        page.wait_for_load_state()
        views.append(view())
    assert len({url for url, *_ in views}) == len(views)
    for earlier in reversed(views[:-1]):
        page.go_back()
        page.wait_for_url(earlier[0])
        assert view() == earlier
    page.goto(views[3][0])
    assert view() == views[3]


def test_a_filtered_list_downloads_and_prints_as_it_is_shown(visit, reported):
    page = visit("claims", "?essay=richman&status=differs")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download these").click()
    saved, claims = pd.read_csv(download.value.path()), read_table("claims", reported)
    wanted = claims[(claims.essay == "richman") & (claims.status == "differs")]
    assert list(saved.columns) == list(claims.columns)
    assert (list(saved.id), list(saved.computed)) == (list(wanted.id), list(wanted.computed))
    page.emulate_media(media="print")
    printed = page.inner_text("main")
    page.emulate_media(media="screen")
    assert "Status: differs; Essay: Nobody has to move" in printed


def test_figures_can_be_read_enlarged_and_saved_on_a_phone(visit):
    page = visit("nim")
    page.set_viewport_size({"width": 390, "height": 800})
    figure = page.locator("#nim-lost-triples")
    width = figure.locator("img").bounding_box()["width"]
    smallest_points, inches = 8, 7.2
    assert smallest_points / 72 / inches * width >= 9
    figure.get_by_role("button", name="Enlarge").press("Enter")
    assert figure.locator("img").bounding_box()["width"] > 1.5 * width
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    with page.expect_popup() as opened:
        figure.get_by_role("link", name="SVG").click()
    opened.value.close()
    assert page.url.endswith("nim.html")


@pytest.mark.parametrize("width", [390, 961])
def test_a_tables_heading_stays_in_sight_and_hides_no_focus(visit, width):
    page = visit("survey")
    page.set_viewport_size({"width": width, "height": 800})
    page.evaluate("scrollTo(0, 1e6), document.querySelector('.scroll').scrollTo(0, 1e6)")
    assert page.locator("thead th").first.bounding_box()["y"] >= 0
    is_too_wide = page.eval_on_selector(".scroll", "box => box.scrollWidth > box.clientWidth")
    assert is_too_wide == (width == 390)
    visit("data").locator("tbody a:visible").last.focus()
    for _ in range(40):
        page.keyboard.press("Shift+Tab")
        assert page.evaluate(FOCUS_IS_SEEN)


def test_the_subjects_are_a_few_keys_away(visit):
    page = visit("claims")
    page.set_viewport_size({"width": 1280, "height": 800})
    page.reload()
    for _ in range(7):
        page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.getAttribute('href')") == "census.html"


def test_text_stays_text(reported):
    folder, markup = ProductFolder(open_location(reported), "figures"), '"><b id=x>`<b id=x>`'
    figure, claims = figure_jobs(SUBJECTS)[0], claim_jobs(SUBJECTS)[0]
    words = dict.fromkeys(("statement", "published", "computed", "definition", "id"), markup)
    words |= dict.fromkeys(("section", "explanation", "assumption", "figure"), markup)
    value = dict.fromkeys(("label", "published", "computed", "agrees"), markup)
    row = folder.products[claims.name].facts["rows"][0] | words | {"status": "differs"}
    row |= {"values": [value], "tables": [markup]}
    for job, facts in (
        (
            figure,
            {"caption": markup, "alt": markup, "columns": [{"name": markup, "meaning": markup}]},
        ),
        (claims, {"rows": [row], "headlines": [{"value": markup, "text": markup}]}),
    ):
        product = folder.products[job.name]
        folder.products[job.name] = replace(product, facts=product.facts | facts)
    pages = render_pages(folder, {}, {})
    for name in ("index", "claims", figure.subject.name):
        page = pages[f"site/{name}.html"].decode()
        assert "<b id=x>" not in page and "&lt;b id=x&gt;" in page
