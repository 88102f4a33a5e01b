"""Whether a store is fit to be published."""

from collections.abc import Sequence

from cgtatlas.base.errors import AtlasError, StoreError
from cgtatlas.flows.planning.intent import read_study_record
from cgtatlas.flows.planning.plan import committed_plan
from cgtatlas.flows.planning.registry import NO_PLUGIN, load_study, study_names
from cgtatlas.flows.planning.status import study_status
from cgtatlas.flows.progress import Watcher
from cgtatlas.store.location import Location
from cgtatlas.store.records import StudyRecord, recorded_studies
from cgtatlas.store.seedings import unfinished_seedings
from cgtatlas.store.verify import store_problems

_OBSTACLES = {
    "unfinished": "is unfinished; `cgtatlas run {study}` finishes it, or see `cgtatlas forget`",
    "outdated": "was computed by other code; `cgtatlas run {study}` brings it up to date",
    "damaged": "is damaged; `cgtatlas verify --repair` mends a store",
}


def first_of(problems: dict[str, str]) -> str:
    path, *others = sorted(problems)
    return f"{path} is {problems[path]}" + (f" (and {len(others):,} more)" if others else "")


def _refuse_states(store: Location, states: dict[str, str], refused: Sequence[str]) -> None:
    for study, state in states.items():
        if state in refused:
            obstacle = _OBSTACLES[state].format(study=study)
            raise AtlasError(f"cannot publish {store.name}: the study {study} {obstacle}")


def _lacks_only_new_tables(store: Location, name: str) -> bool:
    """Then it is all that an earlier release would have published, and may be read-only."""
    study = load_study(name)
    record = read_study_record(store, study)
    commit = record.commit
    if commit is None or commit.params != record.goal or study.is_plugin or study.reads:
        return False
    plan = committed_plan(store, study, commit)
    return bool(plan.added_steps(commit)) and not plan.lacks_shards_of(commit)


def _state(store: Location, study: str, watcher: Watcher) -> str:
    status = study_status(store, study)
    if status.state == "unfinished" and _lacks_only_new_tables(store, study):
        watcher.note(
            f"{study} is published without its new tables; `cgtatlas run {study}` adds them."
        )
        return "current"
    if status.state != "unknown":
        return status.state
    commit = StudyRecord.read(store, study).commit
    if study in study_names() or not (commit and commit.declared):
        why = next(iter(status.failures.values()), "") if study in study_names() else NO_PLUGIN
        raise AtlasError(f"cannot publish {store.name}: the study {study} is unknown: {why}")
    watcher.note(
        f"{study} is published as it is stored, unchecked, since its plugin is not loaded."
    )
    return "current" if status.finished_params == status.params else "unfinished"


def finished_studies(store: Location, watcher: Watcher) -> list[str]:
    """The studies that were asked for. Raises unless each is finished, current and whole."""
    for seeding in unfinished_seedings(store):
        raise AtlasError(f"cannot publish {store.name}: {seeding.advice(store)}")
    studies = recorded_studies(store)
    states = {study: _state(store, study, watcher) for study in studies}
    studies = [study for study in studies if states[study] != "not run"]
    _refuse_states(store, states, ("unfinished", "outdated"))
    if problems := store_problems(store, advance=watcher.advance):
        raise StoreError(
            f"cannot publish {store.name}: {first_of(problems)};"
            " `cgtatlas verify --repair` mends a store"
        )
    _refuse_states(store, states, ("damaged",))
    if not studies:
        raise AtlasError(f"cannot publish {store.name}: no study has been run there")
    return studies
