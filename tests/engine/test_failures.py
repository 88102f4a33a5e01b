"""One study, code or position fails, and all the rest is finished."""

import re
from contextlib import contextmanager
from dataclasses import replace

import dask
import pytest

from cgtatlas import AtlasError, read_table
from cgtatlas.figures import report
from cgtatlas.flows import engine
from cgtatlas.flows.cluster.client import Cluster, connect
from cgtatlas.flows.progress import Watcher
from cgtatlas.flows.study_run import no_orchestrator
from cgtatlas.store.address import open_location
from tests.engine.toy import TOY
from tests.octal import naive
from tests.release.releases import publish_tables
from tests.stores import build_study, contents, job_for, request_for, shard_files


@contextmanager
def on_workers(client, name, replacement):
    """Replace a module's attribute on every worker with `replacement(attribute)`."""

    def swap():
        import importlib

        module, attribute = name.split(":")
        owner = importlib.import_module(module)
        owner.replaced = getattr(owner, attribute)
        setattr(owner, attribute, replacement(owner.replaced))

    def restore():
        import sys

        module, attribute = name.split(":")
        setattr(sys.modules[module], attribute, sys.modules[module].replaced)

    client.run(swap)
    try:
        yield
    finally:
        client.run(restore)


def failing_codes(client, standard_codes, past=0):
    def replacement(grow):
        def grow_or_fail(sequence, heaps, pause):
            if str(sequence.code) in standard_codes and heaps > past:
                raise MemoryError
            return grow(sequence, heaps, pause)

        return grow_or_fail

    return on_workers(client, "cgtatlas.octal.segments:grow_until_proved", replacement)


def failing_position(client, generators):
    def replacement(solve):
        def solve_or_fail(position, *arguments):
            if position.generators == generators:
                raise MemoryError
            return solve(position, *arguments)

        return solve_or_fail

    return on_workers(client, "cgtatlas.sylver.solver.shards:solve_within", replacement)


def test_a_failed_study_leaves_the_others_to_finish(client, tmp_path):
    def bad_plan(params):
        yield 1 / 0

    (tmp_path / "fail-0").touch()
    broken = request_for(replace(TOY, name="broken", plan=bad_plan))
    requests = request_for(TOY, trap=tmp_path), broken, request_for("sylver", max_genus=22)
    outcome = engine.run(job_for(tmp_path / "a", *requests), Watcher(), no_orchestrator, client)
    toy, planning = map(str, outcome.errors)
    assert toy.startswith("toy, squares: shard block 0 failed")
    assert re.fullmatch(r"broken: .*test_failures\.py:\d+: ZeroDivisionError: .*", planning)
    assert len(read_table("sylver_census", tmp_path / "a")) == 22


def test_kernels_that_cannot_compile_fail_the_study_and_leave_its_table(build, client, tmp_path):
    def replacement(extend):
        from cgtatlas.kernels.jit import kernel

        return kernel(lambda *operands: operands.no_such_thing)

    before = contents(build("octal", tmp_path, codes="0.6", heaps=100).store)
    with (
        on_workers(client, "cgtatlas.octal.sequence:extend", replacement),
        pytest.raises(
            AtlasError, match=r"octal, heaps to 200: .* Unknown attribute 'no_such_thing'"
        ),
    ):
        build("octal", tmp_path, heaps=200)
    assert contents(tmp_path) == before


def test_a_shard_that_kills_workers_takes_no_other_study_with_it(tmp_path):
    (tmp_path / "always-die-0").touch()
    requests = request_for(TOY, blocks=1, trap=tmp_path), request_for("hydra", max_nodes=9)
    with connect(Cluster(workers=1)) as client:
        client.cluster.scheduler.allowed_failures = 0
        outcome = engine.run(job_for(tmp_path / "a", *requests), Watcher(), no_orchestrator, client)
    (error,) = outcome.errors
    assert "died again and again on shard block 0" in str(error)
    assert read_table("hydra_fights", tmp_path / "a").nodes.max() == 9


