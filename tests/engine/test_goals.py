"""What a store was asked for: what keeps it, what lowers it, and what `gc` may then remove."""

import os
import pty
import shutil
import subprocess
from dataclasses import replace

import pytest

from cgtatlas import read_table
from cgtatlas.flows.planning.intent import intent_to_run
from cgtatlas.flows.planning.registry import load_study
from cgtatlas.store.address import open_location
from cgtatlas.store.records import StudyRecord
from tests.processes.running import COMMAND
from tests.stores import contents, interrupt, request_for, shard_files


@pytest.fixture
def store(tmp_path):
    return tmp_path / "atlas"


@pytest.fixture
def command(cli, store, shared_cluster):
    def command(*words, status=0):
        answer = cli(*words, "--store", store)
        assert answer.status == status, answer.err
        return answer

    return command


@pytest.fixture
def positions(tmp_path):
    def positions(*lines):
        (tmp_path / "positions.txt").write_text("\n".join(lines))
        return ["--positions", tmp_path / "positions.txt"]

    return positions


def genus(store):
    return read_table("sylver_census", store).genus.max()


def heaps(store):
    return read_table("octal_survey", store).set_index("code").heaps.to_dict()


def whole_run(store, study, **options):
    """The parameters that a run of all studies would give this one."""
    request = replace(request_for(study, **options), is_for_report=True)
    return intent_to_run(request, open_location(store)).plan.params


def test_an_interrupted_run_outlasts_a_smaller_one_and_gc(command, client, store):
    command("run", "sylver", "--max-genus", 5)
    interrupt(client, "sylver", store, after="small genera", max_genus=9)
    shards = shard_files(store)
    status = command("status", "--json").json["studies"]["sylver"]
    assert (status["state"], status["params"]["max_genus"]) == ("unfinished", 9)
    assert "max_genus=9 (tables: 5)" in command("status").out

    smaller = command("run", "sylver", "--max-genus", 6, "--json")
    assert (smaller.json["computed"], genus(store)) == (3, 6)
    assert "earlier runs asked for more; `cgtatlas run sylver` does it" in smaller.err
    command("gc", "--yes")
    assert sum(path not in shard_files(store) for path in shards) == 3  # The totals to genus 5.
    assert (command("run", "sylver", "--json").json["computed"], genus(store)) == (3, 9)


def test_a_run_that_is_killed_as_it_commits_is_unfinished(command, store):
    command("run", "sylver", "--max-genus", 5)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(StudyRecord, "committing", lambda record, *_, **__: record)
        command("run", "sylver", "--max-genus", 6)
    assert command("status", "--json").json["studies"]["sylver"]["state"] == "unfinished"
    command("gc", "--yes")
    assert (command("run", "sylver", "--json").json["computed"], genus(store)) == (0, 6)


def test_interrupted_codes_and_positions_are_finished(command, client, store):
    interrupt(client, "octal", store, after="heaps to 4,096", codes="0.6", heaps=5000)
    interrupt(client, "sylver_solve", store, after="positions, round 1", positions=["5 7"])
    command("run", "octal", "--codes", "0.14", "--heaps", 100)
    assert heaps(store) == {"0.14": 100}
    command("gc", "--yes")
    studies = command("run", "octal", "sylver_solve", "--json").json["studies"]
    assert [(s["computed"], s["reused"]) for s in studies.values()] == [(3, 2), (1, 1)]
    assert heaps(store) == {"0.14": 100, "0.6": 5000}


def test_each_code_keeps_its_own_limit(command, store):
    command("run", "octal", "--codes", "0.6", "--heaps", 70_000)
    command("run", "octal", "--codes", "0.14")
    command("run", "octal", "--codes", "0.06,0.6", "--heaps", 100)
    assert heaps(store) == {"0.06": 100, "0.14": 65_536, "0.6": 70_000}
    assert command("run", "octal", "--codes", "0.06", "--json").json["computed"] == 0
    command("run", "octal", "--heaps", 200)
    assert heaps(store) == {"0.06": 200, "0.14": 65_536, "0.6": 70_000}


