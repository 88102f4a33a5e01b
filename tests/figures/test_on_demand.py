"""`cgtatlas figure` and `cgtatlas.figure`: themes, sizes, ranges and fonts."""

import base64
import io
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import pandas as pd
import pytest
from fontTools.ttLib import TTFont
from PIL import Image
from pypdf import PdfReader

import cgtatlas
from cgtatlas import InputError
from cgtatlas.figures.jobs import figure_jobs
from cgtatlas.figures.look.size import read_size
from cgtatlas.figures.look.theme import THEMES
from cgtatlas.figures.ranges import LIMITS
from tests.figures.doctor import SUBJECTS
from tests.release.releases import publish_tables
from tests.svg import texts_of

NAMES = [job.name for job in figure_jobs(SUBJECTS)]
FONTS = Path(matplotlib.get_data_path(), "fonts/ttf")
pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def figure(reported):
    return lambda name, *output, **options: cgtatlas.figure(
        name, *output, store=reported, **options
    )


def image_of(picture):
    return Image.open(io.BytesIO(picture.content("png")))


def test_the_command_writes_each_file_and_by_default_the_stores_own(cli, reported, tmp_path):
    name, kinds = "census-lost-share", ("svg", "png", "csv", "txt")
    outputs = [word for kind in kinds for word in ("--output", tmp_path / f"a.{kind}")]
    answer = cli("figure", name, *outputs, "--store", reported)
    assert (answer.status, answer.err) == (0, "")
    for kind in kinds:
        stored = (reported / f"figures/{name}.{kind}").read_bytes()
        assert (tmp_path / f"a.{kind}").read_bytes() == stored
    assert stored.decode().startswith(answer.out)
    assert list(cli("figure", "--json").json) == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_every_figure_takes_each_theme_and_has_no_text_that_overlaps(figure, name):
    dark = figure(name, theme="dark").content("svg").decode()
    drawn = re.sub(r"base64,[^)\"]*", "", dark)
    assert set(re.findall("#[0-9a-f]{6}", drawn)).isdisjoint({"#ffffff", "#000000", "#1f2933"})
    assert THEMES["dark"].colours["ink"] in drawn and len(texts_of(dark)) > 5
    # A size makes it measure the text.
    printed = figure(name, theme="print", size="7.2in", dpi=50)
    assert printed.remark is None
    red, green, blue = image_of(printed).convert("RGB").split()
    assert red == green == blue


def test_text_is_text_in_a_font_that_the_file_carries(figure):
    picture = figure("octal-grid")
    svg = picture.content("svg").decode()
    texts = texts_of(svg)
    assert {"0.16", "149,459", "no period found"} <= set(texts)
    faces = [
        TTFont(io.BytesIO(base64.b64decode(f))) for f in re.findall(r"woff;base64,([^)]+)", svg)
    ]
    assert [face["OS/2"].usWeightClass for face in faces] == [400, 700]
    assert all(set(map(ord, "".join(texts))) <= face.getBestCmap().keys() for face in faces)
    (page,) = PdfReader(io.BytesIO(picture.content("pdf"))).pages
    assert {font["/Subtype"] for font in page["/Resources"]["/Font"].values()} == {"/Type0"}
    assert "149,459" in page.extract_text()