def test_a_code_that_fails_becomes_a_row(cli, client, shared_cluster, tmp_path):
    def run(*words):
        return cli("run", *words, "--store", tmp_path, "--json")

    with failing_codes(client, ("0.37", "0.1337"), past=4096):
        answer = run("octal", "nim", "--codes", "Officers,.06,0.77", "--heaps", 10_000)
        assert answer.status == 1
        # 0.6 is computed as its standard code, 0.37, which the user never typed.
        lines = answer.err.splitlines()[-2:]
        assert [line.split("'")[1] for line in lines] == [".06", "Officers"]
        assert all("ran out of memory" in line and "0.37" not in line for line in lines)
        assert answer.json["studies"]["nim"]["computed"] == 5

        games = read_table("octal_survey", tmp_path).set_index("code")
        assert games.status.to_dict() == {"0.06": "failed", "0.6": "failed", "0.77": "proved"}
        assert games.heaps["0.6"] == 4097
        assert games.value_sum["0.6"] == sum(naive.grundy("0.6", 4097))
        assert list(
            cli("status", "--store", tmp_path, "--json").json["studies"]["octal"]["failures"]
        ) == [".06", "Officers"]

        shards = shard_files(tmp_path)
        assert (run("octal").status, run("octal", "--codes", "0.77").status) == (1, 0)
        assert shard_files(tmp_path) == shards
        publish_tables(tmp_path, tmp_path / "releases")
        report.refresh(open_location(tmp_path))
        assert cli("forget", "octal", "--heaps", 100, "--store", tmp_path).status == 0
    assert run("octal").status == 0
    assert "failed" not in set(read_table("octal_survey", tmp_path).status)


def test_a_code_that_breaks_off_keeps_its_heaps_and_is_tried_again(build, client, tmp_path):
    def survey():
        rows = read_table("octal_survey", tmp_path).itertuples()
        return {row.code: (row.status, row.heaps) for row in rows}

    build("octal", tmp_path, codes="0.14", heaps=5000)
    with failing_codes(client, ("0.14", "0.37")):
        with pytest.raises(AtlasError, match=r"'0.14' failed: it ran out of memory\n.*'.6' failed"):
            build("octal", tmp_path, codes="0.14 .6 0.06", heaps=6000)
        assert survey() == {"0.06": ("open", 6000), "0.14": ("failed", 5000), "0.6": ("failed", 2)}
        build("octal", tmp_path, codes="0.77")
    build("octal", tmp_path)
    assert set(survey().values()) == {("open", 6000), ("proved", 168)}


def test_a_failed_position_leaves_the_rest_of_its_batch(build, client, tmp_path):
    positions = [f"4 {odd}" for odd in range(5, 45, 2)] + ["{12, 10, 9, 19}"]
    with failing_position(client, (9, 10, 12)):
        message = r"^sylver_solve: '\{12, 10, 9, 19\}' failed: it ran out of memory$"
        with pytest.raises(AtlasError, match=message):
            build("sylver_solve", tmp_path, positions=positions)
        *solved, failed = read_table("sylver_solutions", tmp_path).itertuples()
        assert [row.outcome for row in solved] == ["N"] * 20
        assert (failed.outcome, failed.basis, failed.reason) == (
            "unknown",
            "failed",
            "it ran out of memory",
        )
        assert build("sylver_solve", tmp_path, positions=["5 7"]).computed == 2
    assert build("sylver_solve", tmp_path).computed == 2
    assert list(read_table("sylver_solutions", tmp_path).winning_moves.iloc[-1]) == [11, 13, 14, 17]


POISON = """
import os, signal
from cgtatlas.sylver.solver import shards

def solve_or_die(position, *arguments, solve=shards.solve_within):
    if position.generators == (5, 7):
        os.kill(os.getpid(), signal.SIGKILL)
    return solve(position, *arguments)

shards.solve_within = solve_or_die
"""


def test_a_position_that_kills_its_workers_becomes_a_row(tmp_path, tmp_path_factory):
    # Python imports this module as it starts, so the poison also reaches a trial's process.
    site = tmp_path_factory.mktemp("site")
    (site / "sitecustomize.py").write_text(POISON)

    def poison():
        import sys

        sys.path.insert(0, str(site))
        exec((site / "sitecustomize.py").read_text(), {})

    # Dask gives a worker this long to return, which a busy machine may exceed.
    impatient = dask.config.set({"distributed.deploy.lost-worker-timeout": "1ms"})
    with impatient, connect(Cluster(workers=1)) as client:
        client.cluster.scheduler.allowed_failures = 0
        client.register_worker_callbacks(poison)
        with pytest.raises(AtlasError, match="'7 5' failed: it killed its workers"):
            build_study(client, "sylver_solve", tmp_path, positions=["7 5", "4 5"])
    assert read_table("sylver_solutions", tmp_path).basis.tolist() == ["search", "failed"]
