"""Adding a release or another store to a store, which then holds their union.

All is checked before anything is written. Files then come in before any manifest, so that a
source that proves bad on the way leaves no shard behind.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial

from cgtatlas.base.errors import AtlasError, FatalError, InputError
from cgtatlas.base.user_input import unknown_name
from cgtatlas.flows import engine, format_4, format_5
from cgtatlas.flows.cluster.client import Cluster
from cgtatlas.flows.job import Job
from cgtatlas.flows.merge.holding import Holding, adopt, with_files
from cgtatlas.flows.merge.source import holding_of, opened, study_names_in
from cgtatlas.flows.merge.union import Union
from cgtatlas.flows.merge.vetting import Work, vetted
from cgtatlas.flows.opening import for_writing
from cgtatlas.flows.outcome import RunOutcome
from cgtatlas.flows.planning.intent import Intent, read_study_record
from cgtatlas.flows.planning.plan import make_plan
from cgtatlas.flows.progress import Watcher
from cgtatlas.flows.release.parents import Parent, lineage, remember, stored_parents
from cgtatlas.flows.study_run import Orchestrator
from cgtatlas.store.location import Location
from cgtatlas.store.lock import exclusive
from cgtatlas.store.manifest import FORMAT, StoredFile
from cgtatlas.store.records import StudyRecord, recorded_studies
from cgtatlas.store.release import Release, is_release, release_or_store
from cgtatlas.store.root import is_store, mark, store_format
from cgtatlas.store.seedings import Seeding, unfinished_seedings


@dataclass(frozen=True)
class Seed:
    source: Location
    store: Location
    skipped: Sequence[str] = ()
    cluster: Cluster = field(default_factory=Cluster)
    is_forced: bool = False


@dataclass(frozen=True)
class Seeded:
    taken: Mapping[str, int]
    """How many shards each study has gained from the source."""
    outcome: RunOutcome
    """Of the run that joins the tables."""


def seed(request: Seed, watcher: Watcher, orchestrator: Orchestrator) -> Seeded:
    store = request.store
    source = _source_for(request)
    names = study_names_in(source)
    for name in set(request.skipped).difference(names):
        raise unknown_name(f"study of {source.name}", name, names)
    holdings = [holding_of(source, name) for name in names if name not in request.skipped]
    holdings = [holding for holding in holdings if holding.record.goal is not None]
    parents = _parents(source, holdings, watcher)
    with ExitStack() as stack:
        # Locking makes the store's folder, which a refused source must not leave behind.
        was_there = is_store(store)
        if was_there:
            stack.enter_context(exclusive(store, watcher.note))
        work = vetted(store, holdings, watcher)
        was_current = was_there and store_format(store) == FORMAT
        stack.enter_context(for_writing(store, watcher))
        # Another command may have made the store, or this one has upgraded it.
        if not was_current and is_store(store):
            work = vetted(store, holdings, watcher)
        mark(store)
        unions = [union for union, _ in work]
        identity = source.identity if isinstance(source, Release) else source.url
        changing = [union.record.study for union in unions if union.changes_store]
        seeding = Seeding(source.url, identity, request.skipped, changing)
        _bring_in(store, work, parents, seeding, watcher)
        targets = {u.record.study: partial(_intent_to_join, u) for u in unions if u.target}
        job = Job(store, targets, request.cluster, request.is_forced)
        outcome = engine.run(job, watcher, orchestrator)
        store.remove(seeding.path)
    return Seeded({union.record.study: len(union.taken) for union in unions}, outcome)


def abandon(source: Location, store: Location, watcher: Watcher) -> None:
    """Remove the mark of an interrupted seed. The source need not be there any more."""
    with for_writing(store, watcher):
        marks = [seeding for seeding in unfinished_seedings(store) if seeding.source == source.url]
        if not marks:
            raise InputError(f"{store.name} has no interrupted seed from {source.name}")
        for seeding in marks:
            # `gc` keeps all the files of a study that has no record.
            for study in set(seeding.studies).difference(recorded_studies(store)):
                StudyRecord(study).write(store)
            store.remove(seeding.path)


def _source_for(request: Seed) -> Location:
    source, store = release_or_store(request.source), request.store
    if source is None:
        raise InputError(f"there is no release at {request.source.name}, and no store")
    is_in_source = isinstance(source, Release) and f"{store.name}/".startswith(f"{source.name}/")
    if is_in_source or is_release(store):
        raise InputError(f"{store.name} is in a release, which never changes; give another --store")
    return opened(source)


def _parents(source: Location, holdings: Sequence[Holding], watcher: Watcher) -> list[Parent]:
    params = {holding.record.study: holding.record.goal or {} for holding in holdings}
    if not isinstance(source, Release):
        return stored_parents(source, params)
    if not params:
        return []
    parents = lineage(source, params)
    if parents[0].credit is None:
        watcher.note(
            f"{source.describe('datapackage.json')} is missing, so the release's creators and"
            " licence are not known. Fetch it and seed again before you publish."
        )
    return parents


def _bring_in(
    store: Location, work: Work, parents: Sequence[Parent], seeding: Seeding, watcher: Watcher
) -> None:
    was_interrupted = store.exists(seeding.path)
    if seeding.studies:
        seeding.write(store)
    written: dict[str, StoredFile] = {}
    try:
        for union, files in work:
            for file in union.holding.copy(files, store, watcher.advance) if files else ():
                written[file.path] = file
    except AtlasError as error:
        if not (isinstance(error, FatalError) or was_interrupted):
            for path in (*written, seeding.path):
                store.remove(path)
        raise
    # The credit comes before the first shard that a run could use.
    for parent in parents:
        remember(store, parent)
    for union, _ in work:
        shards = {}
        for key, theirs in union.taken.items():
            copy = format_4.converted(store, with_files(theirs, written))
            shards[key] = format_5.converted(store, copy)
            format_4.remove_replaced(store, theirs, shards[key])
            shards[key].write(store)
            watcher.advance(f"recording: {theirs.study}", len(shards), len(union.taken))
        for note in union.notes:
            watcher.note(note)
        if union.record != union.stored:
            union.record.write(store)
        if union.adopts:
            adopt(store, union.holding, union.record, {**union.own, **shards})


def _intent_to_join(union: Union, store: Location) -> Intent:
    target = union.target
    assert target is not None
    study = target.study
    stored = read_study_record(store, study)
    plan = make_plan(store, study, target.params, target.failed_before)
    return Intent(plan, stored, stored, is_outdated=union.was_outdated)
