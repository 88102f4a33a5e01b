"""Each kind of fault, what the command must make of it, and what the manual says to do then."""

import signal
import sys
from collections import defaultdict
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import PurePosixPath

from benchmarks.soak.census import Census, Fault
from benchmarks.soak.cluster import wait_until
from benchmarks.soak.places import Disk, Server
from cgtatlas.store.manifest import SHARD_FILE

Thaw = Callable[[], None]


def _kill_worker(census: Census, thaw: Thaw) -> bool:
    census.cluster.kill_worker(census.chance.choice(census.cluster.busy_workers()))
    return True


def _kill_driver(census: Census, thaw: Thaw) -> bool:
    census.cluster.signal_command(signal.SIGKILL)
    thaw()
    census.expect({-signal.SIGKILL: ""})
    return True


def _fail_during(
    census: Census, thaw: Thaw, condition: AbstractContextManager[None], words: str
) -> bool:
    with condition:
        thaw()
        # A run with little left to write may finish all the same.
        return census.expect({0: "", 1: words}) == 1


def _fill_disk(census: Census, thaw: Thaw) -> bool:
    spare_bytes = census.chance.choice([0, census.chance.randrange(2**17)])
    return _fail_during(census, thaw, census.place.full(spare_bytes), "the disk is full")


def _cut_off(census: Census, thaw: Thaw) -> bool:
    return _fail_during(census, thaw, census.place.cut_off(), "cannot reach s3://")


def _cut_off_briefly(census: Census, thaw: Thaw) -> bool:
    """S3 is back once a shard has failed, so Prefect's retry must carry the run on."""
    journal, cluster = census.journal, census.cluster
    failed = journal.read().counts["failed"]
    with census.place.cut_off():
        thaw()
        wait_until(lambda: journal.read().counts["failed"] > failed or not cluster.is_running)
    if journal.read().counts["failed"] > failed:
        return True
    # The shard had just been stored, so the outage met the run between its stages.
    census.expect({0: "", 1: "cannot reach s3://"})
    return False


def _random_bit(census: Census) -> tuple[str, int]:
    """Each kind of file is as likely as any other, though some kinds have few files."""
    kinds = defaultdict(list)
    for path, size in sorted(census.place.location.list().items()):
        if "/." not in f"/{path}":
            kinds[path.split("/")[0], PurePosixPath(path).suffix].append((path, size))
    path, size = census.chance.choice(census.chance.choice(list(kinds.values())))
    return path, census.chance.randrange(8 * size)


def _interrupt(census: Census) -> None:
    """The run may also have finished, or have met the damage and said so."""
    census.cluster.signal_command(signal.SIGINT)
    stopped = {130: "interrupted", -signal.SIGINT: ""}
    census.expect({0: "", 1: "cgtatlas: ", **stopped})
    census.cluster.await_idle()


def _flip_bit(census: Census, thaw: Thaw) -> bool:
    path, bit = _random_bit(census)
    print(f"  bit {bit} of {path}", file=sys.stderr)
    damaged = map(SHARD_FILE.fullmatch, census.place.flip(path, bit))
    census.damaged.update({match["key"] for match in damaged if match})
    thaw()
    census.await_shards()
    _interrupt(census)
    census.cluster.launch(["verify", "--repair", "--store", census.place.url])
    # A repair goes back to the last commit. Before the first, it may leave the rest to a run.
    advice = {} if census.has_committed else {1: "`cgtatlas run sylver` goes on"}
    census.expect({0: "is whole", **advice})
    return True


_ANYWHERE = [
    Fault("a flipped bit", _flip_bit),
    Fault("a killed worker", _kill_worker, needs_shard=True),
    Fault("a killed driver", _kill_driver),
]
FAULTS = {
    Disk: [*_ANYWHERE, Fault("a full disk", _fill_disk)],
    Server: [*_ANYWHERE, Fault("an outage", _cut_off)],
}
short_outage = Fault("a short outage", _cut_off_briefly, needs_shard=True, needs_prefect=True)
