"""What a store was asked for, what it holds, and whether today's code would keep that."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from cgtatlas.flows.planning.intent import read_study_record
from cgtatlas.flows.planning.plan import committed_plan
from cgtatlas.flows.planning.registry import load_study, study_names
from cgtatlas.flows.plugins.mistakes import PluginError
from cgtatlas.flows.study import Params
from cgtatlas.store.location import DamagedFileError, Location, MissingFileError
from cgtatlas.store.records import (
    Commit,
    StudyRecord,
    current_record,
    record_path,
    recorded_studies,
)
from cgtatlas.store.seedings import seeded_studies
from cgtatlas.store.shards import StoredShards
from cgtatlas.store.tables import table_manifest, table_names


@dataclass(frozen=True)
class StudyStatus:
    state: str
    """`current`, `unfinished`, `outdated` (the code has changed), `damaged` or `not run`.

    `unknown` if its plugin is not loaded, or cannot plan.
    """
    params: Params
    """What the store was asked for."""
    finished_params: Params | None = None
    """What its tables hold."""
    failures: Mapping[str, str] = field(default_factory=dict)
    """Why a code or position failed, by the user's spelling of it."""
    shards: int = 0
    cpu_seconds: float = 0
    peak_bytes: int = 0

    @classmethod
    def of(cls, state: str, record: StudyRecord) -> "StudyStatus":
        commit = record.commit
        if commit is None:
            return cls(state, record.goal or {})
        return cls(
            state,
            record.goal or {},
            commit.params,
            {record.spellings.get(item, item): why for item, why in commit.failures.items()},
            len(commit.labels),
            sum(manifest.cpu_seconds for manifest in commit.manifests.values()),
            max((manifest.peak_bytes for manifest in commit.manifests.values()), default=0),
        )


@dataclass(frozen=True)
class TableStatus:
    study: str | None
    rows: int | None
    """None if the table's manifest is damaged."""
    bytes: int = 0
    content: str | None = None


def _state(location: Location, name: str, goal: Params, commit: Commit) -> str:
    plan = committed_plan(location, load_study(name), commit)
    if plan.outdates(commit):
        return "outdated"
    if plan.is_committed(commit):
        return "current" if commit.params == goal else "unfinished"
    has_shards = len(StoredShards(location, name).manifests(commit.labels)) == len(commit.labels)
    # A run that is killed as it commits leaves tables that are ahead of the record.
    has_work = commit.params != goal or not plan.keys <= commit.labels.keys()
    # So does a change in a table that it reads.
    has_work |= bool(plan.study.reads) and (plan.awaits_inputs or plan.keys != commit.labels.keys())
    has_work |= plan.declared != commit.declared
    return "unfinished" if has_shards and has_work else "damaged"


def _is_record_whole(location: Location, name: str) -> bool:
    try:
        StudyRecord.read(location, name)
    except (MissingFileError, DamagedFileError):
        return False
    return True


def study_status(location: Location, name: str) -> StudyStatus:
    if name not in study_names():
        record = current_record(location, name, ())
        return StudyStatus.of("not run" if record.goal is None else "unknown", record)
    record = read_study_record(location, load_study(name))
    goal, commit = record.goal, record.commit
    if goal is None or commit is None:
        was_run = goal is not None or location.exists(record_path(name))
        if was_run and not _is_record_whole(location, name):
            return StudyStatus("damaged", goal or {})
        return StudyStatus("not run" if goal is None else "unfinished", goal or {})
    try:
        return StudyStatus.of(_state(location, name, goal, commit), record)
    except PluginError as error:
        return replace(StudyStatus.of("unknown", record), failures={"its plan": str(error)})


def study_statuses(location: Location) -> dict[str, StudyStatus]:
    names = dict.fromkeys([*study_names(), *recorded_studies(location)])
    statuses = {name: study_status(location, name) for name in names}
    for name in seeded_studies(location).keys() & statuses.keys():
        statuses[name] = replace(statuses[name], state="unfinished")
    return statuses


def table_statuses(location: Location) -> dict[str, TableStatus]:
    tables = {}
    for name in table_names(location):
        try:
            found = table_manifest(location, name)
            tables[name] = TableStatus(found.study, found.rows, found.stored_bytes, found.content)
        except DamagedFileError:
            tables[name] = TableStatus(None, None)
    return tables
