"""What all the descriptions of a release are made from."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cgtatlas.flows.planning.publish_settings import Settings
from cgtatlas.flows.planning.registry import load_study
from cgtatlas.flows.release.bundle import StudyIndex
from cgtatlas.flows.release.record import ReleasedTable
from cgtatlas.store.checksum import Checksum


@dataclass(frozen=True)
class Dataset:
    settings: Settings
    version: str
    studies: Mapping[str, StudyIndex]
    tables: Sequence[ReleasedTable]
    files: Mapping[str, Checksum]

    @property
    def description(self) -> str:
        summaries = " ".join(load_study(name).summary for name in self.studies)
        return self.settings.description or f"Tables computed by cgtatlas. {summaries}"

    @property
    def citation(self) -> str:
        settings = self.settings
        creators = "; ".join(creator.name for creator in settings.creators)
        year = settings.date and f"({settings.date[:4]})"
        parts = [
            " ".join(filter(None, [creators, year])),
            settings.title,
            f"Version {self.version} [Data set]",
        ]
        sentences = [part if part[-1] in ".?!" else f"{part}." for part in parts if part]
        return " ".join(filter(None, [*sentences, settings.doi_url or settings.url]))


def stated(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The fields that are not empty."""
    return {name: value for name, value in fields.items() if value not in (None, [], (), {})}


def json_text(document: object) -> str:
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"
