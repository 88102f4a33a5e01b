"""The text of each page. Every value is escaped, and every link is relative."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import jinja2
from markupsafe import Markup, escape

from cgtatlas.figures.claims import ledger
from cgtatlas.figures.plugin_pages import subjects_of
from cgtatlas.figures.products import ProductFolder
from cgtatlas.figures.site.inputs import templates
from cgtatlas.figures.site.survey import read_survey
from cgtatlas.figures.spellings import SPELLINGS
from cgtatlas.figures.words import counted, show
from cgtatlas.schemas.claims import CLAIMS
from cgtatlas.store.manifest import TableManifest
from cgtatlas.store.spreadsheet import csv_lines
from cgtatlas.store.tables import table_declarations

_ESSAYS = {
    "sylver": "Sylver Coinage — where it appears",
    "bouton": "A set with a short description",
    "wythoff": "A golden ratio thirty years early",
    "welter": "Welter’s game — where it appears",
    "richman": "Nobody has to move",
}


def prose(text: str) -> Markup:
    """Text with `code` in backticks."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def size(count: float) -> str:
    for unit in ("bytes", "kB", "MB", "GB"):
        if count < 999.5:
            return f"{count:.3g} {unit}"
        count /= 1000
    return f"{count:,.1f} TB"


def _claims_by(claims: Sequence[ledger.Row], column: str) -> Counter[str]:
    """How many claims name each figure, or each table."""
    cells = (claim[column] or () for claim in claims)
    return Counter(name for cell in cells for name in ([cell] if isinstance(cell, str) else cell))


def _drawn_from(figures: ProductFolder, table: str) -> list[str]:
    products = sorted(figures.products.items())
    return [name for name, product in products if product.files and table in product.reads]


def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.DictLoader(templates()),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"prose": prose, "size": size, "show": show, "counted": counted}
    return environment


def render_pages(
    figures: ProductFolder,
    manifests: Mapping[str, TableManifest],
    downloads: Mapping[str, str],
    release: Any = None,
) -> dict[str, bytes]:
    """By path. `downloads` names tables' files. `release.html` shows what a release must have."""
    subjects = subjects_of(figures)
    claims = ledger.claim_rows(figures)
    environment = _environment()
    environment.globals |= {
        "subjects": subjects,
        "figures": figures.products,
        "claims": claims,
        "failing": list(filter(ledger.fails, claims)),
        "essays": {s.essay: _ESSAYS.get(s.essay, s.title) for s in subjects.values()},
        "subject_titles": {name: subject.title for name, subject in subjects.items()},
        "figure_pages": {
            figure.name: {"page": name, "title": figure.title}
            for name, subject in subjects.items()
            for figure in subject.figures
        },
        "claims_of_figure": _claims_by(claims, "figure"),
        "claims_of_table": _claims_by(claims, "tables"),
        "manifests": manifests,
        "downloads": downloads,
        "release": release,
        "tally": ledger.tally,
        "fails": ledger.fails,
        "is_broken": ledger.is_broken,
    }

    def page(name: str, template: str = "", **values: Any) -> dict[str, str]:
        text = environment.get_template(f"{template or name}.html").render(page=name, **values)
        return {f"{name}.html": text}

    spellings = [(old, new.replace(r"\g<1>", "$01")) for old, new in SPELLINGS]
    pages = {"site.js": environment.get_template("site.js").render(spellings=spellings)}
    pages["site.css"] = templates()["site.css"]
    pages |= page("index", headlines=ledger.headlines(figures))
    for name, subject in subjects.items():
        pages |= page(name, "subject", subject=subject)
    pages |= page("claims", lines=csv_lines([column.name for column in CLAIMS.columns], claims))
    pages |= page("survey", survey=read_survey(figures.location, manifests))
    declared = table_declarations(figures.location, manifests)
    pages |= page("data", declared=declared, figures_of_table=partial(_drawn_from, figures))
    return {f"site/{name}": text.encode() for name, text in pages.items()}
