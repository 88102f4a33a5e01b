"""A plugin's page, figures and claims outlast a command that runs without the plugin.

The store keeps the page as data. Nothing that it names is imported.
"""

from contextlib import suppress

from cgtatlas.base.digest import digest_of
from cgtatlas.figures.claims.rule import unjudged
from cgtatlas.figures.jobs import Job
from cgtatlas.figures.products import Product, ProductFolder
from cgtatlas.figures.subject import OTHER_PAGES, Subject, declared_subjects
from cgtatlas.store.manifest import MALFORMED, as_stored, table_path

_PAGE = "page of "
_NEED = "needs its plugin, since a table has changed or a file is lost"


def page_product(subject: str) -> str:
    return f"{_PAGE}{subject}"


def subjects_of(folder: ProductFolder) -> dict[str, Subject]:
    """Those that are declared, and those that the store has kept and still has a table of."""
    subjects = declared_subjects()
    figures = {figure.name for subject in subjects.values() for figure in subject.figures}
    kept = {}
    for product in (p for name, p in folder.products.items() if name.startswith(_PAGE)):
        with suppress(*MALFORMED):
            subject = Subject.kept(product.facts)
            is_new = subject.name not in (*subjects, *OTHER_PAGES)
            is_apart = figures.isdisjoint(figure.name for figure in subject.figures)
            tables = (table_path(name) for name in subject.tables if name.isidentifier())
            if is_new and is_apart and any(map(folder.location.exists, tables)):
                kept[subject.name] = subject
    # By name, so that the site is the same whichever plugins are loaded.
    added = {name: subjects.pop(name) for name in list(subjects) if subjects[name].is_plugin}
    return subjects | dict(sorted((added | kept).items()))


def keep_pages(folder: ProductFolder) -> None:
    for subject in declared_subjects().values():
        if subject.is_plugin:
            record = as_stored(subject.as_record())
            folder.put(page_product(subject.name), Product(digest_of(record), facts=record))


def code_of(job: Job, folder: ProductFolder) -> str:
    """Without its plugin, a product is as current as its tables."""
    if not job.subject.is_kept:
        return job.code
    return folder.products.get(job.name, Product("")).code


def withdraw(job: Job, folder: ProductFolder) -> None:
    """For a stale figure or ledger that cannot be made again: it must not pass for current."""
    old = folder.products.get(job.name, Product(""))
    facts: dict[str, object] = {"skipped": _NEED}
    if job.stage == "claims":
        rows = [unjudged(row, _NEED) for row in old.facts.get("rows", ())]
        facts = {"rows": rows, "headlines": [], "opened": []}
    folder.put(job.name, Product("", facts=facts))
