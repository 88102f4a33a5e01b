"""Lowering what a store was asked for. No shard is deleted: that is left to `gc`."""

from dataclasses import replace
from functools import partial

from cgtatlas.base.errors import InputError
from cgtatlas.flows import engine
from cgtatlas.flows.cluster.client import Cluster
from cgtatlas.flows.job import Job
from cgtatlas.flows.opening import for_writing
from cgtatlas.flows.outcome import raise_together
from cgtatlas.flows.planning.intent import (
    intent_to_commit,
    read_study_record,
    stored_goals,
    with_goal,
)
from cgtatlas.flows.planning.plan import is_outdated
from cgtatlas.flows.planning.request import Request
from cgtatlas.flows.progress import Watcher
from cgtatlas.flows.study import Study
from cgtatlas.flows.study_run import Orchestrator
from cgtatlas.schemas.catalog import declared_tables
from cgtatlas.store.dataset import remove_table
from cgtatlas.store.location import Location
from cgtatlas.store.records import StudyRecord
from cgtatlas.store.restore import restore_shards
from cgtatlas.store.shards import StoredShards
from cgtatlas.store.tables import table_names, table_owner


def forget(
    location: Location,
    request: Request,
    cluster: Cluster,
    watcher: Watcher,
    orchestrator: Orchestrator,
) -> list[str]:
    """Drop what the request names, or its whole study. Returns what was dropped, in words."""
    study = request.study
    with for_writing(location, watcher):
        record = read_study_record(location, study)
        if not request.named:
            return _forget_study(location, study, record)
        lowered, lost = _lowered(location, request, record)
        commit = record.commit
        changes_tables = commit is not None and commit.params != lowered.reached
        if not (lost or changes_tables):
            raise InputError(
                f"there is nothing to forget: {study.name} was not asked for that, or for more"
                " than that; `cgtatlas status --json` shows what it was asked for"
            )
        lowered.write(location)
        if changes_tables and is_outdated(location, study, commit):
            watcher.note(f"The tables are outdated, and stay until `cgtatlas run {study.name}`.")
        elif changes_tables:
            job = Job(
                location, {study.name: partial(intent_to_commit, study)}, cluster, is_forced=True
            )
            raise_together(engine.run(job, watcher, orchestrator).errors)
        return lost


def _lowered(
    location: Location, request: Request, record: StudyRecord
) -> tuple[StudyRecord, list[str]]:
    study, named = request.study, request.named
    old_goal, old_reached = stored_goals(study, record)
    if old_goal is None:
        raise InputError(f"{location.name} was never asked for {study.name}")
    goal = old_goal.narrowed(named)
    goal = replace(goal, written_as=goal.as_params(old_goal, old_reached))
    lowered = replace(
        with_goal(location, study, record, goal.as_params()),
        reached=old_reached.narrowed(named).as_params(goal, old_reached) if old_reached else None,
        spellings={name: text for name, text in record.spellings.items() if name in goal.items},
        defaulted=sorted({*record.defaulted, *named}),
    )
    return lowered, old_goal.losses(goal, record.spellings)


def _forget_study(location: Location, study: Study, record: StudyRecord) -> list[str]:
    made = {*(record.commit.tables if record.commit else ()), *(t.name for t in study.tables)}
    tables = [
        name
        for name in table_names(location)
        if name in made and table_owner(location, name) in (None, study.name)
    ]
    if record.goal is None and not tables:
        raise InputError(f"{location.name} was never asked for {study.name}")
    # A part may be the last copy of its shard, which must last until `gc`.
    restore_shards(location, record, declared_tables())
    StudyRecord(study.name).releasing(StoredShards(location, study.name).keys()).write(location)
    for name in tables:
        remove_table(location, name)
    return ["all of it" + (f", and the tables {', '.join(tables)}" if tables else "")]
