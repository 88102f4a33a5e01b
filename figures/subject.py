"""How a subject declares its page. Declarations are light, so that planning stays quick."""

import importlib
import re
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from cgtatlas.base.shipped import SourceFile
from cgtatlas.base.sources import name_of
from cgtatlas.figures import subjects

OTHER_PAGES = ("index", "claims", "survey", "data")
_NAME = re.compile(r"[a-z0-9][a-z0-9_-]*")


@dataclass(frozen=True, init=False)
class Figure:
    """A function from `Tables` to a `Drawing`, with a name for its files and a title."""

    name: str
    """It starts with its subject, as in `wythoff-board`."""
    title: str
    draw: str
    """As `module:function`. Our own subjects name a module in their folder."""

    def __init__(self, name: str, title: str, draw: str | Callable[..., Any]) -> None:
        if not _NAME.fullmatch(name):
            raise ValueError(f"a figure's name is small letters, digits, - and _, not {name!r}")
        vars(self).update(name=name, title=str(title), draw=name_of(draw))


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
    """The modules in its folder that hold a `LEDGER`. A plugin's are `module:ledger`."""
    tables: tuple[str, ...] = ()
    """Those of its study, if it is a plugin's page."""
    files: tuple[SourceFile, ...] = field(default=(), repr=False)
    """What a drawing process needs of its plugin."""
    is_kept: bool = False
    """Whether a store has kept it from a plugin that is not loaded. Its code is then never run."""

    @property
    def is_plugin(self) -> bool:
        return bool(self.tables)

    def as_record(self) -> dict[str, Any]:
        return asdict(replace(self, files=(), is_kept=False))

    @classmethod
    def kept(cls, record: Mapping[str, Any]) -> "Subject":
        sections = (
            Section(str(s["title"]), str(s["text"]), tuple(Figure(**f) for f in s["figures"]))
            for s in record["sections"]
        )
        lists = {name: tuple(map(str, record[name])) for name in ("claims", "tables")}
        if not _NAME.fullmatch(record["name"]):
            raise ValueError("not the name of a page")
        return cls(**{**record, **lists, "sections": tuple(sections), "files": (), "is_kept": True})

    @property
    def figures(self) -> list[Figure]:
        return [figure for section in self.sections for figure in section.figures]


added_subjects: ContextVar[Sequence[Subject]] = ContextVar("added_subjects", default=())
"""Those of the plugins that are loaded."""


@cache
def _packages() -> dict[str, tuple[Subject, str]]:
    """Each subject and the package of its `page.py`, by its name, in reading order."""
    root = Path(subjects.__file__).parent
    folders = (page.parent.relative_to(root) for page in root.rglob("page.py"))
    packages = (".".join([subjects.__name__, *folder.parts]) for folder in folders)
    found = [(importlib.import_module(f"{package}.page").SUBJECT, package) for package in packages]
    return {pair[0].name: pair for pair in sorted(found, key=lambda pair: pair[0].order)}


def module_of(subject: Subject, module: str) -> str:
    return module if subject.is_plugin else f"{_packages()[subject.name][1]}.{module}"


def declared_subjects() -> dict[str, Subject]:
    """By name, in reading order."""
    own = (subject for subject, _ in _packages().values())
    return {subject.name: subject for subject in (*own, *added_subjects.get())}
