"""Shards that yield their results bit by bit, and shards with very many inputs."""

import io
import threading

import numpy as np
import pyarrow as pa
import pytest
from distributed import Client, LocalCluster

from cgtatlas.base.errors import AtlasError
from cgtatlas.base.resources import SHARD_MEMORY
from cgtatlas.flows.cluster.memory_budget import memory_budget
from cgtatlas.flows.cluster.orders import Orders
from cgtatlas.flows.cluster.shard_inputs import StoredInputs
from cgtatlas.flows.cluster.shard_run import run_shard
from cgtatlas.flows.cluster.usage import Usage
from cgtatlas.flows.planning.plan import make_plan
from cgtatlas.flows.study import Shard, Step
from cgtatlas.schemas.table import Column, Table
from cgtatlas.shard import ShardResult
from cgtatlas.store.address import open_location
from cgtatlas.store.location import DamagedFileError
from cgtatlas.store.part import Part
from tests.engine.toy import TOY, sum_of_squares
from tests.stores import overwrite

NUMBERS = Table(
    "numbers",
    "Numbers.",
    (Column("n", "int64", "A number."), Column("odd", "int64", "One, or none.", nullable=True)),
    key=("n",),
)
STEP = Step("tests.engine.toy_shards:squares", NUMBERS)


def run(location, compute, **inputs):
    shard = Shard(STEP, "shard", inputs=inputs)
    shard.key = ("1" if inputs else "0") * 24
    context = StoredInputs(location, "toy", Orders(location).of(shard))
    shard.manifest = run_shard(context, "stage", compute, Usage())
    return shard


def test_a_file_does_not_depend_on_how_its_rows_were_yielded(tmp_path):
    size = 2**21 + 5
    numbers = np.arange(size)
    # The first null comes after a whole row group.
    rows = NUMBERS.from_columns({"n": numbers, "odd": pa.array(numbers, mask=numbers == 2**20 + 3)})

    def in_pieces(context):
        for start in range(0, size, 700_000):
            yield ShardResult({NUMBERS: rows.slice(start, 700_000)}, {"last": start, str(start): 1})

    location = open_location(tmp_path)
    whole = run(location, lambda context: rows).manifest
    given = run(location, in_pieces)
    pieces = given.manifest
    assert pieces.tables == whole.tables
    assert pieces.facts == {"last": 1_400_000, "0": 1, "700000": 1, "1400000": 1}
    assert Part(location, pieces.tables["numbers"]).read().equals(rows)

    order = Orders(location).of(Shard(STEP, "", inputs={"given": [given]}))
    context = StoredInputs(location, "toy", order)
    assert [part.num_rows for part in context.parts("given")] == [size]
    assert [batch.num_rows for batch in context.batches("given")] == [2**20, 2**20, 5]


def test_a_generator_of_single_rows_is_still_a_table(tmp_path):
    shard = run(open_location(tmp_path), lambda context: ({"n": n, "odd": 1} for n in range(3)))
    assert shard.manifest.tables["numbers"].rows == 3


def test_a_shard_that_fails_half_way_leaves_no_file(tmp_path):
    def failing(context):
        yield ShardResult({NUMBERS: [{"n": 1, "odd": 1}]}, chunks={"runs": [np.arange(3)]})
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        run(open_location(tmp_path), failing)
    assert open_location(tmp_path).list() == {}


@pytest.mark.parametrize("is_remote", [False, True])
def test_chunks_are_read_one_by_one_and_checked(tmp_path, s3, is_remote):
    url = s3.new_store() if is_remote else tmp_path
    chunks = [np.random.default_rng().integers(9, size=n, dtype=np.int16) for n in (5, 0, 9000)]

    def reading(context):
        (runs,), (nothing,) = (context.chunks("given", name) for name in ("runs", "nothing"))
        assert (len(runs), list(nothing), runs[-1].dtype) == (3, [], np.int16)
        assert [run.tolist() for run in runs[:]] == [chunk.tolist() for chunk in chunks]
        return []

    location = open_location(url)
    given = run(location, lambda context: ShardResult(chunks={"runs": chunks, "nothing": []}))
    run(location, reading, given=[given])
    file = given.manifest.chunks["runs"]
    damaged = location.read(file.path)[:-1] + b"!"
    if is_remote:
        # Only the host's copy is damaged, so it is fetched again.
        overwrite(location.local_copy(file.path, file.sha256), damaged)
        run(open_location(url), reading, given=[given])
        location.local_copy(file.path, file.sha256).unlink()
    location.write(file.path, damaged)
    with pytest.raises(DamagedFileError, match=r"runs\.arrow is altered"):
        run(open_location(url), reading, given=[given])


def test_many_inputs_travel_through_the_store(build):
    built = build(TOY, blocks=70)
    assert built.table("toy_total").total.tolist() == [sum_of_squares(70)]
    location = open_location(built.store)
    assert location.list(".cgtatlas-scratch") == {}
    total = make_plan(location, TOY, {"blocks": 70, "trap": ""}).shards[-1]
    listed = Orders(location).of(total).input_shards["blocks"]
    assert (listed.rows, listed.is_in(location)) == (70, True)


def test_the_memory_budget_follows_the_user_and_dasks_limit(monkeypatch):
    monkeypatch.setenv(SHARD_MEMORY, "a lot")
    with pytest.raises(AtlasError, match=f"{SHARD_MEMORY} must be a whole number"):
        memory_budget()
    monkeypatch.setenv(SHARD_MEMORY, "2,000")
    assert memory_budget() == 2 * 10**9
    where = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=1, threads_per_worker=1, memory_limit="1GB", **where) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        assert 10**8 < client.submit(memory_budget).result() < 3 * 10**8


def test_a_bit_that_flips_after_its_file_was_hashed_never_reaches_a_shard(tmp_path):
    location, chunks = open_location(tmp_path), [np.arange(40) ** 2, np.arange(40) ** 3]
    rows = [{"n": n, "odd": n**3} for n in range(40)]
    given = run(location, lambda context: ShardResult({NUMBERS: rows}, chunks={"runs": chunks}))
    orders = Orders(location)
    context = StoredInputs(location, "toy", orders.of(Shard(STEP, "", inputs={"given": [given]})))

    def read():
        (runs,) = context.chunks("given", "runs")
        return context.read("given").to_pylist(), [run.tolist() for run in runs]

    for file in given.manifest.files:
        whole, refused = location.read(file.path), 0
        for place in range(len(whole)):
            (tmp_path / file.path).write_bytes(whole)
            expected = read()
            flipped = whole[:place] + bytes([whole[place] ^ 1 << place % 8]) + whole[place + 1 :]
            (tmp_path / file.path).write_bytes(flipped)
            try:
                assert read() == expected
            except DamagedFileError:
                refused += 1
        (tmp_path / file.path).write_bytes(whole)
        assert refused > len(whole) / 4


def test_a_part_is_read_by_the_thread_that_asks(tmp_path):
    """A thread of Arrow's that still holds a Python file aborts the process as that ends."""
    readers = set()

    class Watched(io.BytesIO):
        def read(self, *size):
            readers.add(threading.get_ident())
            return super().read(*size)

    location = open_location(tmp_path)
    file = run(location, lambda context: [{"n": 1, "odd": None}]).manifest.tables["numbers"]
    assert Part(location, file, Watched(location.read(file.path))).read().num_rows == 1
    assert readers == {threading.get_ident()}
