"""The soak itself, which needs mounts of its own. Arguments: an empty folder, faults, a seed."""

import json
import os
import random
import sys
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

from benchmarks.soak.census import Census, Tally, tables_of
from benchmarks.soak.cluster import running_cluster
from benchmarks.soak.faults import FAULTS, short_outage
from benchmarks.soak.journal import Journal
from benchmarks.soak.places import Disk, Server
from cgtatlas.base.cache_folder import cache_folder
from tests.processes.relay import Relay
from tests.s3_server import CREDENTIALS, s3_server

# A census commits its first goal and goes on from there, so that faults also meet tables.
_SMALL_GOALS = [(8, 4), (27, 4)]
_LARGE_GOALS = [(27, 6), (30, 8)]
_FAULTS_FOR_LARGE = 100


def _set_environment(folder: Path) -> Path:
    """Returns a host cache that has fetched nothing, though its kernels may be compiled."""
    for name in list(os.environ):
        if name.startswith(("AWS_", "PREFECT_", "DASK_", "SLURM_")):
            del os.environ[name]
    usual = cache_folder()
    (cache := folder / usual.name).mkdir(0o700)
    (usual / "numba").mkdir(exist_ok=True)
    (cache / "numba").symlink_to(usual / "numba")
    # boto3's own retries would add seconds of waiting to each outage.
    os.environ.update(CREDENTIALS, AWS_MAX_ATTEMPTS="1", PREFECT_API_URL="")
    os.environ.update(CGTATLAS_CACHE=str(folder), TMPDIR=str(folder))
    return cache


def soak(folder: Path, count: int, seed: int) -> Tally:
    chance, tally, cache = random.Random(seed), Tally(), _set_environment(folder)
    is_large = count >= _FAULTS_FOR_LARGE
    goals = _LARGE_GOALS if is_large else _SMALL_GOALS
    journal = Journal(folder / "journal")
    with (
        s3_server() as s3,
        closing(Relay(s3.port)) as relay,
        running_cluster(folder, journal) as cluster,
    ):
        disk = Disk(folder / "disk")
        due = {disk: [], Server(s3, relay, cache): []}
        kinds = zip(*(FAULTS[type(place)] for place in due), strict=True)
        pairs = [pair for faults in kinds for pair in zip(due, faults, strict=True)]
        for number, (place, fault) in enumerate(islice(cycle(pairs), count), 1):
            # Prefect takes seconds to start, so only every fifth outage waits for its retries.
            is_short = is_large and number % (5 * len(pairs)) == 0
            due[place].append(short_outage if is_short else fault)
        for faults in due.values():
            chance.shuffle(faults)

        Census(cluster, disk, chance, Tally()).finish(goals, [])
        expected = tables_of(disk.location)
        while any(due.values()):
            for place, faults in due.items():
                if faults:
                    census = Census(cluster, place, chance, tally)
                    census.finish(goals, faults)
                    census.judge(expected)
    return tally


if __name__ == "__main__":
    print(json.dumps(vars(soak(Path(sys.argv[1]), *map(int, sys.argv[2:])))))
