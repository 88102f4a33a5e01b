"""What a store holds, and whether today's code would keep it."""

from dataclasses import dataclass

from cgtatlas.flows.planning.plan import make_plan, with_defaults
from cgtatlas.flows.planning.registry import load_study, study_names
from cgtatlas.flows.study import Params
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import DamagedFileError
from cgtatlas.store.records import begun_path, finished_record, recorded_studies
from cgtatlas.store.tables import table_manifest, table_names


@dataclass(frozen=True)
class StudyStatus:
    state: str
    """`current`, `outdated` (the code has changed), `unfinished`, `damaged` or `not run`."""
    params: Params
    shards: int = 0
    cpu_seconds: float = 0
    peak_bytes: int = 0


@dataclass(frozen=True)
class TableStatus:
    study: str | None
    rows: int | None
    """None if the table's manifest is damaged."""
    bytes: int = 0
    content: str | None = None


def study_status(location: Location, name: str) -> StudyStatus:
    record = finished_record(location, name)
    is_begun = location.exists(begun_path(name))
    if record is None:
        was_run = name in recorded_studies(location)
        return StudyStatus("unfinished" if is_begun else "damaged" if was_run else "not run", {})
    study = load_study(name)
    plan = make_plan(location, study, with_defaults(study, record.params))
    if is_begun:
        state = "unfinished"
    elif plan.is_done:
        state = "current"
    else:
        state = "damaged" if {s.key for s in plan.shards} <= set(record.keys) else "outdated"
    manifests = [shard.manifest for shard in plan.shards if shard.manifest]
    return StudyStatus(
        state,
        record.params,
        len(record.keys),
        sum(manifest.cpu_seconds for manifest in manifests),
        max((manifest.peak_bytes for manifest in manifests), default=0),
    )


def study_statuses(location: Location) -> dict[str, StudyStatus]:
    return {name: study_status(location, name) for name in study_names()}


def table_statuses(location: Location) -> dict[str, TableStatus]:
    tables = {}
    for name in table_names(location):
        try:
            found = table_manifest(location, name)
            tables[name] = TableStatus(found.study, found.rows, found.stored_bytes, found.content)
        except DamagedFileError:
            tables[name] = TableStatus(None, None)
    return tables
