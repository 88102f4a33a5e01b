"""The ways to name a plugin, and to set its options."""

import shutil
import sys

import pytest

from cgtatlas import read_table
from tests.test_layout import loaded_by

PAIRS = ("pairs", "--plugin", "pairs.py")


def install(folder, module, monkeypatch):
    """As pip leaves a distribution that has an entry point."""
    (info := folder / "lab-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: lab\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[cgtatlas.plugins]\nlab = {module}\n")
    monkeypatch.syspath_prepend(folder)


def test_options_by_flag_by_set_and_in_the_config(work, cli, computed, monkeypatch):
    assert computed(*PAIRS) == {"pairs": 3}
    assert read_table("pairs").to_dict("list") == {"heap": list(range(300)), "lost": [1] * 300}
    assert computed("--blocks", 4, *PAIRS) == computed(*PAIRS, "--blocks=5") == {"pairs": 1}
    assert computed(*PAIRS, "--set", "pairs.blocks=6") == {"pairs": 1}
    (work / "a.toml").write_text(
        'plugins = ["pairs.py"]\nstudies = ["pairs"]\nstore = "atlas"\n[pairs]\nblocks = 8'
    )
    monkeypatch.chdir(work.parent)
    assert computed("--config", work / "a.toml") == {"pairs": 2}
    monkeypatch.chdir(work)
    assert "Blocks of 100 heaps." in cli("studies", *PAIRS).out
    assert cli("forget", *PAIRS, "--blocks", 2).status == 0
    assert len(read_table("pairs")) == 200
    assert len(cli("gc", "--plugin", "pairs", "--json").json["files"]) == 2 * 6
    assert "pairs" not in sys.modules


def test_its_name_and_place_are_no_part_of_its_keys(work, computed, monkeypatch):
    assert computed(*PAIRS) == {"pairs": 3}
    (work / "lab").mkdir()
    for name in ("2 heaps-é.py", "numbers.py", "numpy.py", "lab/nim.py"):
        shutil.copy("pairs.py", name)
    names = ["2 heaps-é.py", "numbers.py", "numpy.py", "lab/nim.py", "lab.nim", "pairs"]
    for name in [*names, work / "pairs.py"]:
        assert computed("pairs", "--plugin", name) == {"pairs": 0}
    assert computed(*PAIRS, "--plugin", "./pairs.py", "--plugin", "pairs") == {"pairs": 0}
    assert computed("pairs", "--plugin", "numbers.py", "--blocks", 4) == {"pairs": 1}
    monkeypatch.setenv("CGTATLAS_PLUGINS", "pairs.py")
    assert computed("pairs") == {"pairs": 0}


def test_an_entry_point_needs_no_naming_and_gives_way_to_a_file(work, computed, edit, monkeypatch):
    assert computed(*PAIRS) == {"pairs": 3}
    (site := work / "site").mkdir()
    shutil.copy("pairs.py", site / "lab_pairs.py")
    install(site, "lab_pairs:STUDY", monkeypatch)
    assert computed("pairs") == {"pairs": 0}
    edit("pairs.py", "lost = 0", "lost = 1")
    assert computed(*PAIRS) == {"pairs": 3}
    del sys.modules["lab_pairs"]


def test_the_released_way_to_declare_a_study_works_in_a_package(work, computed):
    (work / "lab").mkdir()
    (work / "lab/__init__.py").write_text(
        "from cgtatlas.flows.options import extent\n"
        "from cgtatlas.flows.study import Shard, Stage, Step, Study\n"
        "from .schema import PAIRS\n"
        "BLOCK = Step('lab.shards:block', writes=(PAIRS,))\n"
        "def plan(params):\n    yield Stage('count', [Shard(BLOCK, 'all')])\n"
        "STUDY = Study('pairs', 'Two-heap Nim.', (), (PAIRS,), plan)\n"
    )
    (work / "lab/schema.py").write_text(
        "from cgtatlas.schemas.table import Column, Table\n"
        "PAIRS = Table('pairs', '', (Column('heap', 'int64', ''),), key=('heap',))\n"
    )
    (work / "lab/shards.py").write_text(
        "from cgtatlas.shard import ShardResult\nfrom lab.schema import PAIRS\n"
        "def block(context):\n    return ShardResult({PAIRS: PAIRS.from_rows([{'heap': 7}])})\n"
    )
    assert computed("pairs", "--plugin", "lab") == {"pairs": 1}
    assert computed("pairs", "--plugin", "lab/") == {"pairs": 0}
    assert read_table("pairs").heap.tolist() == [7]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--plugin", "pair.py"], "there is no plugin file"),
        (["--plugin", "no_such_module"], "the plugin 'no_such_module' is no module here"),
        (["--plugin", "./a.toml"], "a plugin is a file that ends in .py"),
        (["--config", "a.toml"], "a.toml: plugins must be a list of texts"),
        (["pairs"], "a plugin's study needs --plugin"),
        ([*PAIRS, "--block", 4], "no option '--block'; did you mean --blocks?"),
        ([*PAIRS, "--dry-rum"], "did you mean --dry-run?"),
        ([*PAIRS, "--blocks"], "--blocks needs a value"),
        ([*PAIRS, "--blocks", 0], "--blocks: it must be from 1 to 1,000"),
        ([*PAIRS, "--rows-genus", 3], "--rows-genus is no option of pairs"),
    ],
)
def test_bad_input_is_refused_before_any_work(work, cli, words, message):
    (work / "a.toml").write_text('plugins = "pairs.py"')
    answer = cli("run", *words)
    assert (answer.status, answer.err.count("\n")) == (2, 1) and message in answer.err
    assert not (work / "atlas").exists()


def test_an_idle_run_with_plugins_loads_no_heavy_library(work, computed):
    words = ["pairs", "unique_moves", "--plugin", "pairs.py", "--plugin", "unique_moves.py"]
    computed(*words, "--max-genus", 4)
    assert loaded_by("run", *words) == set()
