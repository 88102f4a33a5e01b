"""From a store to a release."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

from cgtatlas.base.advance import Advance
from cgtatlas.base.errors import StoreError
from cgtatlas.figures.site.build import release_pages
from cgtatlas.flows.format_5 import EARLIER, declaration_of
from cgtatlas.flows.opening import for_writing_if_allowed
from cgtatlas.flows.planning.publish_settings import Settings, check_version
from cgtatlas.flows.progress import Watcher
from cgtatlas.flows.release.bundle import StudyIndex, write_bundle
from cgtatlas.flows.release.card import card
from cgtatlas.flows.release.cautions import with_own_doi
from cgtatlas.flows.release.citation import citation_file
from cgtatlas.flows.release.compact import compact
from cgtatlas.flows.release.croissant import croissant
from cgtatlas.flows.release.datapackage import datapackage
from cgtatlas.flows.release.dataset import Dataset
from cgtatlas.flows.release.draft import Draft, drafting, refuse_if_taken
from cgtatlas.flows.release.notice import NOTICE, notice
from cgtatlas.flows.release.parents import stored_parents
from cgtatlas.flows.release.provenance import provenance
from cgtatlas.flows.release.readiness import finished_studies
from cgtatlas.flows.release.zenodo import zenodo
from cgtatlas.schemas.catalog import declared_tables
from cgtatlas.store.checksum import Checksum
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import TableManifest, encode_record
from cgtatlas.store.release_record import (
    RECORD,
    ReleasedTable,
    ReleaseRecord,
    bundle_path,
)
from cgtatlas.store.rows import Counting
from cgtatlas.store.spreadsheet import write_csv
from cgtatlas.store.tables import read_batches, table_declarations, table_manifest, table_names

MAX_CSV_ROWS = 100_000
MAX_CSV_STORED_BYTES = 1_000_000
_DOCUMENTS: dict[str, Callable[[Dataset], str]] = {
    "provenance.json": provenance,
    ".zenodo.json": zenodo,
    "CITATION.cff": citation_file,
    "README.md": card,
    NOTICE: notice,
    "croissant.json": croissant,
    "datapackage.json": datapackage,
}

Report = Callable[[Location], Mapping[str, Checksum]]
"""Brings the claims, figures and site up to date, and lists their files."""


@dataclass(frozen=True)
class Publication:
    store: Location
    destination: Location
    version: str
    settings: Settings


def publish(publication: Publication, report: Report, watcher: Watcher) -> Dataset:
    store, destination, version = publication.store, publication.destination, publication.version
    check_version(version)
    refuse_if_taken(destination, version)
    advance = watcher.advance
    with ExitStack() as stack:
        store = stack.enter_context(for_writing_if_allowed(store, watcher))
        studies = {name: StudyIndex.of(store, name) for name in finished_studies(store, watcher)}
        parents = stored_parents(store, studies)
        settings = with_own_doi(publication.settings, destination, parents, watcher.note)
        shown = report(store)
        manifests = _public_tables(store, studies)
        declared = table_declarations(store, (manifest.name for manifest in manifests))
        # A read-only store keeps the columns of the release that made it.
        for name in EARLIER.keys() & {manifest.name for manifest in manifests}:
            declared = declared | {
                name: declaration_of(declared[name], next(read_batches(store, name)).schema)
            }
        tables = [ReleasedTable(declared[m.name], m.study, m.rows, m.content) for m in manifests]
        small = [t for t, m in zip(tables, manifests, strict=True) if _is_small(m)]
        paths = [*(t.path for t in tables), *(t.csv_path for t in small), *shown]
        paths += [*map(bundle_path, studies), *_DOCUMENTS, RECORD]
        draft = stack.enter_context(drafting(destination, version, paths, watcher.note))
        unpacked = _write_tables(draft, store, tables, advance)
        for table in small:
            with (
                draft.writing(table.csv_path) as target,
                target.open("w", encoding="utf-8", newline="") as file,
            ):
                write_csv(read_batches(store, table.name), file)
        for name, index in studies.items():
            with draft.writing(bundle_path(name)) as target:
                write_bundle(store, index, target, partial(advance, f"packing: {name}"))
        dataset = Dataset(settings, version, studies, tables, draft.files, parents)
        _copy_report(draft, store, shown, dataset, advance)
        # The metadata is written last, so that an interrupted publish never looks like a release.
        for path, describe in _DOCUMENTS.items():
            draft.write(path, describe(dataset).encode())
        record = ReleaseRecord(
            version,
            list(studies),
            tables,
            dict(draft.files),
            dict(draft.blocks),
            unpacked,
            settings.as_credit(),
            [vars(parent.as_ancestor()) for parent in parents],
        )
        draft.write(RECORD, encode_record(vars(record)))
    return dataset


def _public_tables(store: Location, studies: Mapping[str, StudyIndex]) -> list[TableManifest]:
    """The studies' tables, and those derived from them, such as the claims."""
    computed = {name for index in studies.values() for name in index.commit.tables}
    known = computed | (declared_tables().keys() & table_names(store))
    manifests = (table_manifest(store, name) for name in sorted(known))
    return [m for m in manifests if m.name in computed or m.study is None]


def _is_small(table: TableManifest) -> bool:
    return table.rows <= MAX_CSV_ROWS and table.stored_bytes <= MAX_CSV_STORED_BYTES


def _write_tables(
    draft: Draft, store: Location, tables: list[ReleasedTable], advance: Advance
) -> dict[str, int]:
    """Returns what each file unpacks to at most."""
    unpacked = {}
    count = Counting(advance, "compacting rows", sum(table.rows for table in tables))
    for table in tables:
        start = count.done
        with draft.writing(table.path) as target:
            pieces = count(read_batches(store, table.name))
            unpacked[table.path] = compact(table.declaration, pieces, target)
        if count.done - start != table.rows:
            raise StoreError(f"the table {table.name} changed while it was being published")
    return unpacked


def _copy_report(
    draft: Draft, store: Location, files: Mapping[str, Checksum], dataset: Dataset, advance: Advance
) -> None:
    """The pages are made again, to say whose release this is."""
    pages = release_pages(store, dataset) if "site/index.html" in files else {}
    for done, path in enumerate(sorted(files), 1):
        stored = store.checked(path, files[path]).read()
        draft.write(path, pages.get(path, stored))
        advance("copying figures and site", done, len(files))
