from collections import Counter

import duckdb
import pandas as pd
import pytest
from distributed import Client

from cgtatlas import AtlasError, StoreError
from cgtatlas.flows import engine
from cgtatlas.flows.cluster.client import Cluster, connect
from cgtatlas.flows.cluster.executor import MAX_BATCH, batches
from cgtatlas.flows.planning.plan import make_plan
from cgtatlas.flows.planning.reasons import reasons_by_stage
from cgtatlas.flows.progress import Watcher
from cgtatlas.flows.study import Shard, Step
from cgtatlas.flows.study_run import no_orchestrator
from cgtatlas.store.address import open_location
from cgtatlas.store.records import StudyRecord
from tests.engine.toy import TOY, sum_of_squares
from tests.stores import build_study, contents, job_for, overwrite, request_for


@pytest.fixture(params=["folder", "s3"])
def store(request, tmp_path):
    return request.getfixturevalue("s3").new_store() if request.param == "s3" else tmp_path / "a"


def calls(trap):
    return Counter(map(int, (trap / "calls").read_text().split()))


def test_going_further_reuses_and_asking_for_less_keeps(build, store):
    first = build(TOY, store, blocks=3)
    assert (first.computed, first.reused) == (4, 0)
    again = build(TOY, store, blocks=3)
    assert (again.computed, again.reused) == (0, 4)
    further = build(TOY, store, blocks=5)
    assert (further.computed, further.reused) == (3, 3)
    less = build(TOY, store, blocks=2)
    assert less.computed == 0
    assert less.table("toy_squares").n.tolist() == list(range(50))
    assert less.table("toy_total").total.tolist() == [sum_of_squares(5)]
    cut = build(TOY, store, blocks=3, exact=True)
    assert cut.computed == 0
    assert cut.table("toy_squares").n.tolist() == list(range(30))


def test_other_readers_see_exactly_the_current_table(build, tmp_path):
    build(TOY, tmp_path, blocks=12)
    build(TOY, tmp_path, blocks=13)
    assert pd.read_parquet(tmp_path / "tables/toy_squares").n.tolist() == list(range(130))
    totals = duckdb.read_parquet(f"{tmp_path}/tables/toy_total/*.parquet").fetchall()
    assert totals == [(sum_of_squares(13),)]


def test_a_foreign_file_in_a_table_survives_a_commit(build, tmp_path):
    build(TOY, tmp_path, blocks=1)
    notes = tmp_path / "tables/toy_total/_notes.txt"
    notes.write_text("mine")
    build(TOY, tmp_path, blocks=2)
    assert notes.read_text() == "mine"
    assert pd.read_parquet(notes.parent).total.tolist() == [sum_of_squares(2)]


def test_a_dry_plan_gives_reasons_and_stops_where_results_decide(build, tmp_path):
    build(TOY, tmp_path, blocks=2)
    plan = make_plan(open_location(tmp_path), TOY, {"blocks": 3, "trap": "elsewhere"})
    assert plan.is_partial
    commit = StudyRecord.read(plan.location, "toy").commit
    assert reasons_by_stage(plan, commit) == [
        ("squares", {"parameters changed": 2, "not computed yet": 1})
    ]


def test_a_failing_shard_is_named_and_no_table_appears(build, tmp_path):
    # Block 0 comes before it in the same batch, so one shard is finished on any schedule.
    (tmp_path / "fail-1").touch()
    with pytest.raises(AtlasError, match=r"toy, squares: shard block 1 failed.*as told"):
        build(TOY, tmp_path / "a", blocks=40, trap=tmp_path)
    assert not (tmp_path / "a/tables").exists()
    (tmp_path / "fail-1").unlink()
    mended = build(TOY, tmp_path / "a", blocks=40, trap=tmp_path)
    assert mended.reused > 0
    assert mended.table("toy_total").total.tolist() == [sum_of_squares(40)]


def test_a_run_outlives_a_worker_killed_in_a_shard(build, tmp_path):
    (tmp_path / "die-2").touch()
    with connect(Cluster(workers=1)) as client:
        survived = build_study(client, TOY, tmp_path / "a", blocks=40, trap=tmp_path)
    assert calls(tmp_path) == Counter([*range(40), 2])
    assert contents(survived.store) == contents(build(TOY, blocks=40).store)


def test_a_shard_that_kills_every_worker_is_named(tmp_path):
    (tmp_path / "always-die-0").touch()
    with (
        connect(Cluster(workers=1)) as client,
        pytest.raises(AtlasError, match="died again and again on shard block 0"),
    ):
        client.cluster.scheduler.allowed_failures = 1
        build_study(client, TOY, tmp_path / "a", blocks=1, trap=tmp_path)


def test_a_truncated_shard_is_computed_again(build, tmp_path):
    before = contents(build(TOY, tmp_path).store)
    overwrite(next(tmp_path.glob("shards/toy/*.toy_squares.parquet")), b"PAR1")
    again = build(TOY, tmp_path)
    assert again.computed == 1
    assert len(again.table("toy_squares")) == 30
    assert contents(tmp_path) == before


@pytest.mark.parametrize("suffix", ["toy_squares.parquet", "numbers.npy"])
def test_a_shard_refuses_an_altered_input(build, tmp_path, suffix):
    build(TOY, tmp_path)
    victim = next(tmp_path.glob(f"shards/toy/*.{suffix}"))
    overwrite(victim, victim.read_bytes()[:-1] + b"\x7f")
    with pytest.raises(StoreError, match=f"{victim.name} is altered"):
        build(TOY, tmp_path, blocks=4)


def test_batches_hold_each_shard_once_and_end_small():
    shards = [Shard(Step("m:f"), str(n), cost=1 + n % 7) for n in range(500)]
    sent = list(batches(shards, workers=2))
    assert sorted(shard.name for batch in sent for shard in batch) == sorted(map(str, range(500)))
    assert max(map(len, sent)) == MAX_BATCH
    assert len(sent[-1]) == 1


@pytest.mark.parametrize("stage", [None, "squares", "total"])
def test_a_scheduler_lost_before_a_stage_is_named(client, tmp_path, stage):
    own = Client(client.scheduler.address, security=client.security, set_as_default=False)

    def close_at(name, done, total):
        if name == f"toy: {stage}":
            own.close()

    if stage is None:
        own.close()
    job = job_for(tmp_path, request_for(TOY))
    with pytest.raises(AtlasError, match="lost the connection to the Dask scheduler"):
        engine.run(job, Watcher(close_at), orchestrator=no_orchestrator, client=own)


def test_a_scheduler_lost_after_the_last_shard_costs_nothing(client, tmp_path):
    own = Client(client.scheduler.address, security=client.security, set_as_default=False)
    watcher = Watcher(lambda *progress: progress == ("toy: total", 1, 1) and own.close())
    job = job_for(tmp_path, request_for(TOY))
    assert engine.run(job, watcher, orchestrator=no_orchestrator, client=own).computed == 4
