"""All that can refuse a source, tried before anything is written."""

from __future__ import annotations

from collections.abc import Sequence

from cgtatlas.base.errors import AtlasError, InputError
from cgtatlas.base.units import size_text
from cgtatlas.flows.merge.contradictions import refuse_contradictions
from cgtatlas.flows.merge.holding import Holding
from cgtatlas.flows.merge.union import NoUnionError, Union, union_of
from cgtatlas.flows.opening import previewed
from cgtatlas.flows.planning.registry import load_study, study_names
from cgtatlas.flows.progress import Watcher
from cgtatlas.schemas.claims import CLAIMS
from cgtatlas.store.location import Location
from cgtatlas.store.manifest import StoredFile
from cgtatlas.store.records import current_record, recorded_studies

Work = Sequence[tuple[Union, list[StoredFile]]]
"""Each study's union, and the files that are still to be copied for it."""


def vetted(store: Location, holdings: Sequence[Holding], watcher: Watcher) -> Work:
    view, unions, obstacles = previewed(store), [], {}
    for holding in holdings:
        try:
            unions.append(union_of(view, holding))
        except NoUnionError as error:
            obstacles[holding.record.study] = str(error)
    if obstacles:
        causes = "; ".join(f"{name} {cause}" for name, cause in obstacles.items())
        skips = " ".join(f"--skip {name}" for name in obstacles)
        raise InputError(
            f"nothing was changed: {causes}. Add {skips} to keep yours, or `cgtatlas forget` yours"
            " to take the source's"
        )
    _refuse_foreign_tables(view, unions)
    for union in unions:
        refuse_contradictions(view, union, watcher.advance)
    work = [(union, _lacking(view, union, watcher)) for union in unions]
    size = sum(file.bytes for _, files in work for file in files)
    if size > (free := store.free_bytes()):
        raise AtlasError(
            f"the source adds {size_text(size)}, and the store's disk has {size_text(free)} free"
        )
    for union, files in work:
        if files:
            union.holding.check(files, watcher.advance)
    return work


def _refuse_foreign_tables(store: Location, unions: Sequence[Union]) -> None:
    """Tables that are taken as they are must not replace another study's."""
    if not any(union.adopts for union in unions):
        return
    owners = {CLAIMS.name: CLAIMS.name}
    for name in recorded_studies(store):
        commit = current_record(store, name, ()).commit
        owners |= dict.fromkeys(commit.tables if commit else (), name)
    owners |= {table.name: name for name in study_names() for table in load_study(name).tables}
    for union in (union for union in unions if union.adopts):
        study, commit = union.record.study, union.holding.record.commit
        for table in commit.tables if commit else ():
            if (
                not table.isidentifier()
                or table == CLAIMS.name
                or owners.setdefault(table, study) != study
            ):
                raise InputError(
                    f"the source's study {study} has the table {table!r}, which is not its own;"
                    f" add --skip {study} to take the other studies"
                )


def _lacking(store: Location, union: Union, watcher: Watcher) -> list[StoredFile]:
    """An interrupted seed may have copied some of the files already."""
    files = [file for shard in union.taken.values() for file in shard.files]
    sizes = store.list(f"shards/{union.record.study}") if files else {}
    found = [file for file in files if sizes.get(file.path) == file.bytes]
    whole = set()
    for done, file in enumerate(found, 1):
        if file.is_in(store):
            whole.add(file)
        watcher.advance(f"checking what was copied: {union.record.study}", done, len(found))
    return [file for file in files if file not in whole]
