"""`CITATION.cff`, and the metadata of a Zenodo deposit."""

import html
import json
from typing import Any

import yaml

from cgtatlas.flows.planning.publish_settings import Creator
from cgtatlas.flows.release.dataset import Dataset, json_text, stated


class _Quoting(yaml.SafeDumper):
    """PyYAML would leave 1e3 bare, which a reader of YAML 1.2 takes for a number."""

    def represent_mapping(self, tag: str, mapping: Any, flow_style: bool | None = None) -> Any:
        node = super().represent_mapping(tag, mapping, flow_style)
        for key, _ in node.value:
            key.style = None
        return node


def yaml_text(document: object) -> str:
    plain = json.loads(json.dumps(document))
    options: dict[str, Any] = {"sort_keys": False, "allow_unicode": True, "width": 10**9}
    return str(yaml.dump(plain, Dumper=_Quoting, default_style='"', **options))


def _author(creator: Creator) -> dict[str, Any]:
    """Only "Family, Given" is split. Any other name stays whole."""
    family, _, given = (part.strip() for part in creator.name.partition(","))
    if not (family and given):
        family, given = creator.name, ""
    if creator.is_organization or not (given or creator.affiliation):
        return stated({"name": creator.name, "orcid": creator.orcid_url})
    names = {"family-names": family, "given-names": given or None}
    return stated(names | {"affiliation": creator.affiliation, "orcid": creator.orcid_url})


def citation_file(dataset: Dataset) -> str:
    settings = dataset.settings
    document = {
        "cff-version": "1.2.0",
        "message": "If you use these data, please cite them as below.",
        "type": "dataset",
        "title": settings.title,
        "version": dataset.version,
        "abstract": dataset.description,
        # The format requires an author, and accepts an empty entry.
        "authors": [_author(creator) for creator in settings.creators] or [{}],
        "license": settings.spdx,
        "license-url": settings.license_url,
        "keywords": settings.keywords,
        "doi": settings.doi,
        "url": settings.url,
        "date-released": settings.date,
    }
    return yaml_text(stated(document))


def zenodo(dataset: Dataset) -> str:
    settings = dataset.settings
    paragraphs = dataset.description.split("\n\n")
    has_other_license = settings.license and not settings.spdx
    terms = f"Licence: {settings.license}, {settings.license_url}"
    document = {
        "upload_type": "dataset",
        "title": settings.title,
        "version": dataset.version,
        "description": "".join(f"<p>{html.escape(p, quote=False)}</p>" for p in paragraphs),
        "creators": [
            stated({"name": c.name, "affiliation": c.affiliation, "orcid": c.orcid})
            for c in settings.creators
        ],
        "access_right": settings.spdx and "open",
        "license": settings.spdx,
        "notes": html.escape(terms, quote=False) if has_other_license else None,
        "keywords": settings.keywords,
        "doi": settings.doi,
        "publication_date": settings.date,
    }
    return json_text(stated(document))
