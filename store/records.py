"""Each study's record: what the store was asked for, and what its tables hold."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from cgtatlas.schemas.table import Table
from cgtatlas.store.dataset import as_parts
from cgtatlas.store.location import DamagedFileError, Location, MissingFileError
from cgtatlas.store.manifest import (
    ShardManifest,
    StoredFile,
    TableManifest,
    read_record,
    well_formed,
    write_record,
)

Params = Mapping[str, Any]

_RECORD = re.compile(r"studies/(\w+)\.json")
_AS_GOAL = "the goal"


def record_path(study: str) -> str:
    return f"studies/{study}.json"


@dataclass(frozen=True)
class Declared:
    """What a plugin said of its study, for those who have the store and not the plugin."""

    summary: str
    tables: tuple[Table, ...]


@dataclass(frozen=True)
class Commit:
    """What a study's tables were last made from."""

    params: Params
    labels: Mapping[str, str]
    """The stage and name of each shard, by its key."""
    tables: Mapping[str, Sequence[str]]
    """For each public table, the keys of the shards that its parts come from."""
    manifests: Mapping[str, ShardManifest]
    """Copies, by key, with which the tables' parts can be made into shards again."""
    failures: Mapping[str, str] = field(default_factory=dict)
    """Why each failed code or position failed."""
    declared: Declared | None = None

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> Commit:
        manifests = {key: ShardManifest.of(shard) for key, shard in fields["manifests"].items()}
        if declared := fields.get("declared"):
            declared = Declared(str(declared["summary"]), tuple(map(Table.of, declared["tables"])))
            if {table.name for table in declared.tables} != fields["tables"].keys():
                raise ValueError("it declares other tables than it has")
        return cls(**{**fields, "manifests": manifests, "declared": declared or None})

    @property
    def declarations(self) -> dict[str, Table]:
        """Of a plugin's tables, as they were when these were made."""
        return {table.name: table for table in self.declared.tables} if self.declared else {}

    def parts(self, table: str) -> list[StoredFile]:
        return [self.manifests[key].tables[table] for key in self.tables[table]]

    def copies(self) -> dict[StoredFile, StoredFile]:
        """For each shard's file that is in a table, the part that is a copy of it."""
        copies: dict[StoredFile, StoredFile] = {}
        for table, keys in self.tables.items():
            # A store that was converted while damaged lacks some manifests.
            if self.manifests.keys() >= set(keys):
                sources = self.parts(table)
                copies.update(zip(sources, as_parts(table, sources), strict=True))
        return copies


@dataclass(frozen=True)
class StudyRecord:
    study: str
    goal: Params | None = None
    """All that runs have asked for, less what was forgotten. It is written before any work."""
    reached: Params | None = None
    """The part of the goal that has been committed."""
    commit: Commit | None = None
    defaulted: Sequence[str] = ()
    """The options that have had their default, or were lowered. A bare run won't raise them."""
    spellings: Mapping[str, str] = field(default_factory=dict)
    """How the user typed each code or position, where that is not its name."""
    released: Sequence[str] = ()
    """The keys of shards that the user has let go, which `gc` may remove."""

    def releasing(self, keys: Iterable[str], *, but: Iterable[str] = ()) -> StudyRecord:
        return replace(self, released=sorted({*self.released, *keys}.difference(but)))

    def committing(self, commit: Commit, *, releases_last: bool = True) -> StudyRecord:
        last = self.commit.labels if self.commit and releases_last else ()
        return replace(self, reached=commit.params, commit=commit).releasing(
            last, but=commit.labels
        )

    def write(self, location: Location) -> None:
        # A list of positions can be long, so parameters that equal the goal are written once.
        def brief(params: Params | None) -> Any:
            return _AS_GOAL if params is not None and params == self.goal else params

        commit = self.commit and replace(self.commit, params=brief(self.commit.params))
        fields = vars(self) | {"reached": brief(self.reached), "commit": commit}
        write_record(location, record_path(self.study), fields)

    @classmethod
    def read(cls, location: Location, study: str) -> StudyRecord:
        fields = read_record(location, record_path(study))
        with well_formed(location, record_path(study)):
            for holder, name in ((fields, "reached"), (fields["commit"] or {}, "params")):
                if holder.get(name) == _AS_GOAL:
                    holder[name] = fields["goal"]
            fields["commit"] = fields["commit"] and Commit.of(fields["commit"])
            return cls(**{**fields, "study": study})


def current_record(location: Location, study: str, tables: Iterable[str]) -> StudyRecord:
    """The study's record. If that is lost, these tables of it still say how far it had gone."""
    with suppress(MissingFileError, DamagedFileError):
        return StudyRecord.read(location, study)
    for name in tables:
        with suppress(MissingFileError, DamagedFileError):
            if (table := TableManifest.read(location, name)).study == study:
                return StudyRecord(study, goal=table.params, reached=table.params)
    return StudyRecord(study)


def recorded_studies(location: Location) -> list[str]:
    return sorted(match[1] for match in map(_RECORD.fullmatch, location.list("studies")) if match)
