"""What each shard of a census takes and moves: as recorded, or else grown from what was."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from cgtatlas.flows.planning.plan import Plan
from cgtatlas.flows.study import Shard
from cgtatlas.store.chunks import ChunkReader
from cgtatlas.sylver.census.layout import GROWTH
from cgtatlas.sylver.census.reads import ranges_read
from cgtatlas.sylver.census.trie import Trie, covering

_COUNT, _TALLY = "sylver.count", "sylver.generators"


@dataclass
class Job:
    shard: Shard
    cpu_seconds: float
    table_bytes: float
    trie_bytes: float
    files: int
    reads: Mapping[str, float]
    """The bytes of each file that it needs, by a name."""

    @property
    def written_bytes(self) -> float:
        return self.table_bytes + self.trie_bytes


def _recorded(shard: Shard) -> Job:
    manifest = shard.manifest
    assert manifest is not None
    table_bytes = sum(file.bytes for file in manifest.tables.values())
    sizes = table_bytes, manifest.stored_bytes - table_bytes
    return Job(shard, manifest.cpu_seconds, *sizes, len(manifest.files) + 1, {})


def _grown(shards: Sequence[Shard], like: Sequence[Job], factor: float) -> list[Job]:
    """Each gets the density of work that the recorded genus has at the middle of its span.

    That keeps the errors of the forecast by which the spans are cut.
    """
    stops = [job.shard.params["span"][1] / job.shard.params["span"][2] for job in like]
    jobs = []
    for shard in shards:
        start, stop, whole = shard.params["span"]
        model = like[np.searchsorted(stops, (start + stop) / 2 / whole)]
        scale = factor * shard.cost / model.shard.cost
        sizes = model.cpu_seconds, model.table_bytes, model.trie_bytes
        jobs.append(Job(shard, *(scale * size for size in sizes), model.files, {}))
    return jobs


def _marks_of(plan: Plan, shards: Sequence[Shard]) -> Trie:
    """A trie with only the index of each piece, which is enough to cut the next genus."""
    pieces = []
    for shard in shards:
        assert shard.manifest is not None
        file = shard.manifest.chunks["trie"]
        reader = ChunkReader(plan.location.local_copy(file.path, file.sha256))
        pieces.append([reader.read(file.rows - 1)])
    return Trie(pieces, [shard.facts["trie"] for shard in shards])


def _count_jobs(plan: Plan) -> dict[int, list[Job]]:
    by_genus: dict[int, list[Shard]] = {}
    for shard in (shard for shard in plan.shards if shard.step.name == _COUNT):
        by_genus.setdefault(shard.params["genus"], []).append(shard)
    top = max(genus for genus, shards in by_genus.items() if shards[0].manifest)
    jobs: dict[int, list[Job]] = {}
    for genus, shards in by_genus.items():
        if genus <= top:
            jobs[genus] = list(map(_recorded, shards))
        else:
            # Odd and even genera differ, so each grows from one of its own parity.
            like = top - (genus - top) % 2
            jobs[genus] = _grown(shards, jobs[like], GROWTH ** (genus - like))
        if genus - 1 not in jobs:
            continue
        # Past the recorded genera, the last recorded marks cut both the shards and the pieces.
        if genus - 1 <= top:
            marks = _marks_of(plan, by_genus[genus - 1])
        pieces = jobs[genus - 1]
        first_keys = np.array([marks.share(*job.shard.params["span"])[0][0] for job in pieces])
        for job in jobs[genus]:
            keys = marks.share(*job.shard.params["span"])[0]
            read = covering(first_keys, *ranges_read(keys, genus))
            job.reads = {pieces[n].shard.key: pieces[n].trie_bytes for n in read}
    return jobs


def census_workload(plan: Plan) -> dict[str, list[Job]]:
    """By stage. The plan goes further than its store."""
    known = {job.shard: job for jobs in _count_jobs(plan).values() for job in jobs}
    stages = {}
    for stage in plan.stages:
        for shard in (shard for shard in stage.shards if shard not in known):
            if shard.manifest:
                known[shard] = _recorded(shard)
                continue
            # A further tally or total costs what the last recorded one of its step did.
            *_, model = (s for s in plan.shards if s.manifest and s.step == shard.step)
            job = known[shard] = _recorded(model)
            job.shard, job.cpu_seconds = shard, job.cpu_seconds * _size(shard) / _size(model)
        for shard in (shard for shard in stage.shards if shard.step.name == _TALLY):
            known[shard].reads = {s.key: known[s].table_bytes for s in shard.inputs["counts"]}
        stages[stage.name] = [known[shard] for shard in stage.shards]
    return stages


def _size(shard: Shard) -> float:
    return shard.cost if shard.step.name == _TALLY else sum(map(len, shard.inputs.values()))
