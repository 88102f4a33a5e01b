"""Sequences past 2^20 heaps in the study: scouts, checks, checkpoints and kept values."""

from collections import Counter

import numpy as np
import pyarrow.parquet as pq
import pytest

import cgtatlas
from cgtatlas.base.errors import AtlasError, InputError
from cgtatlas.flows.cluster.executor import Executor
from cgtatlas.flows.octal import chain, windowed
from cgtatlas.octal.code import Code
from cgtatlas.octal.history import History
from cgtatlas.octal.known import KnownValues
from cgtatlas.octal.profile import profile
from cgtatlas.store.address import open_location
from cgtatlas.store.shards import StoredShards
from tests.engine.test_failures import on_workers
from tests.octal.windows import searched
from tests.release.releases import publish_tables
from tests.stores import contents, interrupt, shard_files

HEAPS = 3_000_001
# 0.054 is 0.1077 with every heap larger by one.
OPTIONS = {"codes": "0.054 0.1077", "heaps": HEAPS, "kept_heaps": 1_500_000}


@pytest.fixture(autouse=True)
def short_shards(monkeypatch, shared_cluster):
    monkeypatch.setattr(windowed, "_LEAST_SECONDS", 0.01)


def steps(store):
    shards = StoredShards(open_location(store), "octal").manifests().values()
    return Counter(shard.compute.partition(":")[2] for shard in shards)


def kept_values(store):
    runs = cgtatlas.read_table("octal_sequences", store)
    assert runs.first_heap.tolist() == list(range(0, 4096 * len(runs), 4096))
    return np.concatenate(list(runs.grundy_values))


def state(cli, store):
    return cli("status", "--store", store, "--json").json["studies"]["octal"]["state"]


def check_row(store, code, values):
    row = cgtatlas.read_table("octal_survey", store).set_index("code").loc[code]
    expected, _ = profile(KnownValues(Code.of(code), History([values]), len(values)))
    assert (row.status, row.heaps, row.value_sum) == ("open", len(values), values.sum())
    assert {name: np.asarray(row[name]).tolist() for name in expected} == expected


def test_a_sequence_is_guessed_ahead_checked_apart_and_kept_as_far_as_asked(build, cli, tmp_path):
    store, exact = build("octal", **OPTIONS).store, searched("0.054", HEAPS + 1)
    assert steps(store)["scout"] == 2 and steps(store)["interval"] > 4
    check_row(store, "0.054", exact[:HEAPS])
    check_row(store, "0.1077", exact[1:])
    assert np.array_equal(kept_values(store), exact[1:1_500_001])
    (row,) = cgtatlas.read_table("octal_survey", store, filters={"code": "0.054"}).itertuples()
    assert (row.published_period, row.published_in) == (10_015_179, "OEIS A071454")
    assert row.published_heaps_for_proof == 406_501_593

    # No guess is published, and none outlasts `gc`.
    publish_tables(store, tmp_path / "release")
    assert cli("seed", tmp_path / "release/1", "--store", tmp_path / "seeded").status == 0
    assert cli("gc", "--store", store, "--json").json["unclaimed"] == {}
    assert steps(tmp_path / "seeded") == steps(store) and "scout" not in steps(store)
    assert state(cli, store) == state(cli, tmp_path / "seeded") == "current"
    with pytest.raises(InputError, match="is a release"):
        cgtatlas.read_octal_game("0.054", tmp_path / "release/1")

    game = cgtatlas.read_octal_game("0.054", store)
    assert np.array_equal(game.values(HEAPS + 1, 2_400_000), exact[2_400_000:])
    words = "--b-file", "-", "--from", 2_999_999, "--to", 3_000_000, "--store", store
    assert cli("octal", "0.054", *words).out == "2999999 {}\n3000000 {}\n".format(*exact[-3:])
    assert "no values of 0.6" in cli("octal", "0.6", "--store", store).err

    # Only the rows are made again.
    assert build("octal", store, kept_heaps=10**9).computed == 1
    assert np.array_equal(kept_values(store), exact[1:])
    assert cli("forget", "octal", "--kept-heaps", 0, "--store", store).status == 0
    assert len(kept_values(store)) == 2**20


