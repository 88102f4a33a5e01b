"""What the site is made from, which tells whether it is stale without building it."""

from functools import cache
from pathlib import Path

from cgtatlas.base.digest import digest_of
from cgtatlas.base.sources import fingerprint
from cgtatlas.figures.plugin_pages import subjects_of
from cgtatlas.figures.products import Contents, ProductFolder
from cgtatlas.store.tables import table_declarations

PAGES = "pages"
"""The product that is stored last, so if it is current, all the others are."""


@cache
def templates() -> dict[str, str]:
    files = sorted((Path(__file__).parent / "templates").iterdir())
    return {f.name: f.read_text("utf-8") for f in files if f.suffix in (".html", ".css", ".js")}


def site_code(figures: ProductFolder, contents: Contents) -> str:
    code = fingerprint("cgtatlas.figures.site.build")
    subjects = [subject.as_record() for subject in subjects_of(figures).values()]
    tables = table_declarations(figures.location, contents)
    declarations = [subjects, {name: tables.get(name) for name in contents}]
    return digest_of([code, templates(), declarations, figures.products, contents])


def why_site_is_stale(figures: ProductFolder, contents: Contents) -> str | None:
    site = ProductFolder(figures.location, "site")
    if PAGES in site.products and site.products[PAGES].code != site_code(figures, contents):
        return "its tables, figures or text changed"
    codes = {PAGES: "", **{name: product.code for name, product in site.products.items()}}
    return next(filter(None, (site.why_stale(n, code, {}) for n, code in codes.items())), None)