def test_a_smaller_budget_undoes_no_result(command, positions, store):
    command("run", "sylver_solve", *positions("16 23 36"))
    small = ["--set", "sylver_solve.memory_mb=8", "--set", "sylver_solve.million_steps=1"]
    command("run", "sylver_solve", *positions("16 23 36", "16 17 90"), *small)
    command("run", "sylver_solve", *small, "--set", "sylver_solve.all_moves=no")
    command("gc", "--yes")
    assert read_table("sylver_solutions", store).outcome.tolist() == ["unknown", "P"]
    assert command("run", "sylver_solve", "--json").json["computed"] == 0


def test_no_default_replaces_what_was_asked_for(command, store):
    command("run", "day4", "--seed", 7, "--set", "day4.draws=30000")
    asked = {"draws": 30_000, "seed": 7, "max_options": 8}
    assert command("run", "day4", "--json").json["computed"] == 0
    assert whole_run(store, "day4") == whole_run(store, "day4", profile="essays") == asked
    assert whole_run(store, "day4", profile="deep") == asked | {"draws": 1_000_000}

    day4 = load_study("day4")
    later = replace(day4, options=tuple(replace(o, default=o.default + 1) for o in day4.options))
    assert whole_run(store, later) == asked


def test_a_whole_run_covers_the_essays_unless_they_were_forgotten(command, store):
    command("run", "sylver", "--max-genus", 5)
    command("run", "octal", "--codes", "0.104", "--heaps", 100)
    assert command("run", "sylver", "octal", "--json").json["computed"] == 0
    assert whole_run(store, "sylver")["max_genus"] == 30
    octal = whole_run(store, "octal")
    assert (len(octal["codes"]), octal["heaps"]["0.104"]) == (65, 100)
    command("forget", "sylver", "--max-genus", 4)
    assert whole_run(store, "sylver")["max_genus"] == 4
    assert whole_run(store, "sylver", profile="essays")["max_genus"] == 30


def test_another_seed_says_what_it_replaces_and_going_back_is_free_until_gc(command, store):
    def run(seed, *flags):
        return command("run", "day4", "--seed", seed, "--set", "day4.draws=20", "--json", *flags)

    run(1)
    first = contents(store)
    assert "seed 2 replaces seed 1" in run(2, "--dry-run").json["studies"]["day4"]["notes"][0]
    assert "seed 2 replaces seed 1" in run(2).err
    assert (run(1).json["computed"], contents(store)) == (0, first)
    assert "day4: 2 shards" in command("gc").out
    assert (run(1).json["computed"], run(2).json["computed"]) == (0, 2)


def test_exact_says_what_it_cuts_and_cuts_nothing_else(command, positions, store):
    command("run", "sylver", "--max-genus", 8)
    command("run", "octal", "--codes", ".6,Kayles", "--heaps", 200)
    command("run", "sylver_solve", *positions("5 7"))
    words = [
        "run",
        "sylver",
        "octal",
        "sylver_solve",
        "--max-genus",
        6,
        "--codes",
        "0.6",
        "--exact",
    ]
    for told in (command(*words, "--dry-run").out, command(*words).err):
        assert "max_genus falls from 8 to 6" in told and "codes loses 'Kayles'" in told
    command("run", "sylver_solve", "--exact")
    assert (genus(store), heaps(store)) == (6, {"0.6": 200})
    assert len(read_table("sylver_solutions", store)) == 1
    assert command("run", "sylver", "--max-genus", 8, "--json").json["computed"] == 0


def test_forget_lowers_a_mistake_and_gc_says_what_goes(command, client, store):
    command("run", "sylver", "--max-genus", 5)
    needed = shard_files(store)
    interrupt(client, "sylver", store, after="small genera", max_genus=9)
    before = shard_files(store)
    assert "max_genus falls from 9 to 5" in command("forget", "sylver", "--max-genus", 5).out
    assert command("status", "--json").json["studies"]["sylver"]["state"] == "current"

    foreign = [store / f / "_notes.json" for f in ("", "shards/sylver", "tables/sylver_census")]
    leftovers = [store / f / f".cgtatlas-{'ab' * 12}" for f in ("shards/sylver", "studies")]
    for path in foreign + leftovers:
        path.write_text("text")
    listed = command("gc", "--dry-run", "--json").json
    assert (listed["released"]["sylver"]["stages"], shard_files(store)) == (
        {"small genera": 8},
        before,
    )
    assert "sylver: 8 shards" in command("gc").out
    assert shard_files(store) == needed
    assert [path.exists() for path in foreign + leftovers] == [True] * 3 + [False] * 2


