"""What all the descriptions of a release are made from."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cgtatlas.flows.planning.publish_settings import Settings
from cgtatlas.flows.planning.registry import load_study
from cgtatlas.flows.release.bundle import StudyIndex
from cgtatlas.flows.release.parents import Parent
from cgtatlas.store.checksum import Checksum
from cgtatlas.store.release_record import ReleasedTable


@dataclass(frozen=True)
class Dataset:
    settings: Settings
    version: str
    studies: Mapping[str, StudyIndex]
    tables: Sequence[ReleasedTable]
    files: Mapping[str, Checksum]
    parents: Sequence[Parent] = ()

    def summary(self, study: str) -> str:
        return (self.studies[study].commit.declared or load_study(study)).summary

    @property
    def description(self) -> str:
        summaries = " ".join(map(self.summary, self.studies))
        return self.settings.description or f"Tables computed by cgtatlas. {summaries}"

    @property
    def citation(self) -> str:
        return self.settings.citation(self.version)


def stated(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The fields that are not empty."""
    return {name: value for name, value in fields.items() if value not in (None, [], (), {})}


def json_text(document: object) -> str:
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"
