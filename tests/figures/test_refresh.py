import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import matplotlib
import pytest

from cgtatlas import AtlasError, StoreError, read_table
from cgtatlas.figures import report
from cgtatlas.figures.jobs import figure_jobs
from cgtatlas.figures.products import Product, ProductFolder
from cgtatlas.store.address import open_location
from cgtatlas.store.checksum import Checksum
from cgtatlas.store.lock import LOCK_FILE
from cgtatlas.store.root import mark
from tests.figures.doctor import SUBJECTS, doctor
from tests.processes.package_copy import copy_package

FIRST, LAST = figure_jobs(SUBJECTS)[0], figure_jobs(SUBJECTS)[-1]


def files(store):
    found = (path for folder in ("figures", "site") for path in (store / folder).rglob("*"))
    return {str(path.relative_to(store)): path.read_bytes() for path in found if path.is_file()}


def test_a_current_report_is_left_as_it_is(cli, store):
    (store / LOCK_FILE).unlink(missing_ok=True)
    before = {path: path.stat().st_mtime_ns for path in store.rglob("*")}
    location = open_location(store)
    assert (report.stale(location), report.damaged(location)) == ([], {})
    summary = report.refresh(location)
    assert (summary.drawn, summary.reused, summary.skipped) == (0, len(figure_jobs(SUBJECTS)), 0)
    assert cli("site", "--store", store).out == f"{store}/site/index.html\n"
    assert cli("claims", "--store", store).status == 0
    assert {path: path.stat().st_mtime_ns for path in store.rglob("*")} == before


def test_damaged_files_come_back_with_the_same_bytes_whatever_the_settings(store):
    location, before = open_location(store), files(store)
    (store / f"figures/{FIRST.name}.svg").unlink()
    (store / f"figures/{LAST.name}.png").write_bytes(b"short")
    (store / "site/index.html").write_bytes(before["site/index.html"].swapcase())
    (store / "site/data/claims.csv").unlink()
    problems = report.damaged(location)
    assert {path: problem.partition(":")[0] for path, problem in problems.items()} == {
        f"figures/{FIRST.name}.svg": "missing",
        f"figures/{LAST.name}.png": "truncated",
        "site/index.html": "altered",
        "site/data/claims.csv": "missing",
    }
    for path in problems:
        location.remove(path)
    next((store / "tables/claims").glob("*.parquet")).unlink()
    calls = []
    with matplotlib.rc_context({"font.size": 30, "savefig.dpi": 10, "savefig.bbox": "tight"}):
        assert report.refresh(location, lambda *call: calls.append(call)).drawn == 2
    assert files(store) == before
    assert len(read_table("claims", store)) >= 70
    assert [call[1:] for call in calls if call[0] == "figures"] == [(0, 2), (1, 2), (2, 2)]


def test_a_changed_table_redoes_its_readers_alone(store):
    location, before = open_location(store), files(store)
    for foreign in ("figures/mine.svg", "site/notes.html", "site/figures/mine.png"):
        (store / foreign).write_text("mine")
    doctor(store, "sylver_census", "genus == 10", lost=12)
    assert "the table sylver_census changed" in report.stale(location)[0]
    summary = report.refresh(location)
    after = files(store)
    changed = {Path(path).stem for path in before if before[path] != after[path]}
    redrawn = {job.subject.name for job in figure_jobs(SUBJECTS) if job.name in changed}
    assert "census" in redrawn
    assert redrawn <= {"census", "sylver_essays", "termination"}
    assert 0 < summary.drawn < summary.reused / 4
    assert summary.broken_claims
    assert b"should reproduce, and do not" in after["site/index.html"]
    assert [after[path] for path in after.keys() - before.keys()] == [b"mine"] * 3
    assert report.stale(location) == []


def test_a_figure_that_is_no_longer_declared_goes_and_takes_nothing_else(store):
    location = open_location(store)
    folder = ProductFolder(location, "figures")
    outside = dict.fromkeys(["cgtatlas-store.json", "figures/../kept"], Checksum.of_bytes(b""))
    (store / "kept").touch()
    folder.put("old", Product("", files=folder.write({"figures/old.svg": b"<svg/>"}) | outside))
    folder.save()
    assert "no longer declared" in report.stale(location)[0]
    report.refresh(location)
    assert not location.exists("figures/old.svg")
    assert all(map(location.exists, outside))


def test_a_figure_that_fails_is_named_once_the_rest_is_done(store, monkeypatch):
    location = open_location(store)
    for job in (FIRST, LAST):
        location.remove(f"figures/{job.name}.csv")
    with monkeypatch.context() as patch:
        patch.setattr(f"{FIRST.module}.{FIRST.attribute}", lambda tables: 1 / 0)
        with pytest.raises(AtlasError, match=rf"{FIRST.name} \(.*\.py:\d+: ZeroDivisionError"):
            report.refresh(location)
    assert location.exists(f"figures/{LAST.name}.csv")
    assert report.refresh(location).drawn == 1


def test_a_site_of_the_users_own_is_not_overwritten(store):
    shutil.rmtree(store / "site")
    location = open_location(store)
    location.write("site/index.html", b"<h1>My essays</h1>")
    with pytest.raises(StoreError, match="not a page of cgtatlas"):
        report.refresh(location)
    assert location.list("site") == {"site/index.html": 18}


def test_an_empty_store_in_a_bucket_gets_a_site_that_says_so(cli, s3):
    url = s3.new_store()
    location = open_location(url)
    mark(location)
    answer = cli("site", "--store", url, "--json").json
    assert (answer["drawn"], answer["skipped"]) == (0, len(figure_jobs(SUBJECTS)))
    assert answer["claims"]["not_computed"] == sum(answer["claims"].values()) >= 70
    assert b"is not drawn: it needs the table" in location.read("site/wythoff.html")
    assert (report.stale(location), report.damaged(location)) == ([], {})


def test_only_a_change_in_what_code_does_makes_its_figures_stale(reported, tmp_path):
    package = copy_package(tmp_path)
    script = """
import json, sys
from cgtatlas.figures.report import stale
from cgtatlas.store.address import open_location
print(json.dumps(stale(open_location(sys.argv[1]))))
assert not {"numpy", "pandas", "pyarrow", "matplotlib", "numba", "jinja2"} & set(sys.modules)
"""

    def stale_after(path, addition):
        with path.open("a") as file:
            file.write(addition)
        words = [sys.executable, "-c", script, reported]
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        return json.loads(subprocess.check_output(words, env=environment, cwd=tmp_path))

    module = tmp_path.joinpath(*LAST.module.split(".")).with_suffix(".py")
    assert stale_after(module, "# A remark.\n") == []
    (site,) = stale_after(package / "figures/site/templates/site.css", "p { margin: 0 }\n")
    assert site.startswith("site")
    figures, site = stale_after(module, "SPARE = 1\n")
    assert figures.startswith(f"figures ({LAST.subject.name}-")
    assert figures.endswith("the code changed")