def test_forget_drops_codes_and_positions_from_the_tables(command, positions, store):
    command("run", "octal", "--codes", "0.6,0.14,0.06", "--heaps", 300)
    command("forget", "octal", "--codes", ".14")
    command("forget", "octal", "--codes", "0.6", "--heaps", 100)
    assert heaps(store) == {"0.06": 300, "0.6": 100}
    command("run", "sylver_solve", *positions("5 7", "9 10 12"))
    assert "positions loses '5 7'" in command("forget", "sylver_solve", *positions("{7, 5}")).out
    command("gc")
    assert read_table("sylver_solutions", store).generators.tolist() == ["9 10 12"]
    command("forget", "octal", "--codes", "0.6,0.06")
    assert heaps(store) == {}


def test_forget_takes_any_extent_or_list(command, store):
    command(
        "run",
        "subtraction",
        "--set",
        "subtraction.family=2:4",
        "--set",
        "subtraction.sets={1,9} {2,9}",
    )
    command(
        "forget",
        "subtraction",
        "--set",
        "subtraction.family=2:2",
        "--set",
        "subtraction.sets={1,9}",
    )
    assert read_table("subtraction_games", store).game.tolist() == ["{1}", "{2}", "{1,2}", "{2,9}"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["day4", "--set", "day4.seed=0"], "is a setting"),
        (["day4", "--set", "day4.draws=50"], "nothing to forget"),
        (["nim"], "never asked for nim"),
        (["octal", "--codes", "0.6"], "never asked for octal"),
        (["day"], "did you mean 'day4'"),
    ],
)
def test_what_cannot_be_forgotten(command, store, words, cause):
    command("run", "day4", "--set", "day4.draws=20")
    before = (store / "studies/day4.json").read_bytes()
    assert cause in command("forget", *words, status=2).err
    assert (store / "studies/day4.json").read_bytes() == before


def test_a_forgotten_study_keeps_its_shards_until_gc(command, store):
    words = ["run", "sylver", "--max-genus", 5, "--json"]
    command(*words)
    # The tables' parts are then the only copy.
    shutil.rmtree(store / "shards")
    command("forget", "sylver")
    assert (contents(store), command("verify").status) == ({}, 0)
    assert command(*words).json["computed"] == 0
    command("forget", "sylver")
    assert "sylver: 13 shards" in command("gc").out
    assert list(store.glob("shards/*/*")) == list(store.glob("studies/*")) == []


@pytest.fixture
def copied_in(command, build, store):
    """Shards of another store, which the user has neither asked for nor let go."""
    command("run", "sylver", "--max-genus", 5)
    for other in (build("sylver", max_genus=6), build("nim", boxes="2:3")):
        shutil.copytree(other.store / "shards", store / "shards", dirs_exist_ok=True)
    return shard_files(store)


def test_gc_keeps_finished_shards_that_nobody_let_go(command, store, copied_in):
    told = command("gc").out
    assert "--yes removes them" in told and "Kept all of nim" in told
    assert shard_files(store) == copied_in
    assert "sylver: 5 shards" in command("gc", "--yes").out
    assert len(shard_files(store)) == len(copied_in) - 5


@pytest.mark.parametrize(("reply", "removed"), [("n", 0), ("y", 5)])
def test_on_a_terminal_gc_asks(store, copied_in, reply, removed):
    try:
        keyboard, terminal = pty.openpty()
    except OSError:
        pytest.skip("this system has no pseudo-terminals")
    with os.fdopen(keyboard, "w") as keys, os.fdopen(terminal) as stdin:
        print(reply, file=keys, flush=True)
        subprocess.run([*COMMAND, "gc", "--store", store], stdin=stdin, check=True)
    assert len(shard_files(store)) == len(copied_in) - removed


def test_a_goal_too_large_for_this_machine_holds_up_no_other_study(
    command, client, store, monkeypatch
):
    interrupt(client, "sylver", store, after="small genera", max_genus=28, rows_genus=5)
    monkeypatch.setenv("SLURM_MEM_PER_NODE", "1")
    assert "--force" in command("run", "sylver", "--max-genus", 29, status=2).err
    answer = command("run", "sylver", "nim", "--set", "nim.boxes=2:3", status=1)
    assert "`cgtatlas forget sylver`" in answer.err
    studies = command("status", "--json").json["studies"]
    assert (studies["nim"]["state"], studies["sylver"]["params"]["max_genus"]) == ("current", 28)
