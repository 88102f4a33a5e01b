"""The dataset card: a README with the data dictionary."""

import json
from collections.abc import Iterator
from typing import Any

from cgtatlas.flows.planning.registry import load_study
from cgtatlas.flows.release.citation import yaml_text
from cgtatlas.flows.release.dataset import Dataset, stated
from cgtatlas.flows.release.markdown import markdown_table, markdown_text, prose_cell
from cgtatlas.flows.release.record import ReleasedTable
from cgtatlas.schemas.table import Column

_LONGEST_PARAMETER = 60
_FILES = (
    ("`tables/NAME/`", "Each table, as one Parquet file."),
    ("`csv/`", "The small tables again. Lists are JSON, and bytes are hexadecimal."),
    ("`site/index.html`", "The figures and claims with their explanations. It needs no server."),
    ("`figures/`", "Each figure, with the numbers that it shows."),
    ("`provenance.json`", "All parameters, hashes of the code, and versions of the libraries."),
    ("`datapackage.json`, `croissant.json`", "The tables, described for programs."),
    ("`CITATION.cff`, `.zenodo.json`", "For citing and depositing."),
    ("`seed/`", "What cgtatlas needs, beside the tables, to compute further."),
    ("`SHA256SUMS`, `cgtatlas-release.json`", "The checksum of every file."),
)
_USE = """\
```python
import duckdb
import pandas as pd

pd.read_parquet("tables/{name}")
duckdb.sql("SELECT count(*) FROM 'tables/{name}/*.parquet'")
```

Check the files with `sha256sum --check SHA256SUMS`. To go further without computing any of this
again, run `cgtatlas seed RELEASE --store STORE`, and then `cgtatlas run --store STORE` with larger
limits."""


def _front_matter(dataset: Dataset) -> str:
    """As Hugging Face reads it."""
    settings = dataset.settings
    fields = {
        "pretty_name": settings.title,
        "license": settings.license and (settings.spdx or "other").lower(),
        "license_link": settings.license_url,
        "tags": settings.keywords,
        "configs": [{"config_name": t.name, "data_files": t.path} for t in dataset.tables],
    }
    # Many viewers show this block as part of the page. Every value is in double quotes.
    escapes = str.maketrans({sign: f"\\x{ord(sign):02x}" for sign in "<>[]"})
    return f"---\n{yaml_text(stated(fields)).translate(escapes)}---"


def _credits(dataset: Dataset) -> Iterator[str]:
    settings = dataset.settings
    yield f"- Version: {markdown_text(dataset.version)}"
    for creator in settings.creators:
        known = filter(None, [creator.name, creator.affiliation, creator.orcid_url])
        yield f"- Creator: {markdown_text('; '.join(known))}"
    if settings.license:
        yield f"- Licence: {markdown_text(settings.license)}, <{settings.license_address}>"
    else:
        yield "- Licence: none is stated"
    yield f"- Cite as: {markdown_text(dataset.citation)}"


def _parameter(name: str, value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    if len(text) > _LONGEST_PARAMETER:
        text = f"{len(value):,} entries" if isinstance(value, list) else "see provenance.json"
    return f"`{name}` = {markdown_text(text)}"


def _studies(dataset: Dataset) -> str:
    rows = [
        (
            f"`{name}`",
            prose_cell(load_study(name).summary),
            "; ".join(_parameter(*item) for item in index.commit.params.items()),
        )
        for name, index in dataset.studies.items()
    ]
    return markdown_table(("Study", "Subject", "Parameters"), rows)


def _overview(dataset: Dataset) -> str:
    rows = [
        (
            f"[{table.name}](#{table.name})",
            f"{table.rows:,}",
            f"[{dataset.files[table.path].bytes:,} bytes]({table.path})",
            f"[CSV]({table.csv_path})" if table.csv_path in dataset.files else "",
        )
        for table in dataset.tables
    ]
    return markdown_table(("Table", "Rows", "Parquet", "CSV"), rows)


def _column_row(column: Column) -> tuple[str, str, str]:
    choices = ", ".join(f"`{choice}`" for choice in column.choices)
    return (
        f"`{column.name}`",
        f"`{column.type}`{' or null' * column.nullable}",
        prose_cell(column.description + (choices and f" One of {choices}.")),
    )


def _dictionary_entry(table: ReleasedTable) -> str:
    declaration = table.declaration
    key = ", ".join(f"`{name}`" for name in declaration.key)
    columns = markdown_table(("Column", "Type", "Meaning"), map(_column_row, declaration.columns))
    about = prose_cell(declaration.description).replace(r"\|", "|") + (key and f" Key: {key}.")
    return f"### {table.name}\n\n{about}\n\n{columns}"


def card(dataset: Dataset) -> str:
    example = min(dataset.tables, key=lambda table: (table.study is None, not table.rows))
    blocks = [
        _front_matter(dataset),
        f"# {markdown_text(dataset.settings.title)}",
        markdown_text(dataset.description),
        "\n".join(_credits(dataset)),
        "## Use",
        _USE.format(name=example.name),
        "## Files",
        markdown_table(("Path", "Content"), _FILES),
        "## Studies",
        _studies(dataset),
        "## Tables",
        _overview(dataset),
        "## Data dictionary",
        *map(_dictionary_entry, dataset.tables),
    ]
    return "\n\n".join(blocks) + "\n"