def test_the_tables_do_not_depend_on_the_workers_or_the_way_there(
    build, cli, client, monkeypatch, tmp_path
):
    options = OPTIONS | {"codes": "0.054 0.1077 0.174", "kept_heaps": 2**22 + 5}
    options["heaps"] = {"all": HEAPS, "0.174": 4_500_000}
    store = build("octal", **options).store
    straight = contents(store)
    assert state(cli, store) == "current"
    interrupt(client, "octal", tmp_path, after="heaps to 2,097,152", **options)
    assert cgtatlas.read_octal_game("0.1077", tmp_path).heaps == 2**21
    before = shard_files(tmp_path)
    build("octal", tmp_path)
    assert before.items() <= shard_files(tmp_path).items() and steps(tmp_path) == steps(store)
    assert contents(tmp_path) == straight

    monkeypatch.setattr(Executor, "workers", lambda self: 1)
    store = build("octal", **options | {"heaps": 2_222_222, "kept_heaps": 0}).store
    before = shard_files(store)
    assert "scout" not in steps(store)
    build("octal", store, **options)
    assert before.items() <= shard_files(store).items()
    assert contents(store) == straight

    assert cli("forget", "octal", "--heaps", 1_800_000, "--store", store).status == 0
    check_row(store, "0.054", searched("0.054", HEAPS + 1)[:1_800_000])
    assert state(cli, store) == "current"


def test_a_wrong_guess_is_never_a_value(build, cli, client, monkeypatch, tmp_path):
    """The windows start early here, so that heap 156,751 of 0.64 is a late rare one."""
    monkeypatch.setattr(chain, "LONG", 2**17)
    monkeypatch.setattr("cgtatlas.flows.studies.octal.LONG", 2**17)
    exact, options = searched("0.64", 1_100_000), {"codes": "0.64", "heaps": 1_100_000}
    with on_workers(client, "cgtatlas.octal.origin:WINDOWS_IN_A_SEQUENCE", lambda _: 4):
        with (
            monkeypatch.context() as patch,
            pytest.raises(AtlasError, match="too late for a window"),
        ):
            patch.setattr(chain, "MAX_WHOLE_HEAPS", 150_000)
            build("octal", tmp_path, **options)
        (row,) = cgtatlas.read_table("octal_survey", tmp_path).itertuples()
        assert (row.status, row.heaps) == ("failed", 156_751)
        build("octal", tmp_path)
    check_row(tmp_path, "0.64", exact)
    assert np.array_equal(kept_values(tmp_path)[:-1], exact[1:])
    for file in tmp_path.glob("shards/octal/*.octal_sequences.parquet"):
        for run in pq.read_table(file).to_pylist():
            values = run["grundy_values"][:-1]
            assert values == exact[1 + run["first_heap"] :][: len(values)].tolist()
    assert cli("gc", "--store", tmp_path, "--json").json["unclaimed"] == {}
    assert state(cli, tmp_path) == "current" and steps(tmp_path)["origin"] == 1


def test_a_long_game_stops_at_its_proof(build):
    built = build("octal", codes="0.354", heaps=2**30, kept_heaps=0)
    (row,) = built.table("octal_survey").itertuples()
    assert (row.status, row.preperiod, row.period) == ("proved", 10_061_916, 1180)
    assert (row.heaps, row.value_sum) == (20_126_195, 337_899_964)
    statuses = built.table("octal_checkpoints").set_index("heap_limit").status
    assert statuses[[10**7, 2**24]].tolist() == ["open", "apparent"]
    # Without the proof, so high a limit would be refused as soon as there was any work.
    assert build("octal", built.store, heaps=2**48).computed == 0
    assert build("octal", built.store, codes="0.77").computed == 3


def test_whole_segments_of_an_earlier_release_are_extended(build, client, monkeypatch):
    """Those went on past 2^20 heaps, and one ended short if a value did not fit its cell."""

    def ending_short(grow):
        return lambda sequence, heaps, pause: grow(
            sequence, 3000 if len(sequence.values) == 1 else heaps, pause
        )

    def failing_if_it_computes_again(grow):
        def checked(sequence, heaps, pause):
            assert len(sequence.values) == 1_400_000
            return grow(sequence, heaps, pause)

        return checked

    grow = "cgtatlas.octal.segments:grow_until_proved"
    with monkeypatch.context() as patch, on_workers(client, grow, ending_short):
        patch.setattr(chain, "LONG", 2**32)
        store = build("octal", codes="0.054", heaps=1_400_000).store
    before, exact = shard_files(store), searched("0.054", HEAPS + 1)
    assert build("octal", store).computed == 0
    with on_workers(client, grow, failing_if_it_computes_again):
        runs = build("octal", store, heaps=HEAPS).table("octal_sequences")
    assert before.items() <= shard_files(store).items()
    check_row(store, "0.054", exact[:HEAPS])
    assert np.array_equal(np.concatenate(list(runs.grundy_values)), exact[1:])
