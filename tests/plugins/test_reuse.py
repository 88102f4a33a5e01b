"""What an edit of a plugin, of our package, or of a table that it reads, redoes."""

import json
import os
import subprocess
import sys
from uuid import uuid4

import pytest

from cgtatlas import read_table
from cgtatlas.base.syntax import syntax_of
from tests.processes.package_copy import copy_package

PAIRS = ("pairs", "--plugin", "pairs.py")
UNIQUE = ("unique_moves", "--plugin", "unique_moves.py")


def test_an_edit_redoes_that_study_alone(computed, edit, state):
    all_three = (*PAIRS, *UNIQUE, "--max-genus", 4)
    computed(*all_three)
    edit("pairs.py", "# The cuts", "# Our cuts")
    edit("pairs.py", "The larger heap.", "The heap that is larger.")
    assert set(computed(*all_three).values()) == {0}
    edit("pairs.py", "lost = 0", "lost = 10")
    assert state(*PAIRS) == "outdated"
    assert computed(*all_three) == {"pairs": 3, "sylver": 0, "unique_moves": 0}
    assert set(read_table("pairs").lost) == {11}
    edit("pairs.py", "lost = 10", "lost = 0")
    assert computed(*PAIRS) == {"pairs": 0}
    assert set(read_table("pairs").lost) == {1}


def test_so_does_an_edit_of_a_helper_beside_it(work, computed, edit):
    (work / "start.py").write_text("from cgtatlas import helper\n@helper\ndef at():\n    return 4")
    edit("pairs.py", "lost = 0", "lost = at()")
    edit("pairs.py", "\nPAIRS =", "from start import at\nPAIRS =")
    assert (computed(*PAIRS), set(read_table("pairs").lost)) == ({"pairs": 3}, {5})
    edit("start.py", "4", "7")
    assert (computed(*PAIRS), set(read_table("pairs").lost)) == ({"pairs": 3}, {8})


def test_two_plugins_that_share_a_helper_both_see_its_edit_on_a_lasting_worker(
    work, computed, edit
):
    (work / "start.py").write_text("AT = 4")
    edit("pairs.py", "lost_pairs(heap)}", "AT}")
    edit("pairs.py", "\nPAIRS =", "from start import AT\nPAIRS =")
    (work / "twins.py").write_text((work / "pairs.py").read_text().replace('"pairs"', '"twins"'))
    computed(*PAIRS)
    edit("start.py", "4", "7")
    computed("twins", "--plugin", "twins.py")
    assert (computed(*PAIRS), set(read_table("pairs").lost)) == ({"pairs": 3}, {7})


def test_a_pinned_version_outlasts_edits_until_it_is_raised(computed, edit, state):
    edit("pairs.py", "plan=plan", "plan=plan, version=1")
    computed(*PAIRS)
    edit("pairs.py", "lost = 0", "lost = 10")
    assert (state(*PAIRS), computed(*PAIRS, "--blocks", 4)) == ("current", {"pairs": 1})
    assert read_table("pairs").lost.tolist() == [1] * 300 + [11] * 100
    edit("pairs.py", "version=1", "version=2")
    assert computed(*PAIRS) == {"pairs": 4}
    # Rows of two shapes could not share a table.
    edit("pairs.py", '"lost", "int64"', '"lost", "int32"')
    assert computed(*PAIRS) == {"pairs": 4}


def test_a_renamed_table_replaces_the_old_one_and_says_so(cli, computed, edit):
    computed(*PAIRS)
    edit("pairs.py", '    "pairs",', '    "heaps",')
    assert "pairs no longer declares pairs, so only its shards stay" in cli("run", *PAIRS).err
    assert list(cli("status", "--json").json["tables"]) == ["heaps"]
    assert cli("verify").status == 0


def test_an_upgrade_of_our_package_redoes_nothing_of_it(computed, edit, tmp_path):
    edit("pairs.py", "\nPAIRS =", "from cgtatlas.kernels.bits import popcount\nPAIRS =")
    edit("pairs.py", "lost = 0", "lost = popcount(7)")
    computed(*PAIRS)
    assert set(read_table("pairs").lost) == {4}
    for path in copy_package(tmp_path).rglob("*.py"):
        path.write_text(path.read_text() + "\nCHANGED = 1\n")
    status = subprocess.check_output(
        [sys.executable, "-m", "cgtatlas.cli", "status", "--plugin", "pairs.py", "--json"],
        env=os.environ | {"PYTHONPATH": tmp_path},
    )
    assert json.loads(status)["studies"]["pairs"]["state"] == "current"


FROZEN = """
from cgtatlas import Column, Shard, Stage, Step, Study, Table
T = Table("frozen", "", [Column("n", "int8", "")], key="n")
def one(context, n):
    return [{"n": n}]
ONE = Step(one, T)
def plan(params, sylver_census):
    yield Stage("all", [Shard(ONE, "one", {"n": 1}, {"rows": sylver_census.where(genus=2)})])
STUDY = Study("frozen", "", plan=plan)
"""


