"""Runs on separate `dask scheduler` and `dask worker` processes, and on S3."""

import re
import sys
from collections import Counter
from contextlib import closing

import pytest
import trustme
from tornado.iostream import IOStream

from cgtatlas.base.cache_folder import cache_folder
from cgtatlas.base.errors import AtlasError
from cgtatlas.flows.cluster.client import Cluster, connect
from cgtatlas.flows.cluster.loss import SchedulerLostError, calling_scheduler
from cgtatlas.store.address import open_location
from cgtatlas.store.lease import LEASES
from cgtatlas.store.lock import exclusive
from tests.processes import dropped_handshake
from tests.processes.conftest import CENSUS
from tests.processes.package_copy import copy_package
from tests.processes.relay import Relay
from tests.processes.running import dask_cluster, started
from tests.s3_server import free_port
from tests.stores import contents


@pytest.fixture
def tls_flags(tmp_path):
    authority = trustme.CA()
    certificate = authority.issue_cert("127.0.0.1")
    files = {
        "--tls-ca-file": authority.cert_pem,
        "--tls-cert": certificate.cert_chain_pems[0],
        "--tls-key": certificate.private_key_pem,
    }
    for flag, content in files.items():
        content.write_to_path(tmp_path / f"{flag[2:]}.pem")
    return [word for flag in files for word in (flag, tmp_path / f"{flag[2:]}.pem")]


def test_a_tls_cluster_and_the_loss_of_its_scheduler(start, hold, tls_flags, tmp_path, finish):
    store = tmp_path / "atlas"
    with dask_cluster([hold.env, hold.env], tls_flags) as (address, scheduler):
        run = start(*CENSUS, "--store", store, "--scheduler", address, *tls_flags)
        run.until(lambda: len(list(store.glob("shards/sylver/*.json"))) >= 5)
        scheduler.process.kill()
        assert "lost the connection to the Dask scheduler" in run.failure()
    finish(store)


def test_a_scheduler_lost_just_before_a_tls_handshake(start, tls_flags, tmp_path, monkeypatch):
    preload = {"DASK_DISTRIBUTED__CLIENT__PRELOAD": repr([dropped_handshake.__file__])}
    with dask_cluster([{}], tls_flags) as (address, _):
        words = [*CENSUS, "--store", tmp_path / "atlas", "--scheduler", address, *tls_flags]
        assert "lost the connection to the Dask scheduler" in start(*words, **preload).failure()

        cluster = Cluster(None, address, *tls_flags[1::2])
        with connect(cluster) as client:
            monkeypatch.setattr(IOStream, "start_tls", dropped_handshake.close_and_start_tls)
            # With no pooled connection left, a call must open one.
            client.loop.add_callback(client.rpc.remove, address)
            with pytest.raises(SchedulerLostError), calling_scheduler(client):
                client.nthreads()
        with pytest.raises(AtlasError, match="it closed the connection"), connect(cluster):
            pass


def test_a_client_that_never_connects_ends_quietly(start, tmp_path):
    address = f"tls://127.0.0.1:{free_port()}"
    run = start(*CENSUS, "--store", tmp_path, "--scheduler", address)
    assert run.status() == 2
    assert run.err.endswith(f"{address} needs --tls-ca-file, --tls-cert and --tls-key\n")


def test_a_worker_with_other_code_is_named(start, tmp_path):
    with (copy_package(tmp_path) / "kernels/bits.py").open("a") as source:
        source.write("CHANGED = 1\n")
    with dask_cluster([{}, {"PYTHONPATH": tmp_path}]) as (address, _):
        message = start(*CENSUS, "--store", tmp_path / "atlas", "--scheduler", address).failure()
    assert re.search("worker w1 at .* has other code .* cgtatlas.kernels.bits", message)
    assert not (tmp_path / "atlas/shards").exists()


def test_a_worker_that_cannot_reach_the_store_is_named(start, s3):
    elsewhere = {"AWS_ENDPOINT_URL": f"http://127.0.0.1:{free_port()}"}
    with dask_cluster([elsewhere]) as (address, _):
        words = [*CENSUS, "--store", f"s3://{s3.new_bucket()}/atlas", "--scheduler", address]
        message = start(*words, AWS_ENDPOINT_URL=s3.endpoint).failure()
    assert re.search("worker w0 at .* cannot use the store s3://", message)


def test_s3_goes_away_and_comes_back(start, hold, s3, tmp_path, build):
    bucket = s3.new_bucket()
    # Each request to this server is slow, and 71 shards outlast one run on held workers.
    genus = 29

    def finished():
        objects = s3.client.list_objects_v2(Bucket=bucket, Prefix="atlas/shards/").get(
            "Contents", []
        )
        return sum(found["Key"].endswith(".json") for found in objects)

    # A host that has fetched nothing yet, though its kernels are compiled.
    (tmp_path / cache_folder().name).mkdir(0o700)
    (tmp_path / cache_folder().name / "numba").symlink_to(cache_folder() / "numba")
    host = {"CGTATLAS_CACHE": tmp_path} | hold.env
    with closing(Relay(s3.port)) as relay, dask_cluster([host, host]) as (address, _):
        store = s3.url(bucket, port=relay.port)
        words = [*CENSUS, "--max-genus", genus, "--store", store, "--scheduler", address]
        run = start(*words)
        run.until(lambda: finished() >= 5)
        relay.is_cut = True
        hold.release()
        assert f"cannot reach s3://{bucket}/atlas" in run.failure()
        relay.is_cut = False
        relay.requests.clear()
        kept = finished()
        # The failed run could not remove its lease.
        again = start(*words)
        assert again.result()["reused"] >= kept
        assert "waiting" not in again.err
    undisturbed = build("sylver", max_genus=genus, rows_genus=8)
    assert contents(s3.url(bucket)) == contents(undisturbed.store)
    fetches = Counter(line for line in relay.requests if ".arrow" in line)
    assert set(fetches.values()) == {1}


def test_a_lease_on_s3_makes_a_second_writer_wait(s3):
    location = open_location(s3.new_store())
    script = (
        "import sys; from cgtatlas.store.lock import exclusive;"
        "from cgtatlas.store.address import open_location\n"
        "with exclusive(open_location(sys.argv[1]), lambda m: print(m, flush=True)): print('in')"
    )
    with exclusive(location), started([sys.executable, "-c", script, location.url]) as second:
        second.until(lambda: "waiting" in second.out)
        assert not second.out.endswith("in\n")
    with started([sys.executable, "-c", script, location.url]) as third:
        assert (third.status(), third.out) == (0, "in\n")
    assert location.list(LEASES) == {}
