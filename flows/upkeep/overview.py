"""What `status` shows of a store or a release."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from cgtatlas.flows.opening import previewed
from cgtatlas.flows.planning.registry import load_study, study_names
from cgtatlas.flows.planning.status import StudyStatus, TableStatus, study_statuses, table_statuses
from cgtatlas.flows.release.parents import LostCreditError, lineage, stored_parents
from cgtatlas.store.location import Location
from cgtatlas.store.release import Release, release_or_store
from cgtatlas.store.release_record import bundle_path
from cgtatlas.store.seedings import unfinished_seedings


@dataclass(frozen=True)
class Overview:
    store: str
    studies: Mapping[str, StudyStatus]
    tables: Mapping[str, TableStatus]
    release: Mapping[str, Any] | None
    """Its version and credit, if it is a release."""
    parents: Sequence[Mapping[str, Any]]
    """The same of each release that it was built on."""
    interrupted: Sequence[str] = ()
    """The advice for each `seed` that has not finished."""


def overview(location: Location) -> Overview:
    location = release_or_store(location) or location
    if isinstance(location, Release):
        return _of_release(location)
    store, parents = previewed(location), []
    # `verify` names a damaged one.
    with suppress(LostCreditError):
        parents = [parent.described() for parent in stored_parents(store)]
    interrupted = [seeding.advice(store) for seeding in unfinished_seedings(store)]
    studies, tables = study_statuses(store), table_statuses(store)
    return Overview(store.name, studies, tables, None, parents, interrupted)


def _of_release(release: Release) -> Overview:
    sizes, tables = release.sizes_found("tables"), {}
    for name, table in release.tables.items():
        size = release.record.files[table.path].bytes
        rows = table.rows if sizes.get(table.path) == size else None
        tables[name] = TableStatus(table.study, rows, size, table.content)
    damaged = {table.study for table in tables.values() if table.rows is None}
    names = dict.fromkeys([*study_names(), *release.record.studies])
    studies = {name: _released_study(release, name, name in damaged) for name in names}
    itself, *parents = lineage(release, {name: {} for name in release.record.studies})
    described = [parent.described() for parent in parents]
    return Overview(release.name, studies, tables, itself.described(), described)


def _released_study(release: Release, name: str, is_damaged: bool) -> StudyStatus:
    from cgtatlas.flows.merge.source import check_holding, holding_of

    if name not in release.record.studies:
        return StudyStatus("not run", {})
    if is_damaged or not release.is_there(bundle_path(name)):
        return StudyStatus("damaged", {})
    holding = holding_of(release, name)
    if name not in study_names():
        return StudyStatus.of("unknown", holding.record)
    check_holding(holding, load_study(name))
    return StudyStatus.of("outdated" if holding.is_outdated else "current", holding.record)
