"""The dataset card: a README with the data dictionary."""

import re
from collections.abc import Iterator

from cgtatlas.figures.words import counted, show
from cgtatlas.flows.planning.publish_settings import Settings
from cgtatlas.flows.release.changes import changes_since
from cgtatlas.flows.release.citation import yaml_text
from cgtatlas.flows.release.dataset import Dataset, stated
from cgtatlas.flows.release.markdown import markdown_table, markdown_text, prose_cell
from cgtatlas.flows.release.notice import NOTICE, SCOPE, taken
from cgtatlas.flows.release.parents import Parent, brief_options
from cgtatlas.schemas.table import Column
from cgtatlas.store.release_record import ReleasedTable

_HUB_NAMES = {
    "ODbL-1.0": "odbl",
    "ODC-By-1.0": "odc-by",
    "PDDL-1.0": "pddl",
    "GPL-3.0-only": "gpl-3.0",
    "GPL-3.0-or-later": "gpl-3.0",
}
"""Where Hugging Face's name for a licence is not its SPDX identifier in lower case."""
_FILES = (
    ("`tables/NAME/`", "Each table, as one Parquet file."),
    ("`csv/`", "The small tables again. Lists are JSON, and bytes are hexadecimal."),
    ("`site/index.html`", "The figures and claims with their explanations. It needs no server."),
    ("`figures/`", "Each figure, with the numbers that it shows."),
    ("`provenance.json`", "All parameters, hashes of the code, and versions of the libraries."),
    ("`datapackage.json`, `croissant.json`", "The tables, described for programs."),
    ("`CITATION.cff`, `.zenodo.json`", "For citing and depositing."),
    (f"`{NOTICE}`", "The creators and licence of this release, and of any that it builds on."),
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


def _hub_licence(settings: Settings) -> dict[str, str | None]:
    if settings.spdx:
        return {"license": _HUB_NAMES.get(settings.spdx, settings.spdx.lower())}
    if not settings.license:
        return {}
    # The Hub takes only these characters in the name.
    name = "-".join(re.findall(r"[a-z0-9.]+", settings.license.lower())) or "custom"
    return {"license": "other", "license_name": name, "license_link": settings.license_url}


def _front_matter(dataset: Dataset) -> str:
    """As Hugging Face reads it."""
    settings = dataset.settings
    fields = {
        "pretty_name": settings.title,
        **_hub_licence(settings),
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
    scope = " for what it adds to [the releases below](#built-on)" if dataset.parents else ""
    yield f"- Licence: {_licence(settings)}{scope}"
    yield f"- Cite as: {markdown_text(dataset.citation)}"


def _licence(settings: Settings) -> str:
    if settings.license:
        return f"{markdown_text(settings.license)}, <{settings.license_address}>"
    return "none is stated"


def _lineage(dataset: Dataset) -> Iterator[str]:
    if not dataset.parents:
        return
    yield from ("## Built on", SCOPE)
    for parent in dataset.parents:
        lines = [
            markdown_text(parent.citation),
            f"Licence: {_licence(parent.settings) if parent.credit else 'not known'}",
            markdown_text(taken(parent)),
        ]
        yield "- " + "\n  - ".join(lines)
    for parent in (parent for parent in dataset.parents if parent.is_direct):
        title = markdown_text(f"{parent.settings.title}, version {parent.version}")
        yield f"### Changes since {title}"
        yield from _changes(dataset, parent)


def _changes(dataset: Dataset, parent: Parent) -> Iterator[str]:
    def shown(value: object) -> str:
        return "none" if value is None else markdown_text(show(value))

    changes = changes_since(parent, dataset)
    if changes.new_studies:
        yield f"Studies that are not from it: {', '.join(f'`{s}`' for s in changes.new_studies)}."
    for header, changed in (
        (("Option", "Then", "Now"), changes.options),
        (("Table", "Rows then", "Rows now"), changes.tables),
    ):
        if changed:
            rows = [(f"`{name}`", *map(shown, both.values())) for name, both in changed.items()]
            yield markdown_table(header, rows)
    yield (
        f"{counted(len(changes.same_tables), 'table')} of it came through unchanged."
        " `cgtatlas diff OLD NEW` compares two releases row by row."
    )


def _studies(dataset: Dataset) -> str:
    rows = [
        (
            f"`{name}`",
            prose_cell(dataset.summary(name)),
            "; ".join(
                f"`{option}` = {markdown_text(text)}"
                for option, text in brief_options(index.commit.params).items()
            ),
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
        *_lineage(dataset),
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
