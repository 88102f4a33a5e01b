"""The metadata of a Zenodo deposit."""

import html
from collections.abc import Iterable
from typing import Any

from cgtatlas.flows.planning.publish_settings import Creator, Settings
from cgtatlas.flows.release.dataset import Dataset, json_text, stated
from cgtatlas.flows.release.notice import licence_text, parent_notices

MAX_RECORD_BYTES = 50 * 10**9


def _html(paragraphs: Iterable[str]) -> str:
    return "".join(f"<p>{html.escape(text, quote=False)}</p>" for text in paragraphs)


def _creator(creator: Creator) -> dict[str, Any]:
    # Zenodo would take what follows an organisation's comma for a given name.
    is_whole = creator.is_organization
    name = " ".join(creator.name.replace(",", " ").split()) if is_whole else creator.name
    return stated({"name": name, "affiliation": creator.affiliation, "orcid": creator.orcid})


def rights(settings: Settings) -> dict[str, Any]:
    """Zenodo takes no stated right for open, and an open dataset without a licence for CC0."""
    if settings.spdx:
        return {"access_right": "open", "license": settings.spdx}
    if settings.license:
        terms = _html([f"Licence: {licence_text(settings)}"])
        return {"access_right": "restricted", "access_conditions": terms}
    return {"access_right": "closed"}


def zenodo(dataset: Dataset) -> str:
    settings = dataset.settings
    notes = [] if settings.spdx else [f"Licence: {licence_text(settings)}"]
    addresses = (parent.settings.doi or parent.settings.url for parent in dataset.parents)
    document = {
        "upload_type": "dataset",
        "title": settings.title,
        "version": dataset.version,
        "description": _html(dataset.description.split("\n\n")),
        "creators": [_creator(creator) for creator in settings.creators],
        **rights(settings),
        "notes": _html([*notes, *parent_notices(dataset)]) or None,
        "keywords": settings.keywords,
        "doi": settings.doi,
        "publication_date": settings.date,
        "related_identifiers": [
            {"identifier": address, "relation": "isDerivedFrom", "resource_type": "dataset"}
            for address in dict.fromkeys(filter(None, addresses))
        ],
        "references": [parent.citation for parent in dataset.parents],
    }
    return json_text(stated(document))
