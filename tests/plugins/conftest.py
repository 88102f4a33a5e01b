import shutil
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def work(tmp_path, monkeypatch, shared_cluster):
    """A researcher's folder with the examples in it, as the working folder."""
    folder = shutil.copytree(EXAMPLES, tmp_path / "work")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def edit(work):
    def edit(name, old, new):
        text = (work / name).read_text()
        assert old in text
        (work / name).write_text(text.replace(old, new))
        return (text[: text.index(old)]).count("\n") + 1

    return edit


@pytest.fixture
def computed(cli, work):
    """Run, and return how many shards each study computed."""

    def computed(*words):
        answer = cli("run", *words, "--json")
        assert answer.status == 0, answer.err
        return {name: study["computed"] for name, study in answer.json["studies"].items()}

    return computed


@pytest.fixture
def state(cli):
    return lambda study, *words: cli("status", *words, "--json").json["studies"][study]["state"]