@pytest.mark.parametrize(
    ("version", "key"), [("None", "c6d153ae620eb2831a17f244"), ("1", "a6512ddb8587bcd0b0678d7e")]
)
def test_the_formula_of_its_keys_never_changes(work, computed, version, key):
    """Users' stores have keys of this formula. If this fails, mend the code and not the key."""
    (work / "frozen.py").write_text(FROZEN.replace("plan=plan", f"plan=plan, version={version}"))
    computed("frozen", "--plugin", "frozen.py", "--max-genus", 3)
    assert [path.stem for path in work.glob("atlas/shards/frozen/*.json")] == [key]


def test_only_our_tables_descriptions_are_left_out_of_a_key():
    def digest(module, argument):
        return syntax_of(f"from {module} import Table\nTable('t', {argument})".encode(), "").digest

    assert digest("cgtatlas", "'a'") == digest("cgtatlas", "'b'")
    assert digest("mine", 1) != digest("mine", 2)


def test_one_worker_compiles_a_kernel_for_all_on_its_host(computed, edit):
    # The user's cache outlasts a test run, so only a nonce makes this code new to it.
    edit("pairs.py", "\nPAIRS =", f"import os, time\nNONCE = '{uuid4()}'\nPAIRS =")
    edit("pairs.py", "    return [{", "    lost_pairs(0), time.sleep(0.1)\n    return [{")
    edit("pairs.py", '"heap": heap, "lost": lost_pairs(heap)', '"heap": heap, "lost": COUNT')
    edit("pairs.py", "COUNT", "2 * os.getpid() + len(lost_pairs.dispatcher.stats.cache_misses)")
    computed(*PAIRS, "--blocks", 16)
    assert sum(worker % 2 for worker in set(read_table("pairs").lost)) == 1


def expected_rows():
    positions = read_table("sylver_positions")
    counts = positions.winning_moves.map(len).groupby(positions.genus)
    return [[genus, (n > 0).sum(), (n == 1).sum()] for genus, n in counts]


def test_it_runs_after_the_study_that_it_reads_and_follows_that(cli, computed, state):
    forecast = cli("run", *UNIQUE, "--dry-run", "--json").json["studies"]
    assert list(forecast) == ["sylver", "unique_moves"]
    assert forecast["unique_moves"]["has_more_stages"]
    assert computed(*UNIQUE, "--max-genus", 6) == {"sylver": 15, "unique_moves": 6}
    assert read_table("unique_moves").to_numpy().tolist() == expected_rows()

    computed("sylver", "--max-genus", 8)
    assert state(*UNIQUE) == "unfinished"
    assert "is unfinished" in cli("publish", "out", "--version", 1, *UNIQUE[1:]).err
    assert computed(*UNIQUE) == {"sylver": 0, "unique_moves": 2}
    assert computed(*UNIQUE, "--max-genus", 9)["unique_moves"] == 1
    assert read_table("unique_moves").to_numpy().tolist() == expected_rows()

    assert cli("forget", "sylver", "--max-genus", 6).status == 0
    assert state(*UNIQUE) == "unfinished"
    assert computed(*UNIQUE, "--exact") == {"sylver": 0, "unique_moves": 0}
    assert (state(*UNIQUE), len(read_table("unique_moves"))) == ("current", 6)
    # Here neither has anything to compute, and both have tables to commit.
    assert computed(*UNIQUE, "--max-genus", 9) == {"sylver": 0, "unique_moves": 0}
    assert read_table("unique_moves").to_numpy().tolist() == expected_rows()

    assert cli("forget", "sylver").status == 0
    assert state(*UNIQUE) == "unfinished"
    assert "unique_moves" in cli("gc", *UNIQUE[1:], "--yes", "--json").json["skipped"]


TOTAL = """
from cgtatlas import Column, Shard, Stage, Step, Study, Table

TOTAL = Table("total", "", [Column("lost", "int64", "")], key=())

def add(context):
    return {"lost": [sum(context.read("rows")["lost"].to_pylist())]}

def add_up(context):
    return {"lost": [context.read("sums").to_pandas().lost.sum() + len(context.read("none"))]}

ADD, ADD_UP = Step(add, TOTAL), Step(add_up, TOTAL)

def plan(params, pairs):
    parts = pairs.where("heap>=150").parts()
    sums = [Shard(ADD, f"part {n}", {}, {"rows": p}, published=False) for n, p in enumerate(parts)]
    yield Stage("parts", sums)
    yield Stage("total", [Shard(ADD_UP, "all", {}, {"sums": sums, "none": pairs.where(heap=-1)})])

STUDY = Study("total", "The lost positions from heap 150 on.", plan=plan)
"""


def test_it_is_keyed_by_the_content_of_what_it_reads(work, cli, computed, edit):
    (work / "total.py").write_text(TOTAL)
    both = ("total", "--plugin", "total.py", "--plugin", "pairs.py")
    assert computed(*both) == {"pairs": 3, "total": 3}
    assert read_table("total").lost.tolist() == [150]
    edit("pairs.py", "lost = 0", "lost = 0 * heap")
    assert computed(*both) == {"pairs": 3, "total": 0}
    edit("pairs.py", "0 * heap", "int(heap in (5, 250))")
    assert computed(*both) == {"pairs": 3, "total": 2}
    assert read_table("total").lost.tolist() == [151]

    edit("pairs.py", "return [{", "return 1 / 0, [{")
    answer = cli("run", *both)
    assert answer.status == 1
    assert "total was not run, since it reads tables of pairs" in answer.err
    assert read_table("total").lost.tolist() == [151]
