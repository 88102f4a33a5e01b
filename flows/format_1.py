"""The migration of stores and releases from format 1. It keeps every finished result.

Format 1 had two records for a study, `NAME.finished.json` and `NAME.begun.json`. Its subtraction
shards did not say whether their games were proved, and each Sylver position was a shard. Every
part of the migration can be repeated, so an interruption does no harm.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from typing import Any

from cgtatlas.flows.cluster.orders import Orders
from cgtatlas.flows.planning.goal import Goal
from cgtatlas.flows.planning.intent import Intent, with_defaults
from cgtatlas.flows.planning.plan import make_plan
from cgtatlas.flows.planning.registry import load_study, study_names
from cgtatlas.flows.studies import sylver_solve
from cgtatlas.flows.study_run import commit
from cgtatlas.schemas.subtraction import GAMES
from cgtatlas.schemas.sylver.solver import SYLVER_SOLUTIONS
from cgtatlas.store.dataset import is_part
from cgtatlas.store.location import DamagedFileError, Location, MissingFileError
from cgtatlas.store.manifest import ShardManifest, read_record, shard_path
from cgtatlas.store.records import Commit, StudyRecord, current_record, record_path
from cgtatlas.store.root import FORMAT_1_RECORD
from cgtatlas.store.shards import StoredShards, shard_key

CONVERTED_STUDIES = ("subtraction", "sylver_solve")
_ONE_POSITION_ID = "d7b26814790e0f019f25177bc535f7511ca0ceb2a12c7762c15a5269c3c5abf1"
_BATCH_ID = "61396b868ca08f80f03c6a2f189f398381d13b5343fbaef17d19a4c713e24126"
"""The ids of the step that solved one position, and of the first that solved a batch."""


def upgrade(location: Location) -> None:
    for match in filter(None, map(FORMAT_1_RECORD.fullmatch, location.list("studies"))):
        if not location.exists(record_path(match[1])):
            _convert_records(location, match[1])
        location.remove(match[0])
    for study in CONVERTED_STUDIES:
        convert_shards(location, study)
    for path in filter(is_part, location.list("tables")):
        location.protect(path)


def bundled_commit(index: Mapping[str, Any]) -> tuple[str, Commit]:
    """The study and its commit, from the index of a release's bundle."""
    manifests = {key: ShardManifest.of(shard) for key, shard in index["shards"].items()}
    return index["record"]["study"], _as_commit(index["record"], manifests)


def _as_commit(finished: Mapping[str, Any], manifests: Mapping[str, ShardManifest]) -> Commit:
    keys = (key for stage in finished["stages"] for key in stage)
    labels = dict(zip(keys, finished["labels"], strict=True))
    copies = {key: manifests[key] for key in labels if key in manifests}
    return Commit(finished["params"], labels, finished["tables"], copies)


def _old_record(location: Location, study: str, kind: str) -> dict[str, Any] | None:
    with suppress(MissingFileError, DamagedFileError):
        return read_record(location, f"studies/{study}.{kind}.json")
    return None


def _convert_records(location: Location, name: str) -> None:
    study = load_study(name) if name in study_names() else None
    record = current_record(location, name, [table.name for table in study.tables] if study else [])
    if finished := _old_record(location, name, "finished"):
        record = record.committing(_as_commit(finished, StoredShards(location, name).manifests()))
    goal = record.reached
    if begun := _old_record(location, name, "begun"):
        goal = begun["params"]
        if study and record.reached is not None:
            done, asked = (Goal.of(study, with_defaults(study, p)) for p in (record.reached, goal))
            goal = done.joined(asked).as_params(done, asked)
    # With neither, `verify` finds the record missing, and its repair goes by the tables.
    if finished or begun:
        replace(record, goal=goal).write(location)


def convert_shards(location: Location, study: str) -> None:
    """For a study whose record is converted already."""
    if study == "subtraction":
        _add_proof_facts(location)
    elif study == "sylver_solve":
        _batch_positions(location)


def _add_proof_facts(location: Location) -> None:
    changed = {}
    for key, manifest in StoredShards(location, "subtraction").manifests().items():
        if not manifest.facts:
            from cgtatlas.store.part import Part
            from cgtatlas.subtraction.shards import facts_of

            with suppress(DamagedFileError):
                games = Part(location, manifest.tables[GAMES.name]).read(["heaps", "period"])
                manifest = replace(manifest, facts=facts_of(games))
                manifest.write(location)
        changed[key] = manifest
    record = current_record(location, "subtraction", ())
    if last := record.commit:
        copies = {key: changed.get(key, manifest) for key, manifest in last.manifests.items()}
        replace(record, commit=replace(last, manifests=copies)).write(location)


def _batch_positions(location: Location) -> None:
    """Copy the rows into batches, make the table from those, and let the old shards go."""
    study = sylver_solve.STUDY
    by_budget = defaultdict(list)
    for old in StoredShards(location, study.name).manifests().values():
        if old.code == _ONE_POSITION_ID and old.tables[SYLVER_SOLUTIONS.name].is_in(location):
            by_budget[tuple(old.params[n] for n in ("all_moves", "steps", "memory_mb"))].append(old)
    for olds in by_budget.values():
        for first in range(0, len(olds), sylver_solve.LARGEST_BATCH):
            _write_batch(location, olds[first : first + sylver_solve.LARGEST_BATCH])
    record = current_record(location, study.name, ())
    if not by_budget or record.goal is None:
        return
    record = record.releasing(old.key for olds in by_budget.values() for old in olds)
    record.write(location)
    if record.reached is not None:
        _gather(location, record, record.reached)


def _write_batch(location: Location, olds: Sequence[ShardManifest]) -> None:
    from cgtatlas.store.parquet import write_parquet
    from cgtatlas.store.part import Part
    from cgtatlas.sylver.solver.shards import batch_result

    table, first = SYLVER_SOLUTIONS, olds[0]
    rows = [Part(location, old.tables[table.name]).read().to_pylist()[0] for old in olds]
    result = batch_result(rows, [old.facts["limit"] for old in olds], first.params["all_moves"])
    budget = {name: value for name, value in first.params.items() if name != "generators"}
    params = {"positions": [row["generators"] for row in rows], **budget}
    key = shard_key(_BATCH_ID, params, {})
    path = shard_path(first.study, key, f"{table.name}.parquet")
    replace(
        first,
        key=key,
        name=f"{len(rows):,} positions",
        compute=sylver_solve.BATCH.compute,
        code=_BATCH_ID,
        params=params,
        tables={table.name: write_parquet(location, path, table, result.tables[table])},
        facts=result.facts,
        cpu_seconds=sum(old.cpu_seconds for old in olds),
        peak_bytes=max(old.peak_bytes for old in olds),
    ).write(location)


def _gather(location: Location, record: StudyRecord, params: Mapping[str, Any]) -> None:
    """Unless a position is lost or outdated, which leaves the table to the next run."""
    from cgtatlas.flows.cluster.shard_inputs import StoredInputs
    from cgtatlas.flows.cluster.shard_run import run_shard
    from cgtatlas.flows.cluster.usage import Usage
    from cgtatlas.sylver.solver.shards import gather

    plan = make_plan(location, sylver_solve.STUDY, params)
    if any(shard.step != sylver_solve.GATHER for shard in plan.missing):
        return
    with closing(Orders(location)) as orders:
        for shard in plan.missing:
            inputs = StoredInputs(location, record.study, orders.of(shard))
            shard.manifest = run_shard(inputs, plan.stages[-1].name, gather, Usage())
    commit(Intent(plan, record, record), plan)