def test_a_users_theme_sets_colours_and_a_font_that_a_browser_shows(figure, browser, tmp_path):
    shutil.copy(FONTS / "cmtt10.ttf", tmp_path / "mine.ttf")
    theme = tmp_path / "house.toml"
    theme.write_text(
        'base = "dark"\nfont_files = ["mine.ttf"]\nfont_size = 8\ntransparent = true\n'
        '[colours]\nprimary = "rebeccapurple"\n',
        "utf-8-sig",
    )
    picture = figure("wythoff-partition", tmp_path / "a.svg", theme=theme)
    svg = (tmp_path / "a.svg").read_text("utf-8")
    assert "#663399" in svg and THEMES["dark"].colours["primary"] not in svg
    assert "font-size: 8px; font-family: 'cmtt10', 'DejaVu Sans'" in svg
    assert image_of(picture).getpixel((0, 0))[3] == 0
    page = browser.new_page()
    page.goto((tmp_path / "a.svg").as_uri())
    loaded = "[...document.fonts].filter(f => f.status == 'loaded').map(f => f.family)"
    # The user's font has no φ.
    assert page.evaluate(f"document.fonts.ready.then(() => {loaded})") == ["cmtt10", "DejaVu Sans"]
    page.close()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("base = dark", "line 1"),
        ('base = "drak"', "did you mean 'dark'"),
        ("fontsize = 9", "did you mean 'font_size'"),
        ('[colors]\nink = "red"', "did you mean 'colours'"),
        ('ink = "red"', "under [colours]"),
        ('[colours]\nprimry = "red"', "did you mean 'primary'"),
        ('[colours]\nink = "#12"', "ink must be like"),
        ('[colours]\npaper = "none"', "transparent = true"),
        ("colours = 3", "is a table"),
        ("font_size = 400", "from 4 to 40"),
        ('patterns = "no"', "true or false"),
        ('font = "No Such Font"', "not installed"),
        ('font_files = ["theme.toml"]', "TrueType"),
        ('font_files = ["absent.ttf"]', "TrueType"),
    ],
)
def test_a_bad_theme_is_refused_with_its_cause(cli, reported, tmp_path, content, cause):
    (theme := tmp_path / "theme.toml").write_text(content)
    answer = cli(
        "figure", "nim-columns", "--theme", theme, "-o", tmp_path / "a.svg", "--store", reported
    )
    assert (answer.status, answer.err.count("\n")) == (2, 1)
    assert cause in answer.err and str(theme) in answer.err
    assert not (tmp_path / "a.svg").exists()


@pytest.mark.parametrize(
    ("typed", "inches"),
    [
        ("6x4", (6, 4)),
        ("6 X 4 in", (6, 4)),
        ("12,7×5,08cm", (5, 2)),
        ("127mm x 2in", (5, 2)),
        ("360x144pt", (5, 2)),
        ("960x480", (10, 5)),
        ((6.5, 4), (6.5, 4)),
        ("1.8", (1.8, 2)),
    ],
)
def test_sizes(typed, inches):
    assert read_size(typed).of(7.2, 4) == pytest.approx(inches)


def test_each_format_has_the_size_asked_for(figure):
    assert image_of(figure("welter-trie", size="801x333")).size == (801, 333)
    picture = figure("welter-trie", size="5x3in", dpi=200)
    assert image_of(picture).size == (1000, 600)
    assert ElementTree.fromstring(picture.content("svg")).get("width") == "360pt"
    assert PdfReader(io.BytesIO(picture.content("pdf"))).pages[0].mediabox[2:] == [360, 216]


def test_text_shrinks_only_as_far_as_it_must_and_says_so(figure):
    assert figure("census-by-genus", size="85mm").remark is None
    assert re.fullmatch(
        r"The text is set at \d\.\d points, to fit.", figure("sylver-sieves", size="85mm").remark
    )
    assert "overlaps" in figure("sylver-sieves", size="1x1in").remark


def test_words_and_data_follow_the_range(cli, reported, tmp_path):
    flags = "--max-genus", 16, "--store", reported, "--json"
    answer = cli("figure", "census-by-genus", "-o", tmp_path / "a.csv", *flags).json
    # Source: the essay "Every move closes the largest gap", with 584 + 11,185 and 1 + 1,405.
    assert "to genus 16 has 11,769 positions, with 1,406 lost" in answer["caption"]
    assert "At genus 16 they reach 4,806 positions" in answer["alt"]
    assert pd.read_csv(tmp_path / "a.csv").genus.tolist() == list(range(1, 17))
    assert [column["name"] for column in answer["columns"]] == [
        "genus",
        "positions",
        "lost",
        "irreducible",
    ]


