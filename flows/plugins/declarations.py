"""What a plugin's module declares, and whether that fits in beside all the rest."""

from __future__ import annotations

import inspect
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from types import ModuleType
from typing import TypeVar

from cgtatlas.base.errors import AtlasError
from cgtatlas.base.user_input import unknown_name
from cgtatlas.figures.claims.claim import Ledger
from cgtatlas.figures.subject import OTHER_PAGES, Figure, Section, Subject
from cgtatlas.flows.planning.config import KEYS
from cgtatlas.flows.study import Study
from cgtatlas.rulesets.ruleset import Ruleset, find_ruleset, own_names, spelling
from cgtatlas.schemas.claims import CLAIMS

Item = TypeVar("Item")


class UnfitError(AtlasError):
    def __init__(self, problem: str, name: str = "") -> None:
        """`name` is a text in the plugin's file that shows where."""
        super().__init__(problem)
        self.name = name

    def line_in(self, module: ModuleType) -> int:
        quoted = re.compile(rf"""["'(, ]{re.escape(self.name)}["'),:]""")
        try:
            lines = inspect.getsource(module).splitlines() if self.name else []
        except (OSError, TypeError):
            lines = []
        return next((n for n, line in enumerate(lines, 1) if quoted.search(line)), 1)


def _declared(module: ModuleType, kind: type[Item]) -> dict[str, Item]:
    """By variable. Of two variables for one object, the first counts."""
    found = {id(item): (name, item) for name, item in reversed(vars(module).items())}
    return {name: item for name, item in reversed(found.values()) if isinstance(item, kind)}


def studies_in(module: ModuleType) -> list[Study]:
    studies = [study for study in _declared(module, Study).values() if study.is_plugin]
    if not (studies or rulesets_in(module)):
        raise UnfitError("it declares no study and no ruleset; end it with STUDY = Study(…)")
    return studies


def rulesets_in(module: ModuleType) -> list[Ruleset]:
    """Ours may be imported there too, to build on."""
    declared = _declared(module, Ruleset).values()
    return [r for r in declared if r.is_plugin or r is not find_ruleset(r.name)]


def check_rulesets(rulesets: Sequence[Ruleset], others: Collection[str]) -> None:
    taken = {*map(spelling, [*own_names(), *others])}
    for ruleset in rulesets:
        if spelling(ruleset.name) in taken:
            raise UnfitError(f"there is a ruleset {ruleset.name} already", ruleset.name)
        taken.add(spelling(ruleset.name))


def subjects_in(module: ModuleType, studies: Sequence[Study]) -> list[Subject]:
    """A page for each study. The first also has the module's text, figures and claims."""
    figures = tuple(_declared(module, Figure).values())
    sections = (Section("About", inspect.getdoc(module) or "", figures),)
    ledgers = tuple(f"{module.__name__}:{name}" for name in _declared(module, Ledger))
    return [
        Subject(
            name=study.name,
            title=study.name.replace("_", " ").capitalize(),
            summary=study.summary,
            essay=study.name,
            order=0,
            sections=sections if study is studies[0] and (figures or module.__doc__) else (),
            claims=ledgers if study is studies[0] else (),
            tables=tuple(table.name for table in study.tables),
        )
        for study in studies
    ]


def check_studies(studies: Sequence[Study], others: Mapping[str, Study]) -> None:
    owners = {table.name: study.name for study in others.values() for table in study.tables}
    names = set(others)
    for study in studies:
        if study.name in (*names, *KEYS, "publish"):
            raise UnfitError(f"the name {study.name} is taken", study.name)
        names.add(study.name)
        for name in (table.name for table in study.tables):
            if owner := owners.get(name) or (name == CLAIMS.name and "the ledger"):
                advice = "; give each study its own in tables=" * (owner not in others)
                raise UnfitError(f"the table {name} belongs to {owner}{advice}", name)
            owners[name] = study.name


def unfit_inputs(studies: Mapping[str, Study]) -> Iterator[tuple[Study, UnfitError]]:
    """Those that read a table which no study makes first."""
    made: set[str] = set()
    waiting = list(studies.values())
    while ready := [study for study in waiting if made.issuperset(study.reads)]:
        made.update(table.name for study in ready for table in study.tables)
        waiting = [study for study in waiting if study not in ready]
    known = {table.name for study in studies.values() for table in study.tables}
    for study in waiting:
        name = min(set(study.reads) - made)
        problem = f"{study.name} reads {name}, which cannot be made before it"
        if name not in known:
            problem = f"the plan of {study.name} names an {unknown_name('table', name, known)}"
        yield study, UnfitError(problem, name)


def check_subjects(subjects: Sequence[Subject], others: Collection[Subject]) -> None:
    pages = {*OTHER_PAGES, *(subject.name for subject in others)}
    figures = {CLAIMS.name, *(figure.name for subject in others for figure in subject.figures)}
    for subject in subjects:
        if subject.name in pages:
            raise UnfitError(f"the site has a page {subject.name} already", subject.name)
        for figure in subject.figures:
            if figure.name in figures:
                raise UnfitError(f"there is a figure {figure.name} already", figure.name)
            figures.add(figure.name)
