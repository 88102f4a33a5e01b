"""The manual's example of a new study, added to a copy of the package."""

import re

from cgtatlas import read_table
from tests.first_release import unpack
from tests.processes.package_copy import ROOT, copy_package


def test_the_manuals_study_runs_with_no_change_to_the_engine(start, tmp_path):
    package = copy_package(tmp_path)
    manual = (ROOT / "docs/development.md").read_text()
    for name, source in re.findall(r"(?s)```python\n# (\S+)\n(.*?)```", manual):
        path = package / name.removeprefix("games/")
        path.parent.mkdir(exist_ok=True)
        path.write_text(source)
    store = tmp_path / "atlas"
    run = start("run", "pairs", "--workers", 1, "--json", "--store", store, PYTHONPATH=tmp_path)
    assert run.result()["computed"] == 3
    old = unpack(tmp_path / "first") / "pairs"
    assert (
        start("run", "pairs", "--json", "--store", old, PYTHONPATH=tmp_path).result()["reused"] == 3
    )
    assert read_table("pairs", store).lost.tolist() == [1] * 300
