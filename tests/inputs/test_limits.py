"""What is too much is refused before the work, and what is long says so first."""

import os
import subprocess
from itertools import count

import pytest

from cgtatlas import octal_game, read_table
from cgtatlas.octal import moves
from tests.processes.running import COMMAND, started


def test_a_list_of_moves_that_is_too_long_is_never_begun(cli, monkeypatch):
    made, real = count(), moves.Move
    monkeypatch.setattr(moves, "Move", lambda *fields: (next(made), real(*fields))[1])
    answer = cli("octal", "0.77", "10^2000", "--max-moves", 10**6, "--json")
    assert (answer.status, answer.out, next(made)) == (2, "", 0)
    assert "the limit is 20,000,000; ask for fewer moves" in answer.err
    assert len(cli("octal", "0.77", "10^2000", "--json").json["winning_moves"]) == 1000


@pytest.mark.parametrize(
    ("words", "estimate"),
    [
        (["octal", "0.06", "--heaps", "10^8"], "100,000,000 heaps take about"),
        (["subtraction", "1..999", "10^7", "--heaps", "2^28"], "268,435,456 heaps take about"),
        (["sylver", 16, 21, 1556, "--seconds", 900], "of at most 900 s"),
    ],
)
def test_a_long_query_says_how_long_before_it_answers(words, estimate):
    with started([*COMMAND, *words]) as query:
        # While kernels compile, a line of progress may come before it.
        query.until(lambda: estimate in query.err)
        assert "outcome" not in query.out and "status" not in query.out


def test_a_game_that_ends_early_needs_no_estimate_and_no_memory(monkeypatch):
    monkeypatch.setenv("SLURM_MEM_PER_NODE", "500")
    estimates = []
    assert octal_game("0.77", 2**32, expect=estimates.append).period == 12
    assert estimates == []
    assert octal_game("0.16", 2**32).period == 149_459


@pytest.mark.parametrize(
    "words", [["claims"], ["table", "values"], ["status"], ["studies"], ["--help"], ["nim", "1"]]
)
def test_a_reader_that_has_gone_is_no_failed_check(stored, words):
    reading, writing = os.pipe()
    os.close(reading)
    env = os.environ | {"CGTATLAS_STORE": str(stored.complete())}
    with open(writing, "wb") as pipe:  # noqa: PTH123
        ended = subprocess.run([*COMMAND, *words], stdout=pipe, stderr=subprocess.PIPE, env=env)
    assert ended.returncode == 141 and b"Broken" not in ended.stderr


def test_one_column_may_be_named_without_a_list(stored):
    frame = read_table("sylver_census", stored.study("sylver").store, columns="genus")
    assert list(frame.columns) == ["genus"]
