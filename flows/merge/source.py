"""Opening a release or a store as a source. All of it may come from a stranger."""

from __future__ import annotations

from cgtatlas.base.errors import StoreError
from cgtatlas.base.resources import job_memory
from cgtatlas.flows import format_1
from cgtatlas.flows.merge.holding import Holding, ReleasedHolding, adopt, with_files
from cgtatlas.flows.opening import previewed
from cgtatlas.flows.planning.intent import with_all_options
from cgtatlas.flows.planning.plan import make_plan
from cgtatlas.flows.release.bundle import Bundle
from cgtatlas.flows.study import Params, Study
from cgtatlas.schemas.catalog import declared_tables
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import (
    shard_path,
    well_formed,
)
from cgtatlas.store.overlay import Overlay
from cgtatlas.store.records import StudyRecord, record_path, recorded_studies
from cgtatlas.store.release import Release
from cgtatlas.store.restore import restore_shards
from cgtatlas.store.shards import StoredShards
from cgtatlas.store.tables import table_manifest, table_names


def opened(location: Location) -> Location:
    """A store is upgraded, and mended, in memory only."""
    if isinstance(location, Release):
        return location
    with well_formed(location, "studies"):
        return previewed(location)


def study_names_in(source: Location) -> list[str]:
    if isinstance(source, Release):
        return list(source.record.studies)
    recorded = recorded_studies(source)
    for table in table_names(source):
        study = table_manifest(source, table).study
        if study and study not in recorded:
            raise source.damaged(record_path(study), "missing")
    return recorded


def holding_of(source: Location, study: str) -> Holding:
    if not isinstance(source, Release):
        return _stored_holding(source, study)
    bundle = Bundle(source, study)
    commit = bundle.index.commit
    record = StudyRecord(study, commit.params, commit.params, commit)
    holding = ReleasedHolding(source, record, commit.manifests, bundle)
    if source.format == 1 and study in format_1.CONVERTED_STUDIES:
        return _converted(holding)
    return holding


def _stored_holding(store: Location, study: str) -> Holding:
    record = StudyRecord.read(store, study)
    with well_formed(store, record_path(study)):
        restore_shards(store, record, declared_tables())
        shards = StoredShards(store, study).manifests()
        for key in record.commit.labels.keys() - shards.keys() if record.commit else ():
            raise store.damaged(shard_path(study, key), "missing, or without its files")
    return Holding(store, record, shards)


def _converted(old: ReleasedHolding) -> Holding:
    """The migration works on a store, so the study is unpacked into one in memory."""
    store, study = Overlay(old.source), old.record.study
    files = [file for shard in old.shards.values() for file in shard.files]
    if sum(file.bytes for file in files) > job_memory().bytes // 2:
        raise StoreError(f"{study} in {old.source.name} is too large to convert: {job_memory()}")
    written = {file.path: file for file in old.copy(files, store, lambda *_: None)}
    shards = {key: with_files(shard, written) for key, shard in old.shards.items()}
    for shard in shards.values():
        shard.write(store)
    adopt(store, old, StudyRecord(study, old.record.goal), shards)
    with well_formed(old.source, old.path):
        format_1.convert_shards(store, study)
    return _stored_holding(store, study)


def check_holding(holding: Holding, study: Study) -> None:
    """Refuse what no run could have written, and find out whether it is outdated."""
    record = holding.record = with_all_options(study, holding.record)
    commit = record.commit
    with well_formed(holding.source, holding.path):
        _check_params(study, record.goal or {})
        if commit is None:
            holding.is_outdated = False
            return
        if commit.params != record.goal:
            _check_params(study, commit.params)
        shards = {key: holding.shards[key] for key in commit.labels}
        plan = make_plan(holding.source, study, commit.params, commit.failures, shards)
        holding.is_outdated = plan.outdates(commit)
        if plan.lacks_shards_of(commit) and not holding.is_outdated:
            raise ValueError("it lacks shards of what it says it has reached")


def _check_params(study: Study, params: Params) -> None:
    options = {option.name: option for option in study.options}
    for name, option in options.items():
        option.check(params[name])
    if study.items:
        for budget in set(study.items.unpack(params).values()):
            for name, value in zip(study.items.budget, budget, strict=True):
                options[name].check(value)
    if study.check:
        study.check(params)
