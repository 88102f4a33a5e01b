"""Croissant 1.0 metadata."""

from typing import Any

from cgtatlas.flows.planning.publish_settings import Creator, Settings
from cgtatlas.flows.release.dataset import Dataset, json_text, stated
from cgtatlas.flows.release.parents import Parent
from cgtatlas.schemas.table import Column
from cgtatlas.store.release_record import ReleasedTable

_TERMS = (
    *("citeAs", "column", "equivalentProperty", "extract", "field", "fileObject", "fileProperty"),
    *("fileSet", "format", "includes", "isLiveDataset", "jsonPath", "key", "md5", "parentField"),
    *("path", "recordSet", "references", "regex", "repeated", "replace", "samplingRate"),
    *("separator", "source", "subField", "transform"),
)
_CONTEXT = {
    "@language": "en",
    "@vocab": "https://schema.org/",
    "sc": "https://schema.org/",
    "cr": "http://mlcommons.org/croissant/",
    "rai": "http://mlcommons.org/croissant/RAI/",
    "dct": "http://purl.org/dc/terms/",
    "conformsTo": "dct:conformsTo",
    "data": {"@id": "cr:data", "@type": "@json"},
    "dataType": {"@id": "cr:dataType", "@type": "@vocab"},
    "examples": {"@id": "cr:examples", "@type": "@json"},
    **{term: f"cr:{term}" for term in _TERMS},
}
_TYPES = {"int": "sc:Integer", "float": "sc:Float", "bool": "sc:Boolean"}


def _field(table: ReleasedTable, column: Column) -> dict[str, Any]:
    field = {
        "@type": "cr:Field",
        "@id": f"{table.name}/{column.name}",
        "name": column.name,
        "description": column.description,
        "dataType": next((kind for word, kind in _TYPES.items() if word in column.type), "sc:Text"),
        "repeated": column.type.startswith("list<") or None,
        "source": {"fileObject": {"@id": table.path}, "extract": {"column": column.name}},
    }
    return stated(field)


def _record_set(table: ReleasedTable) -> dict[str, Any]:
    record_set = {
        "@type": "cr:RecordSet",
        "@id": table.name,
        "name": table.name,
        "description": table.declaration.description,
        "key": [{"@id": f"{table.name}/{name}"} for name in table.declaration.key],
        "field": [_field(table, column) for column in table.declaration.columns],
    }
    return stated(record_set)


def _file(dataset: Dataset, table: ReleasedTable) -> dict[str, Any]:
    return {
        "@type": "cr:FileObject",
        "@id": table.path,
        "name": f"{table.name}.parquet",
        "contentUrl": table.path,
        "contentSize": f"{dataset.files[table.path].bytes} B",
        "encodingFormat": "application/x-parquet",
        "sha256": dataset.files[table.path].sha256,
    }


def _creator(creator: Creator) -> dict[str, Any]:
    kind = "sc:Organization" if creator.is_organization else "sc:Person"
    return stated({"@type": kind, "name": creator.name, "url": creator.orcid_url})


def _work(settings: Settings, version: str) -> dict[str, Any]:
    return {
        "name": settings.title,
        "version": version,
        "url": settings.url or settings.doi_url,
        "identifier": settings.doi_url,
        "datePublished": settings.date,
        "license": settings.license_address,
        "creator": [_creator(creator) for creator in settings.creators],
    }


def _parent(parent: Parent) -> dict[str, Any]:
    """Not an `sc:Dataset`: readers expect one of those in a file."""
    return stated({"@type": "sc:CreativeWork", **_work(parent.settings, parent.version)})


def croissant(dataset: Dataset) -> str:
    settings = dataset.settings
    document = {
        "@context": _CONTEXT,
        "@type": "sc:Dataset",
        "conformsTo": "http://mlcommons.org/croissant/1.0",
        **_work(settings, dataset.version),
        "description": dataset.description,
        "keywords": settings.keywords,
        "citeAs": dataset.citation,
        "isBasedOn": [_parent(parent) for parent in dataset.parents],
        "distribution": [_file(dataset, table) for table in dataset.tables],
        "recordSet": [_record_set(table) for table in dataset.tables],
    }
    return json_text(stated(document))
