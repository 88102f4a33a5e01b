"""The text of each page. Every value is escaped, and every link is relative."""

import re
from collections.abc import Mapping, Set
from typing import Any

import jinja2
from markupsafe import Markup, escape

from cgtatlas.figures import ledger
from cgtatlas.figures.plugin_pages import subjects_of
from cgtatlas.figures.products import ProductFolder
from cgtatlas.figures.site.inputs import templates
from cgtatlas.figures.site.survey import read_survey
from cgtatlas.figures.words import counted, show
from cgtatlas.store.manifest import TableManifest
from cgtatlas.store.tables import table_declarations


def prose(text: str) -> Markup:
    """Text with `code` in backticks."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def size(count: float) -> str:
    for unit in ("bytes", "kB", "MB", "GB"):
        if count < 999.5:
            return f"{count:.3g} {unit}"
        count /= 1000
    return f"{count:,.1f} TB"


def _fails(claim: ledger.Row) -> bool:
    """A counterexample under a definition of our own says nothing against the essay."""
    statuses = claim["status"], claim["further_status"]
    return statuses[0] == "differs" or statuses == ("reproduced", "fails")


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
    downloads: Set[str],
    release: Any = None,
) -> dict[str, bytes]:
    """By path. `release.html` shows what it needs of a release."""
    subjects = subjects_of(figures)
    claims = ledger.claim_rows(figures)
    failing = list(filter(_fails, claims))
    environment = _environment()
    environment.globals |= {
        "subjects": subjects,
        "figures": figures.products,
        "claims": claims,
        "failing": failing,
        "manifests": manifests,
        "downloads": downloads,
        "release": release,
        "tally": ledger.tally,
        "is_broken": ledger.is_broken,
    }

    def page(name: str, template: str = "", **values: Any) -> dict[str, str]:
        text = environment.get_template(f"{template or name}.html").render(page=name, **values)
        return {f"{name}.html": text}

    pages = {name: text for name, text in templates().items() if not name.endswith(".html")}
    pages |= page("index", headlines=ledger.headlines(figures))
    for name, subject in subjects.items():
        pages |= page(name, "subject", subject=subject)
    pages |= page("claims")
    pages |= page("survey", survey=read_survey(figures.location, manifests))
    pages |= page("data", declared=table_declarations(figures.location, manifests))
    return {f"site/{name}": text.encode() for name, text in pages.items()}
