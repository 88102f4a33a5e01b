"""`CITATION.cff`."""

import json
from typing import Any

import yaml

from cgtatlas.flows.planning.publish_settings import Creator, Settings
from cgtatlas.flows.release.dataset import Dataset, stated
from cgtatlas.flows.release.notice import taken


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


def _work(settings: Settings, version: str) -> dict[str, Any]:
    return {
        "title": settings.title,
        "version": version,
        # The format requires an author, and accepts an empty entry.
        "authors": [_author(creator) for creator in settings.creators] or [{}],
        "license": settings.spdx,
        "license-url": settings.license_url,
        "doi": settings.doi,
        "url": settings.url,
        "date-released": settings.date,
    }


def citation_file(dataset: Dataset) -> str:
    references = [
        stated({"type": "data", **_work(parent.settings, parent.version), "notes": taken(parent)})
        for parent in dataset.parents
    ]
    also = ", and the releases that they build on" if references else ""
    document = {
        "cff-version": "1.2.0",
        "message": f"If you use these data, please cite them as below{also}.",
        "type": "dataset",
        **_work(dataset.settings, dataset.version),
        "abstract": dataset.description,
        "keywords": dataset.settings.keywords,
        # The format allows no two that are equal.
        "references": list({json.dumps(one): one for one in references}.values()),
    }
    return yaml_text(stated(document))
