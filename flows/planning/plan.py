"""Which shards a study needs, and which of them the store has. Only manifests are read."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from cgtatlas.flows.planning.step_codes import pinned_code, step_code
from cgtatlas.flows.plugins.mistakes import blaming
from cgtatlas.flows.selection import Selection
from cgtatlas.flows.study import Earlier, NotComputedYetError, Params, Shard, Stage, Step, Study
from cgtatlas.store.dataset import is_current
from cgtatlas.store.location import DamagedFileError, Location, MissingFileError
from cgtatlas.store.manifest import ShardManifest, StoredFile, TableManifest
from cgtatlas.store.records import Commit, Declared
from cgtatlas.store.shards import StoredShards, inputs_digest, shard_key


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
            self._known[id(inputs)] = inputs, keys, inputs_digest(keys)
        return self._known[id(inputs)]

    def keys(self, inputs: Sequence[Shard]) -> list[str]:
        return self._look_up(inputs)[1]

    def of(self, shard: Shard) -> dict[str, str]:
        return {
            role: inputs.digest if isinstance(inputs, Selection) else self._look_up(inputs)[2]
            for role, inputs in shard.inputs.items()
        }


@dataclass
class Plan:
    location: Location
    study: Study
    params: Params
    failed_before: Mapping[str, str] = field(default_factory=dict)
    """The failed items that are not to be tried again."""
    finished: Mapping[str, ShardManifest] | None = None
    """By key, the shards that count as stored, if they are not just the store's."""
    workers: Callable[[], int] = lambda: 1
    stages: list[Stage] = field(default_factory=list)
    is_partial: bool = False
    """Whether more stages follow that depend on results not yet computed."""
    awaits_inputs: bool = False
    """Whether a table that it reads is not there, or is about to change."""
    _codes: dict[Step, str] = field(default_factory=dict)

    def walk(self) -> Iterator[Stage]:
        """Add the stages one by one, with each shard's key, and its manifest if it is stored."""
        stored = StoredShards(self.location, self.study.name) if self.finished is None else None
        for stage in self._keyed_stages():
            new = [shard for shard in stage.shards if shard.manifest is None]
            manifests = stored.manifests(s.key for s in new) if stored else self.finished or {}
            for shard in new:
                shard.manifest = manifests.get(shard.key)
            self.stages.append(stage)
            yield stage

    def _keyed_stages(self) -> Iterator[Stage]:
        study = self.study
        given = {name: self._given(name) for name in study.plan_takes}
        with blaming(study, study.plan):
            for stage in study.plan(self.params, **given):
                if not isinstance(stage, Stage):
                    raise TypeError(f"a plan yields Stages, not a {type(stage).__name__}")
                shards, digests = tuple(stage.shards), InputDigests()
                for shard in (shard for shard in shards if shard.manifest is None):
                    shard.code = self._code_of(shard.step)
                    shard.key = shard_key(shard.code, shard.params, digests.of(shard))
                yield Stage(stage.name, shards, stage.failures)

    def _given(self, name: str) -> Earlier | Selection | Callable[[], int]:
        if name == "workers":
            return self.workers
        if name == "earlier":
            return Earlier(self.stored_shards, self.failed_before)
        # While two stores are being joined, neither has the table that the plan will read.
        if self.finished is None:
            with suppress(MissingFileError, DamagedFileError):
                return Selection.of(self.location, TableManifest.read(self.location, name))
        self.awaits_inputs = True
        raise NotComputedYetError(name)

    def _code_of(self, step: Step) -> str:
        if step not in self._codes:
            version = self.study.version
            self._codes[step] = step_code(step) if version is None else pinned_code(step, version)
        return self._codes[step]

    def stored_shards(self, steps: Sequence[Step]) -> list[Shard]:
        by_code, shards = {self._code_of(step): step for step in steps}, []
        finished = self.finished
        if finished is None:
            finished = StoredShards(self.location, self.study.name).manifests()
        for _, manifest in sorted(finished.items()):
            if step := by_code.get(manifest.code):
                shard = Shard(step, manifest.name, manifest.params)
                shard.code, shard.key, shard.manifest = manifest.code, manifest.key, manifest
                shards.append(shard)
        return shards

    @property
    def shards(self) -> list[Shard]:
        return [shard for stage in self.stages for shard in stage.shards]

    @property
    def keys(self) -> set[str]:
        """Of the shards that are to last."""
        return {shard.key for shard in self.shards if not shard.temporary}

    @property
    def missing(self) -> list[Shard]:
        return [shard for shard in self.shards if shard.manifest is None]

    @property
    def has_work(self) -> bool:
        return self.awaits_inputs or bool(self.missing)

    @property
    def stored(self) -> list[Shard]:
        return [shard for shard in self.shards if shard.manifest is not None]

    @property
    def failures(self) -> dict[str, str]:
        return {item: why for stage in self.stages for item, why in stage.failures.items()}

    def sources(self, table: str) -> dict[str, StoredFile]:
        """The files that make up a table, by their shards' keys."""
        manifests = (shard.manifest for shard in self.shards if shard.published and shard.manifest)
        files = ((m.key, m.tables[table]) for m in manifests if table in m.tables)
        return {key: file for key, file in files if file.rows}

    @property
    def declared(self) -> Declared | None:
        study = self.study
        return Declared(study.summary, tuple(study.tables)) if study.is_plugin else None

    def as_commit(self) -> Commit:
        lasting = [(stage, s) for stage in self.stages for s in stage.shards if not s.temporary]
        return Commit(
            self.params,
            {shard.key: label(stage, shard) for stage, shard in lasting if shard.manifest},
            {table.name: list(self.sources(table.name)) for table in self.study.tables},
            {shard.key: shard.manifest for _, shard in lasting if shard.manifest},
            self.failures,
            self.declared,
        )

    def is_committed(self, commit: Commit | None) -> bool:
        """Whether the tables are this plan's already."""
        if commit is None or self.has_work:
            return False
        own = self.as_commit()
        # A table that a later release has added is no work while it would be empty.
        tables = {name: keys for name, keys in own.tables.items() if keys or name in commit.tables}
        return (
            (own.params, tables, own.failures) == (commit.params, commit.tables, commit.failures)
            and own.declared == commit.declared
            and own.labels.keys() <= commit.labels.keys()
            and all(is_current(self.location, name, own.parts(name)) for name in tables)
        )

    def outdates(self, commit: Commit) -> bool:
        """Whether some step has other code than when the tables were made."""
        codes = {manifest.code for manifest in commit.manifests.values()}
        if self.awaits_inputs:
            declared = set(map(self._code_of, self.study.steps))
            return bool(codes and declared) and codes.isdisjoint(declared)
        added = self.added_steps(commit)
        new = (s for s in self.shards if s.key not in commit.labels and s.step not in added)
        # A commit need not have any shard of a step that serves only while a run lasts.
        used = {manifest.compute for manifest in commit.manifests.values()}
        return any(s.code not in codes for s in new if not s.temporary or s.step.compute in used)

    def added_steps(self, commit: Commit) -> set[Step]:
        """Those that write only tables which the study has gained since the commit."""
        if not commit.tables.keys() <= {table.name for table in self.study.tables}:
            return set()
        return {
            step
            for step in {shard.step for shard in self.shards}
            if step.writes and not any(table.name in commit.tables for table in step.writes)
        }

    def lacks_shards_of(self, commit: Commit) -> bool:
        """Whether any is missing, apart from those of the added steps."""
        return bool({shard.step for shard in self.missing} - self.added_steps(commit))


def label(stage: Stage, shard: Shard) -> str:
    return f"{stage.name}: {shard.name}"


def make_plan(
    location: Location,
    study: Study,
    params: Params,
    failed_before: Mapping[str, str] | None = None,
    finished: Mapping[str, ShardManifest] | None = None,
) -> Plan:
    """As much of the plan as can be known without computing."""
    plan = Plan(location, study, params, failed_before or {}, finished)
    try:
        for _ in plan.walk():
            pass
    except NotComputedYetError:
        plan.is_partial = True
    return plan


def committed_plan(location: Location, study: Study, commit: Commit) -> Plan:
    """What today's code would do for the parameters of the tables."""
    return make_plan(location, study, commit.params, commit.failures)


def is_outdated(location: Location, study: Study, commit: Commit | None) -> bool:
    """Whether there are tables, and other code made them."""
    return commit is not None and committed_plan(location, study, commit).outdates(commit)
