import contextlib
import csv
import importlib
import re
import shutil
import subprocess
import sys
from fractions import Fraction
from functools import partial
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import cgtatlas
from cgtatlas import InputError
from cgtatlas.figures import style
from cgtatlas.figures.draw import draw
from cgtatlas.figures.drawing import Drawing
from cgtatlas.figures.drawing_pool import perform
from cgtatlas.figures.jobs import claim_jobs, figure_jobs
from cgtatlas.figures.look.finishing import finish
from cgtatlas.figures.picture import Picture
from cgtatlas.figures.products import ProductFolder
from cgtatlas.figures.tables import Tables, TooShallowError
from cgtatlas.figures.words import listing, raised, show
from cgtatlas.store.address import open_location
from tests.figures.doctor import SUBJECTS

PYTHON_REPR = re.compile(r"np\.|\bnan\b|<NA>|\bNone\b[,)]|Fraction\(|dtype|\{[a-z_]{3,}")
COLOUR = re.compile(r"\b(blue|orange|green|red|grey|yellow|purple|dark(er)?|white|black)\b", re.I)


def test_every_figure_has_its_files_and_words(reported):
    names = [job.name for job in figure_jobs(SUBJECTS)]
    assert len(set(names)) == len(names) >= 30
    products = ProductFolder(open_location(reported), "figures").products
    for name in names:
        stem, facts = reported / "figures" / name, products[name].facts
        assert facts["caption"] != facts["alt"]
        for text in (facts["caption"], facts["alt"]):
            assert len(text) > 30 and not PYTHON_REPR.search(text), text
            assert not COLOUR.search(text), "another theme has other colours"
        assert facts["alt"] in "".join(ElementTree.parse(f"{stem}.svg").getroot().itertext())
        with Image.open(f"{stem}.png") as image:
            assert image.width == style.WIDTH * style.DPI, name
            assert len(set(image.convert("L").tobytes()[::7])) > 20, name
        with stem.with_name(f"{name}.csv").open(newline="", encoding="utf-8") as file:
            heading, *rows = csv.reader(file)
        assert rows and {len(row) for row in rows} == {len(heading)}, name
        notes = stem.with_name(f"{name}.txt").read_text("utf-8")
        assert all(re.search(rf"(?m)^{re.escape(column)}: \S", notes) for column in heading), name


@pytest.mark.filterwarnings("error")
def test_a_small_store_skips_what_it_must_and_breaks_nothing(build, stored, tmp_path):
    store = shutil.copytree(stored.complete(), tmp_path / "atlas")
    build("sylver", store, exact=True, max_genus=8)
    build("octal", store, exact=True, heaps=100, codes="0.77")
    location = open_location(store)
    rows = []
    for job in claim_jobs(SUBJECTS):
        done = perform(job, location)
        assert done.failure is None
        rows += done.facts["rows"]
    unsettled = [row for row in rows if row["status"] != row["expected_status"]]
    assert {row["status"] for row in unsettled} == {"not_computed"}
    assert all(row["reason"].startswith("needs ") for row in unsettled)
    drawn = 0
    for job in figure_jobs(SUBJECTS):
        if job.subject.name in ("census", "octal"):
            function = getattr(importlib.import_module(job.module), job.attribute)
            with contextlib.suppress(TooShallowError):
                drawn += Picture(partial(function, Tables(location))).content("svg").count(b"<svg")
    assert drawn >= 3


def test_figures_and_claims_load_no_kernel():
    modules = sorted({job.module for job in figure_jobs(SUBJECTS) + claim_jobs(SUBJECTS)})
    script = f"import sys, {', '.join(modules)}; sys.exit('numba' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_data_are_exact_and_text_stays_text():
    data = {"big": np.array([2**63 + 1], np.uint64), "name": ["=cmd()"], "moves": [[4, 6]]}
    assert Picture(lambda: Drawing(style.canvas()[0], "", "", data)).content("csv") == (
        b'big,name,moves\n9223372036854775809,\'=cmd(),"[4, 6]"\n'
    )


def test_words():
    assert show((np.int64(1405), Fraction(5, 8), np.True_, "22.3%")) == "1,405; 5/8; yes; 22.3%"
    assert [listing(range(n), 3) for n in (0, 1, 3, 5)] == [
        "none",
        "0",
        "0, 1 and 2",
        "0, 1 and 3 more",
    ]
    assert raised("ω^ω^2 takes 1.4 × 10^45") == "ω^ω² takes 1.4 × 10⁴⁵"
    with pytest.raises(TypeError):
        show(0.1)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("a.jpg", "must end in"), ("absent/a.png", "does not exist"), ("b.svg", "is a folder")],
)
def test_a_bad_file_name_is_refused(tmp_path, name, cause):
    (tmp_path / "b.svg").mkdir()
    with pytest.raises(InputError, match=cause):
        draw(None, tmp_path / name)


def test_only_positions_are_drawn(tmp_path):
    with pytest.raises(InputError, match="cannot draw a dict"):
        cgtatlas.draw({}, tmp_path / "a.svg")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("kind", "start"), [("svg", b"<?xml"), ("PNG", b"\x89PNG"), ("pdf", b"%PDF")]
)
def test_a_position_gives_the_same_bytes_each_time(cli, tmp_path, kind, start):
    first, second = tmp_path / f"a.{kind}", tmp_path / f"b.{kind}"
    assert [cli("nim", 3, 5, "--figure", file).status for file in (first, second)] == [0, 0]
    assert first.read_bytes() == second.read_bytes()
    assert first.read_bytes().startswith(start)


def test_constant_data_get_one_whole_tick():
    figure, axes = style.canvas()
    axes.plot([0, 1], [0, 0])
    finish(figure, None)
    low, high = axes.get_ylim()
    assert [tick for tick in axes.get_yticks() if low <= tick <= high] == [0]
