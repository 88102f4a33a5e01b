"""Mend what an audit found: from the store's own copies if possible, or else by computing."""

from functools import partial

from cgtatlas.flows import engine
from cgtatlas.flows.cluster.client import Cluster
from cgtatlas.flows.job import Job
from cgtatlas.flows.outcome import RunOutcome
from cgtatlas.flows.planning.intent import intent_to_commit, read_study_record
from cgtatlas.flows.planning.plan import is_outdated
from cgtatlas.flows.planning.registry import NO_PLUGIN, load_study, study_names
from cgtatlas.flows.progress import Watcher
from cgtatlas.flows.study_run import Orchestrator
from cgtatlas.schemas.catalog import declared_tables
from cgtatlas.store.dataset import commit_table, is_current
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import MANIFESTS, table_path
from cgtatlas.store.records import StudyRecord, current_record, recorded_studies
from cgtatlas.store.restore import restore_shards
from cgtatlas.store.root import mark
from cgtatlas.store.shards import StoredShards
from cgtatlas.store.verify import Audit


def _obstacle(location: Location, name: str) -> str | None:
    """Why the study's shards cannot be computed again, if they cannot."""
    if name not in study_names():
        return NO_PLUGIN
    study = load_study(name)
    record = read_study_record(location, study)
    if record.reached is None:
        why = "nothing says how far it had gone" if record.goal is None else "no run has ended yet"
        return f"{why}; `cgtatlas run {name}` goes on from its shards"
    if is_outdated(location, study, record.commit):
        return f"its code has changed; `cgtatlas run {name}` redoes it"
    return None


def _in_first_commit(audit: Audit) -> set[str]:
    """The studies that were stopped while their first tables were made, which no record lists."""
    return {
        name
        for name in set(recorded_studies(audit.location)).intersection(study_names())
        if current_record(audit.location, name, ()).commit is None
        and any(table_path(table.name) in audit.problems for table in load_study(name).tables)
    }


def _mend_from_copies(location: Location, record: StudyRecord) -> None:
    """Shards from the tables' parts, and parts from shards."""
    commit = record.commit
    if commit is None:
        return
    declared = declared_tables() | commit.declarations
    restore_shards(location, record, declared)
    whole = StoredShards(location, record.study).manifests(commit.labels)
    for name, keys in commit.tables.items():
        if name in declared and whole.keys() >= set(keys):
            sources = [whole[key].tables[name] for key in keys]
            if not is_current(location, name, sources):
                commit_table(location, declared[name], sources, record.study, commit.params)


def repair(
    audit: Audit, cluster: Cluster, watcher: Watcher, orchestrator: Orchestrator
) -> RunOutcome:
    """The caller holds the store's lock. A study that cannot be mended holds up no other."""
    location = audit.location
    # To a run, a file that is gone is work to do. Records stay, since a run replaces them.
    for path in audit.problems:
        if path.startswith(("shards/", "tables/", f"{MANIFESTS}/")):
            location.remove(path)
    mark(location)
    studies = {}
    for name in sorted(audit.studies | _in_first_commit(audit)):
        _mend_from_copies(location, current_record(location, name, ()))
        if why := _obstacle(location, name):
            watcher.note(f"No shard of {name} can be computed again: {why}.")
        else:
            studies[name] = partial(intent_to_commit, load_study(name))
    outcome = engine.run(Job(location, studies, cluster, is_forced=True), watcher, orchestrator)
    for error in outcome.errors:
        watcher.note(str(error))
    return outcome
