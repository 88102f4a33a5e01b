"""The Frictionless Data Package."""

from typing import Any

from cgtatlas.flows.release.dataset import Dataset, json_text, stated
from cgtatlas.flows.release.markdown import markdown_text
from cgtatlas.schemas.table import Column
from cgtatlas.store.release_record import ReleasedTable

_TYPES = {"int": "integer", "uint": "integer", "float": "number", "bool": "boolean"}
_CSV_TYPES = _TYPES | {"string": "string", "list": "array", "binary": "string"}
# Frictionless takes only JSON for an array, and has no type for raw bytes.
_PARQUET_TYPES = _TYPES | {"string": "string", "list": "any", "binary": "any"}


def _field(column: Column, types: dict[str, str]) -> dict[str, Any]:
    kind = next(kind for start, kind in types.items() if column.type.startswith(start))
    constraints = stated({"required": None if column.nullable else True, "enum": column.choices})
    field = {"name": column.name, "type": kind, "description": column.description}
    field = stated(field | {"arrowType": column.type, "constraints": constraints})
    # Where no value is ever missing, an empty text is a value.
    return field | {"missingValues": []} if kind == "string" and not column.nullable else field


def _resource(dataset: Dataset, table: ReleasedTable, path: str) -> dict[str, Any]:
    is_csv = path == table.csv_path
    declaration, file = table.declaration, dataset.files[path]
    fields = [_field(c, _CSV_TYPES if is_csv else _PARQUET_TYPES) for c in declaration.columns]
    has_list_key = any(c.name in declaration.key and "<" in c.type for c in declaration.columns)
    resource = {
        "name": f"{table.name}-csv" if is_csv else table.name,
        "profile": "tabular-data-resource",
        "description": declaration.description,
        "path": path,
        "format": "csv" if is_csv else "parquet",
        "mediatype": "text/csv" if is_csv else "application/vnd.apache.parquet",
        "encoding": "utf-8" if is_csv else None,
        "dialect": {"delimiter": ",", "skipInitialSpace": False} if is_csv else None,
        # Frictionless counts no bytes of a Parquet file, and would report a mismatch.
        "bytes": file.bytes if is_csv else None,
        "hash": f"sha256:{file.sha256}",
        "rows": table.rows,
        # Validators cannot compare lists.
        "schema": stated({"fields": fields, "primaryKey": () if has_list_key else declaration.key}),
    }
    return stated(resource)


def datapackage(dataset: Dataset) -> str:
    settings = dataset.settings
    licence = {"name": settings.spdx, "title": settings.license, "path": settings.license_address}
    contributors = [
        {"title": c.name, "role": "author", "organization": c.affiliation, "path": c.orcid_url}
        for c in settings.creators
    ]
    package = {
        "name": "cgtatlas",
        "id": settings.doi_url,
        "title": settings.title,
        "description": markdown_text(dataset.description),
        "version": dataset.version,
        "homepage": settings.url,
        "created": settings.date and f"{settings.date}T00:00:00Z",
        "keywords": settings.keywords,
        "licenses": [stated(licence)] if settings.license else None,
        "contributors": [stated(contributor) for contributor in contributors],
        "sources": [
            stated({"title": parent.citation, "path": parent.settings.address})
            for parent in dataset.parents
        ],
        "resources": [
            _resource(dataset, table, path)
            for table in dataset.tables
            for path in (table.path, table.csv_path)
            if path in dataset.files
        ],
    }
    return json_text(stated(package))
