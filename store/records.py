"""What a store knows of each study: its last finished run, and any run begun since."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from cgtatlas.flows.study import Params
from cgtatlas.schemas.catalog import declared_tables
from cgtatlas.store.location import Location, MissingFileError
from cgtatlas.store.manifest import DamagedFileError, TableManifest, read_record, write_record

_RECORD = re.compile(r"studies/(\w+)\.(finished|begun)\.json")


def finished_path(study: str) -> str:
    return f"studies/{study}.finished.json"


def begun_path(study: str) -> str:
    return f"studies/{study}.begun.json"


@dataclass(frozen=True)
class StudyRecord:
    study: str
    params: Params
    stages: Sequence[Sequence[str]]
    """The keys of each stage's shards, in the plan's order."""
    labels: Sequence[str]
    """The stage and name of each shard, in the same order."""
    tables: Mapping[str, Sequence[str]]
    """For each public table, the keys of the shards that its parts come from."""

    @property
    def keys(self) -> list[str]:
        return [key for stage in self.stages for key in stage]

    def write(self, location: Location) -> None:
        write_record(location, finished_path(self.study), vars(self))

    @classmethod
    def read(cls, location: Location, study: str) -> StudyRecord:
        return cls(**read_record(location, finished_path(study)))


def finished_record(location: Location, study: str) -> StudyRecord | None:
    """The record, if it is there and whole."""
    try:
        return StudyRecord.read(location, study)
    except (MissingFileError, DamagedFileError):
        return None


def finished_params(location: Location, study: str) -> Params | None:
    """How far the study has gone. Its tables also say so, in case its record is lost."""
    if record := finished_record(location, study):
        return record.params
    for path in location.list("tables"):
        name = path.split("/")[1]
        if path.endswith("/_manifest.json") and name in declared_tables():
            with suppress(MissingFileError, DamagedFileError):
                if (manifest := TableManifest.read(location, name)).study == study:
                    return manifest.params
    return None


def mark_begun(location: Location, study: str, params: Params) -> None:
    write_record(location, begun_path(study), {"study": study, "params": params})


def begun_params(location: Location, study: str) -> Params | None:
    """The parameters of a run that is under way, or that was interrupted."""
    try:
        params: Params = read_record(location, begun_path(study))["params"]
    except (MissingFileError, DamagedFileError):
        return None
    return params


def recorded_studies(location: Location) -> list[str]:
    """The studies that were ever begun or finished here."""
    return sorted({match[1] for match in map(_RECORD.fullmatch, location.list("studies")) if match})