@pytest.mark.parametrize(
    ("name", "limits", "words", "rows"),
    [
        ("sylver-proof-cost", {"min_genus": 8, "max_genus": 20}, "from genus 8 to 20", 13),
        ("sylver-closures", {"max_genus": 16}, "every paired position to genus 16", 10),
        ("octal-grid", {"heaps": "1,000"}, "45 proved, 2 apparent and 17 open", 64),
        ("octal-unsettled", {"heaps": 1000}, "19 of 64 codes have no proved period, and 17", 10),
        ("octal-proved-period", {"heaps": 100}, "The first 100 values", 100),
        ("subtraction-growth", {"max_move": 7}, "127 games with moves up to 7, 13.4%", 7),
        ("welter-answers", {"max_coins": 2}, "after 100.0%", 1),
        ("welter-rules", {"max_coins": 2}, "of 120 positions", 8),
        ("hydra-lengths", {"max_nodes": 5}, "Of 17 hydras", 5),
        ("wythoff-table", {"heaps": 16}, "the large one 23", 256),
    ],
)
def test_each_kind_of_range(figure, name, limits, words, rows):
    picture = figure(name, **limits)
    assert words in f"{picture.caption} {picture.alt}"
    assert len(picture.data) == rows


@pytest.mark.parametrize("name", NAMES)
def test_any_range_is_drawn_or_refused(figure, name):
    """The least ranges leave empty series, which must not end in a traceback."""
    with pytest.raises(InputError) as refusal:
        figure(name, **dict.fromkeys(LIMITS, 10**6))
    if "its range is fixed" in str(refusal.value):
        return
    tries = [{limit: value} for limit in LIMITS for value in (0, 1, 2, 3)]
    for limits in [*tries, {"min_genus": 16, "max_genus": 16}, {"min_genus": 9, "max_genus": 10}]:
        # The refusal names what this figure's range is measured in.
        if any(limit.split("_")[-1].rstrip("s") in str(refusal.value) for limit in limits):
            try:
                picture = figure(name, **limits)
            except InputError as error:
                assert re.search("needs|does not apply", str(error))
            else:
                assert len(picture.data) and not re.search(
                    r"\bnan\b", picture.caption + picture.alt
                )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["census-lost-shares"], "did you mean 'census-lost-share'"),
        (["census-lost-share", "--max-genus", "31"], "needs the table sylver_census to genus 31"),
        (["census-lost-share", "--max-genus", "-3"], "whole number"),
        (["census-lost-share", "--min-genus", "9", "--max-genus", "8"], "a wider range"),
        (["census-lost-share", "--heaps", "9"], "it takes --max-genus or --min-genus"),
        (["nim-columns", "--max-genus", "9"], "its range is fixed"),
        (["octal-grid", "--heaps", "999"], "a power of 2 or 10"),
        (["nim-columns", "--theme", "drak"], "light, dark, print or a TOML file"),
        (["nim-columns", "--theme", "absent.toml"], "cannot read"),
        (["nim-columns", "--size", "big"], "12x8cm"),
        (["nim-columns", "--size", "6x400"], "from 1 to 50 inches"),
        (["nim-columns", "--size", "0x0"], "from 1 to 50 inches"),
        (["nim-columns", "--size", "50x50", "--dpi", "2400"], "pixels"),
        (["nim-columns", "--dpi", "0"], "from 30"),
        (["nim-columns", "-o", "a.jpg"], "must end in"),
        ([], "name a figure"),
    ],
)
def test_bad_input_leaves_an_earlier_file_alone(cli, reported, tmp_path, words, cause):
    (file := tmp_path / "a.png").write_text("earlier")
    answer = cli("figure", *words, "--output", file, "--store", reported)
    assert (answer.status, answer.out) == (2, "")
    assert cause in answer.err
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], "earlier")


def test_a_release_gives_the_same_figure_and_facts(build, tmp_path):
    store = build("sylver", max_genus=10).store
    publish_tables(store, tmp_path)
    first, second = (cgtatlas.figure("census-by-genus", store=s) for s in (store, tmp_path / "1"))
    assert first.content("svg") == second.content("svg")
    assert cgtatlas.facts(tmp_path / "1")["census-genus-10.lost"]["value"] == 11


def test_drawing_leaves_the_users_own_settings(figure):
    with matplotlib.rc_context({"font.size": 31}):
        figure("nim-columns", theme="dark").content("svg")
        assert (matplotlib.rcParams["font.size"], matplotlib.rcParams["svg.fonttype"]) == (
            31,
            "path",
        )
