"""What a change to the code redoes, tried on an edited copy of the package."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from cgtatlas.flows.planning import plan
from tests.processes.package_copy import copy_package


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return copy_package(tmp_path_factory.mktemp("original"))


@pytest.fixture
def edited(original, stored, tmp_path):
    """Edit a copy of the package, and get a way to run its commands on the default store."""
    store = stored.complete()

    def edited(edits):
        package = shutil.copytree(original, tmp_path / "cgtatlas")
        for pattern, edit in edits.items():
            texts = {path: path.read_text() for path in package.glob(pattern)}
            assert any(edit(text) != text for text in texts.values()), pattern
            for path, text in texts.items():
                path.write_text(edit(text))

        def command(*words):
            ended = subprocess.run(
                [sys.executable, "-m", "cgtatlas.cli", *words, "--json", "--store", store],
                env=os.environ | {"PYTHONPATH": tmp_path},
                capture_output=True,
            )
            assert ended.returncode == 0, ended.stderr
            return json.loads(ended.stdout)["studies"]

        return command

    return edited


def with_a_line(text):
    return text + "\nCHANGED = 1\n"


def test_a_users_edit_of_a_kernel_redoes_that_study_alone_and_says_so(edited):
    command = edited({"kernels/sylver/census/walk.py": with_a_line})
    studies = command("run", "--dry-run")
    assert [name for name, study in studies.items() if study["computed"]] == ["sylver"]
    assert list(studies["sylver"]["stages"][0]["reasons"]) == ["code changed"]
    assert "sylver.small_count has been edited" in studies["sylver"]["notes"][-1]
    assert command("status")["sylver"]["state"] == "outdated"
    less = command("run", "sylver", "--max-genus", "5", "--dry-run")["sylver"]
    assert "replaced by what this run asks for" in less["notes"][0]
    assert less["computed"] + less["reused"] == 13


def test_harmless_edits_redo_no_table(edited):
    def reworded(text):
        return text.replace('"The ', '"Well, the ')

    def retyped(text):
        text = text.replace("-> int:", "-> 'Whole':").replace(": int,", ": 'Whole',")
        return text.replace("\nimport numpy", "\nfrom typing import Final\nimport numpy")

    edits = {
        "kernels/**/*.py": lambda text: "# A comment.\n\n" + retyped(text),
        "kernels/cache_files.py": lambda text: text.replace("key: object", "key: Any"),
        "kernels/jit.py": with_a_line,
        "base/user_input.py": lambda text: text.replace("did you mean", "perhaps"),
        "schemas/**/*.py": reworded,
        "store/*.py": with_a_line,
        "figures/style.py": with_a_line,
    }
    assert {study["state"] for study in edited(edits)("status").values()} == {"current"}


def test_what_the_released_code_stored_outlasts_a_small_run_of_an_edit(
    cli, build, shared_cluster, monkeypatch
):
    store, code = build("sylver", max_genus=8).store, plan.step_code
    with monkeypatch.context() as patch:
        patch.setattr(plan, "step_code", lambda step: f"edited {code(step)}")
        assert "its code has changed" in cli("gc", "--yes", "--store", store).out
        assert build("sylver", store, max_genus=3).computed == 9
        assert cli("gc", "--yes", "--store", store, "--json").json["files"] == []
        build("sylver", store)
        assert cli("gc", "--store", store, "--json").json["unclaimed"]["sylver"]["stages"] == {
            "small genera": 16,
            "totals": 3,
        }
    assert build("sylver", store).computed == 0
