"""Which shards a study needs, and which of them the store has. Only manifests are read."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property

from cgtatlas.base.digest import digest_of
from cgtatlas.flows.planning.config import as_stored
from cgtatlas.flows.planning.step_codes import step_code
from cgtatlas.flows.study import NotComputedYetError, Params, Shard, Stage, Study
from cgtatlas.store.dataset import is_current
from cgtatlas.store.folder import Folder
from cgtatlas.store.location import Location, MissingFileError
from cgtatlas.store.manifest import (
    KEY_DIGITS,
    DamagedFileError,
    ShardManifest,
    StoredFile,
    shard_path,
)
from cgtatlas.store.records import StudyRecord, begun_path, finished_params, finished_record

_REMOTE_READERS = 16


class InputDigests:
    """Many shards share one long list of inputs, which is hashed once."""

    def __init__(self) -> None:
        # Holding each list keeps its id from being used again.
        self._known: dict[int, tuple[Sequence[Shard], list[str], str]] = {}

    def _look_up(self, inputs: Sequence[Shard]) -> tuple[Sequence[Shard], list[str], str]:
        if id(inputs) not in self._known:
            keys = [given.key for given in inputs]
            if not all(keys):
                raise ValueError("a shard reads one that no earlier stage has")
            self._known[id(inputs)] = inputs, keys, digest_of(keys)[:KEY_DIGITS]
        return self._known[id(inputs)]

    def keys(self, inputs: Sequence[Shard]) -> list[str]:
        return self._look_up(inputs)[1]

    def of(self, shard: Shard) -> dict[str, str]:
        return {role: self._look_up(inputs)[2] for role, inputs in shard.inputs.items()}


def walk(location: Location, study: Study, params: Params) -> Iterator[Stage]:
    """The study's stages, with each shard's key, and its manifest if the store has it whole."""
    sizes = location.list(f"shards/{study.name}")

    def stored(key: str) -> ShardManifest | None:
        if shard_path(study.name, key) not in sizes:
            return None
        try:
            manifest = ShardManifest.read(location, study.name, key)
        except (MissingFileError, DamagedFileError):
            return None
        return manifest if all(sizes.get(f.path) == f.bytes for f in manifest.files) else None

    with ThreadPoolExecutor(_REMOTE_READERS) as readers:
        for stage in study.plan(params):
            digests = InputDigests()
            for shard in stage.shards:
                covered = [step_code(shard.step), shard.params, digests.of(shard)]
                shard.key = digest_of(covered)[:KEY_DIGITS]
            keys = [shard.key for shard in stage.shards]
            found = map(stored, keys) if isinstance(location, Folder) else readers.map(stored, keys)
            for shard, manifest in zip(stage.shards, found, strict=True):
                shard.manifest = manifest
            yield Stage(stage.name, tuple(stage.shards))


@dataclass
class Plan:
    location: Location
    study: Study
    params: Params
    stages: list[Stage]
    is_partial: bool = False
    """Whether more stages follow that depend on results not yet computed."""

    @property
    def shards(self) -> list[Shard]:
        return [shard for stage in self.stages for shard in stage.shards]

    @property
    def missing(self) -> list[Shard]:
        return [shard for shard in self.shards if shard.manifest is None]

    @property
    def stored(self) -> list[Shard]:
        return [shard for shard in self.shards if shard.manifest is not None]

    def sources(self, table: str) -> dict[str, StoredFile]:
        """The files that make up a table, by their shards' keys."""
        manifests = (shard.manifest for shard in self.shards if shard.published and shard.manifest)
        files = ((m.key, m.tables[table]) for m in manifests if table in m.tables)
        return {key: file for key, file in files if file.rows}

    def record(self) -> StudyRecord:
        return StudyRecord(
            self.study.name,
            self.params,
            [[shard.key for shard in stage.shards] for stage in self.stages],
            [label(stage, shard) for stage in self.stages for shard in stage.shards],
            {table.name: list(self.sources(table.name)) for table in self.study.tables},
        )

    @cached_property
    def is_done(self) -> bool:
        """Whether a run would change nothing."""
        return (
            not self.missing
            and finished_record(self.location, self.study.name) == self.record()
            and not self.location.exists(begun_path(self.study.name))
            and all(
                is_current(self.location, table.name, list(self.sources(table.name).values()))
                for table in self.study.tables
            )
        )


def label(stage: Stage, shard: Shard) -> str:
    return f"{stage.name}: {shard.name}"


def make_plan(location: Location, study: Study, params: Params) -> Plan:
    """As much of the plan as can be known without computing."""
    plan = Plan(location, study, params, [])
    try:
        for stage in walk(location, study, params):
            plan.stages.append(stage)
    except NotComputedYetError:
        plan.is_partial = True
    return plan


def with_defaults(study: Study, stored: Params) -> Params:
    """Stored parameters, as a release that has gained or lost options takes them."""
    return as_stored({o.name: stored.get(o.name, o.default) for o in study.options})


def widened(location: Location, study: Study, asked: Params) -> Params:
    """The parameters that cover both what is asked and what the store's tables hold."""
    stored = finished_params(location, study.name)
    if stored is None:
        return asked
    stored = with_defaults(study, stored)
    if study.widen:
        return as_stored(study.widen(stored, asked))
    wider = {o.name: o.widen(stored[o.name], asked[o.name]) for o in study.options if o.widen}
    return as_stored({**asked, **wider})
