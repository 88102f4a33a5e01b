"""The units of a report's work: one figure, or one module of claims."""

import importlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from cgtatlas.base.digest import digest_of
from cgtatlas.base.sources import fingerprint
from cgtatlas.figures.subject import Subject, module_of
from cgtatlas.schemas.catalog import added_tables, own_tables
from cgtatlas.schemas.table import Table

Stage = Literal["claims", "figures"]


@dataclass(frozen=True)
class Job:
    stage: Stage
    name: str
    subject: Subject
    module: str
    attribute: str

    @property
    def code(self) -> str:
        worker = fingerprint(f"cgtatlas.figures.perform_{self.stage}")
        # A figure's text file quotes the meanings of columns, which no hash of code covers.
        added = tuple(table for table in added_tables.get() if table.name in self.subject.tables)
        meanings = _meanings(added) if self.stage == "figures" else None
        return digest_of([worker, fingerprint(self.module), self.attribute, meanings])

    def load(self) -> Any:
        """The function that draws the figure, or the `Ledger` of the claims."""
        return getattr(importlib.import_module(self.module), self.attribute)


@cache
def _meanings(plugin_tables: tuple[Table, ...]) -> str:
    tables = [*own_tables().values(), *plugin_tables]
    return digest_of([[column.description for column in table.columns] for table in tables])


def claim_jobs(subjects: Iterable[Subject]) -> list[Job]:
    jobs = []
    for subject in subjects:
        for claims in subject.claims:
            module, _, ledger = claims.partition(":")
            name = f"{subject.name}.{ledger or module}"
            jobs.append(
                Job("claims", name, subject, module_of(subject, module), ledger or "LEDGER")
            )
    return jobs


def figure_jobs(subjects: Iterable[Subject]) -> list[Job]:
    jobs = []
    for subject in subjects:
        for figure in subject.figures:
            module, function = figure.draw.split(":")
            jobs.append(Job("figures", figure.name, subject, module_of(subject, module), function))
    return jobs
