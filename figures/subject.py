"""How a subject declares its page. Declarations are light, so that planning stays quick."""

import importlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from cgtatlas.figures import subjects


@dataclass(frozen=True)
class Figure:
    name: str
    """Names its files. It starts with its subject, as in `wythoff-board`."""
    title: str
    draw: str
    """A `module:function` in the subject's folder, from `Tables` to a `Drawing`."""


@dataclass(frozen=True)
class Section:
    title: str
    text: str
    """Plain text, with a blank line between paragraphs and `code` in backticks."""
    figures: tuple[Figure, ...] = ()


@dataclass(frozen=True)
class Subject:
    name: str
    """Names its page on the site, and its rows in the table `claims`."""
    title: str
    summary: str
    essay: str
    """The essay whose claims it checks."""
    order: int
    sections: tuple[Section, ...]
    claims: tuple[str, ...] = ()
    """The modules in its folder that hold a `LEDGER`."""

    @property
    def figures(self) -> list[Figure]:
        return [figure for section in self.sections for figure in section.figures]


@cache
def _packages() -> dict[str, tuple[Subject, str]]:
    """Each subject and the package of its `page.py`, by its name, in reading order."""
    root = Path(subjects.__file__).parent
    folders = (page.parent.relative_to(root) for page in root.rglob("page.py"))
    packages = (".".join([subjects.__name__, *folder.parts]) for folder in folders)
    found = [(importlib.import_module(f"{package}.page").SUBJECT, package) for package in packages]
    return {pair[0].name: pair for pair in sorted(found, key=lambda pair: pair[0].order)}


def module_of(subject: str, module: str) -> str:
    return f"{_packages()[subject][1]}.{module}"


def declared_subjects() -> dict[str, Subject]:
    """By name, in reading order."""
    return {name: subject for name, (subject, _) in _packages().items()}
