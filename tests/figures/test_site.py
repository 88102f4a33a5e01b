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
from cgtatlas.figures.subject import declared_subjects
from cgtatlas.store.address import open_location
from cgtatlas.store.tables import table_names
from tests.figures.doctor import SUBJECTS

PAGES = ["index", "claims", "survey", "data", *declared_subjects()]
WIDTHS = (1280, 360)


@pytest.fixture(scope="module")
def site(reported, tmp_path_factory):
    return shutil.copytree(reported / "site", tmp_path_factory.mktemp("moved") / "a site")


@pytest.fixture(scope="module")
def tab(browser, site):
    page, faults = browser.new_page(offline=True), []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("requestfailed", lambda request: faults.append(request.url))
    page.on("request", lambda r: r.url.startswith(site.as_uri()) or faults.append(r.url))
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
    script = f"rows => rows.filter(r => r.offsetParent).map(r => r.getAttribute('{attribute}'))"
    return page.eval_on_selector_all(rows, script)


def test_the_front_page_has_headlines_and_every_failing_claim(visit, reported):
    page, claims = visit("index"), read_table("claims", reported)
    outgrown = (claims.status == "reproduced") & (claims.further_status == "fails")
    failing = claims.id[(claims.status == "differs") | outgrown]
    assert sorted(shown(page, ".claims a", "href")) == sorted("claims.html#" + failing)
    assert page.locator(".headlines li").count() >= 5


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
    assert page.inner_text("output") == f"{len(wanted)} of {len(claims)} claims"
    page.fill("[name=text]", "no such words")
    assert shown(page, "#ledger > li", "id") == []


def test_the_survey_sorts_numbers_as_numbers(visit, reported):
    page, survey = visit("survey"), read_table("octal_survey", reported).set_index("code")
    for is_ascending in (True, False):
        page.get_by_role("button", name=re.compile("^period")).click()
        periods = survey.period[shown(page, "#codes tr", "data-prefix")]
        assert periods.tolist() == survey.period.sort_values(ascending=is_ascending).tolist()
    page.fill("[name=prefix]", ".7")
    page.select_option("[name=status]", "proved")
    wanted = survey.index[survey.index.str.startswith("0.7") & (survey.status == "proved")]
    assert sorted(shown(page, "#codes tr", "data-prefix")) == sorted(wanted)


def test_the_dictionary_has_every_table_and_the_small_ones_download(visit, site, reported):
    assert shown(visit("data"), "section", "id") == table_names(open_location(reported))
    downloaded = pd.read_csv(site / "data/sylver_census.csv")
    assert downloaded.lost.tolist() == read_table("sylver_census", reported).lost.tolist()
    assert not (site / "data/sylver_lost.csv").exists()


def test_text_stays_text(reported):
    folder, markup = ProductFolder(open_location(reported), "figures"), '"><b id=x>`<b id=x>`'
    figure, claims = figure_jobs(SUBJECTS)[0], claim_jobs(SUBJECTS)[0]
    words = dict.fromkeys(("statement", "published", "computed", "definition", "id"), markup)
    row = folder.products[claims.name].facts["rows"][0] | words | {"status": "differs"}
    for job, facts in (
        (figure, {"caption": markup, "alt": markup}),
        (claims, {"rows": [row], "headlines": [{"value": markup, "text": markup}]}),
    ):
        product = folder.products[job.name]
        folder.products[job.name] = replace(product, facts=product.facts | facts)
    pages = render_pages(folder, {}, set())
    for name in ("index", "claims", figure.subject.name):
        page = pages[f"site/{name}.html"].decode()
        assert "<b id=x>" not in page and "&lt;b id=x&gt;" in page
