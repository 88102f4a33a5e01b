"""One census from an empty store to its last goal, with faults on the way."""

from __future__ import annotations

import io
import random
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.parquet as pq

from benchmarks.soak.cluster import Cluster, SoakError, wait_until
from benchmarks.soak.journal import COMMIT
from benchmarks.soak.places import Place
from cgtatlas.store.location import Location
from cgtatlas.store.shards import StoredShards
from cgtatlas.store.verify import store_problems

_MOST_SHARDS_BETWEEN_FAULTS = 6


@dataclass(frozen=True)
class Fault:
    name: str
    strike: Callable[[Census, Callable[[], None]], bool]
    """Called with all processes frozen, and a way to thaw them. False if it had no effect."""
    needs_shard: bool = False
    """Whether a commit is no target for it."""
    needs_prefect: bool = False


@dataclass
class Tally:
    hits: dict[str, int] = field(default_factory=lambda: defaultdict(int))
    in_commits: int = 0
    """How many of those met a commit of tables, and not a shard."""
    censuses: int = 0
    computed: int = 0
    mended: int = 0
    """Finished shards that were computed again because a file of their own was damaged."""
    redone: list[str] = field(default_factory=list)
    """The keys of any others."""
    wrong: list[str] = field(default_factory=list)
    """The tables that differ from an undisturbed run's."""


def tables_of(location: Location) -> dict[str, pa.Table]:
    """From whatever files the tables' folders hold, as a reader without cgtatlas finds them."""
    parts = defaultdict(list)
    for path in sorted(location.list("tables")):
        if "/." not in path:
            parts[path.split("/")[1]].append(pq.read_table(io.BytesIO(location.read(path))))
    return {name: pa.concat_tables(found) for name, found in parts.items()}


class Census:
    def __init__(self, cluster: Cluster, place: Place, chance: random.Random, tally: Tally) -> None:
        self.cluster, self.place, self.chance, self._tally = cluster, place, chance, tally
        self.journal = cluster.journal
        self.damaged: Counter[str] = Counter()
        """How many bits were flipped in each shard's files."""
        self.has_committed = False
        self._words: list[object] = []
        self._has_prefect = False
        self._is_launched = False
        cluster.await_idle()
        self.journal.clear()
        place.empty()

    def finish(self, goals: Sequence[tuple[int, int]], faults: list[Fault]) -> None:
        """Reach each genus and rows' genus. Each fault that hits is taken off the list."""
        for genus, rows_genus in goals:
            self._words = ["run", "sylver", "--max-genus", genus, "--rows-genus", rows_genus]
            while faults and self._try(faults):
                pass
            if not self._is_launched:
                self.launch()
            self.expect({0: ""})
            self.has_committed = True

    def launch(self, *, has_prefect: bool = False) -> None:
        self.cluster.launch([*self._words, "--store", self.place.url], has_prefect=has_prefect)
        self._is_launched, self._has_prefect = True, has_prefect

    def expect(self, endings: dict[int, str]) -> int:
        """Wait for the command, which must end with one of these statuses and its words."""
        status, output = self.cluster.outcome()
        self._is_launched = False
        if status not in endings or endings[status] not in output:
            raise SoakError(f"expected one of {endings}, but got status {status}:\n{output}")
        return status

    def await_shards(self) -> None:
        """Let a random number of shards begin, or a commit, unless the command ends first."""
        goal = self.journal.read().counts["began"]
        goal += self.chance.randint(1, _MOST_SHARDS_BETWEEN_FAULTS)
        wait_until(
            lambda: (
                self.journal.read().counts["began"] >= goal
                or COMMIT in self.journal.working.values()
                or not self.cluster.is_running
            )
        )

    def _try(self, faults: list[Fault]) -> bool:
        """Strike at a random moment. False if the command has ended instead."""
        if not self._is_launched:
            self.launch(has_prefect=faults[0].needs_prefect)
        fault = next((f for f in faults if self._has_prefect or not f.needs_prefect), None)
        if fault is None:
            return False
        self.await_shards()
        is_commit_due = COMMIT in self.journal.working.values()
        time.sleep(self.chance.uniform(0, self.place.commit_seconds if is_commit_due else 0.02))
        with ExitStack() as freeze:
            freeze.enter_context(self.cluster.frozen())
            if not self.cluster.is_running:
                return False
            is_committing = COMMIT in self.journal.read().working.values()
            if self.cluster.busy_workers() or (is_committing and not fault.needs_shard):
                what = f"{self.place.name}: {fault.name}"
                print(what, "in a commit" * is_committing, file=sys.stderr)
                if fault.strike(self, freeze.close):
                    faults.remove(fault)
                    self._tally.hits[what] += 1
                    self._tally.in_commits += is_committing
        return True

    def judge(self, expected: dict[str, pa.Table]) -> None:
        location, tally, journal = self.place.location, self._tally, self.journal.read()
        if problems := store_problems(location):
            raise SoakError(f"the finished store is damaged: {problems}")
        if unseen := StoredShards(location, "sylver").keys() - journal.begun:
            raise SoakError(f"the journal missed {len(unseen)} shards, so it could miss a repeat")
        found = tables_of(location)
        tally.wrong += [
            name for name in {*found, *expected} if found.get(name) != expected.get(name)
        ]
        tally.redone += (journal.repeats - self.damaged).elements()
        tally.mended += (journal.repeats & self.damaged).total()
        tally.computed += journal.counts["finished"]
        tally.censuses += 1
