"""A Dask preload, which keeps a run from ending before a test has struck at it."""

import os
import time
from itertools import count
from pathlib import Path

FREE_SHARDS = 20
"""A worker commits this many, and then waits in mid-shard for as long as the gate exists."""


def dask_setup(worker):
    from cgtatlas.store.manifest import ShardManifest

    gate, write, numbers = Path(os.environ["HOLD_GATE"]), ShardManifest.write, count(1)

    def held_write(manifest, location):
        if next(numbers) > FREE_SHARDS:
            while gate.exists():
                time.sleep(0.02)
        write(manifest, location)

    ShardManifest.write = held_write


class Hold:
    def __init__(self, gate):
        gate.touch()
        self.release = gate.unlink
        self.env = {"HOLD_GATE": gate, "DASK_DISTRIBUTED__WORKER__PRELOAD": repr([__file__])}
