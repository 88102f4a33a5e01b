"""Importing the plugins that the user names or has installed. A store can name none."""

from __future__ import annotations

import importlib
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import ModuleType
from typing import TypeVar

from cgtatlas.base import shipped
from cgtatlas.base.blame import blame, cause_of, package_of, place_of
from cgtatlas.base.errors import AtlasError, InputError
from cgtatlas.base.sources import sources_of
from cgtatlas.base.user_input import quoted
from cgtatlas.figures.subject import Subject, added_subjects, declared_subjects
from cgtatlas.flows.planning.config import Config, checked_config, read_document
from cgtatlas.flows.planning.registry import Added, added_studies, load_study, study_names
from cgtatlas.flows.plugins import declarations
from cgtatlas.flows.plugins.declarations import UnfitError
from cgtatlas.flows.plugins.finding import Found, find, installed
from cgtatlas.flows.plugins.mistakes import PluginError
from cgtatlas.flows.study import Study
from cgtatlas.rulesets.ruleset import Ruleset, added_rulesets
from cgtatlas.schemas.catalog import added_tables

Value = TypeVar("Value")

_importing: ContextVar[bool] = ContextVar("importing", default=False)


@dataclass
class _Plugins:
    modules: dict[str, ModuleType] = field(default_factory=dict)
    """By the name of each study."""
    studies: dict[str, Study] = field(default_factory=dict)
    subjects: dict[str, Subject] = field(default_factory=dict)
    rulesets: dict[str, Ruleset] = field(default_factory=dict)
    failures: list[PluginError] = field(default_factory=list)

    def everything(self) -> dict[str, Study]:
        return {name: load_study(name) for name in study_names()} | self.studies

    def add(self, found: Found, *, gives_way: bool = False) -> None:
        """With `gives_way`, a plugin whose studies are all there already is left out."""
        module = None
        try:
            shipped.install(found.files())
            with _setting(_importing, True), redirect_stdout(sys.stderr):
                module = importlib.import_module(found.module)
            studies = declarations.studies_in(module)
            studies = [s for s in studies if not self._has(s)]
            rulesets = [
                ruleset
                for ruleset in declarations.rulesets_in(module)
                if ruleset not in self.rulesets.values()
                and not (gives_way and ruleset.name in self.rulesets)
            ]
            declarations.check_rulesets(rulesets, self.rulesets)
            if not (gives_way and all(study.name in self.studies for study in studies)):
                self._admit(found, module, studies)
            self.rulesets |= {ruleset.name: ruleset for ruleset in rulesets}
        except UnfitError as error:
            assert module is not None
            self.refuse(module, error)
        except (Exception, SystemExit) as error:
            place = place_of(error, [package_of(found.module)]) or found.file or found.module
            self.failures.append(PluginError(f"{place}: {cause_of(error)}"))

    def _has(self, study: Study) -> bool:
        """As when a file is named twice, or one plugin imports another's study."""
        known = self.studies.get(study.name)
        return known is not None and replace(known, files=()) == study

    def _admit(self, found: Found, module: ModuleType, studies: Sequence[Study]) -> None:
        declarations.check_studies(studies, self.everything())
        subjects = declarations.subjects_in(module, studies)
        others = [*declared_subjects().values(), *self.subjects.values()]
        declarations.check_subjects(subjects, others)
        named = {step.module for study in studies for step in study.steps}
        named |= {figure.draw.partition(":")[0] for s in subjects for figure in s.figures}
        files = found.files(named)
        shipped.install(files)
        for name in named:
            sources_of(name)  # Refuses a module that is not there.
        self.modules |= {study.name: module for study in studies}
        self.studies |= {study.name: replace(study, files=files) for study in studies}
        self.subjects |= {subject.name: replace(subject, files=files) for subject in subjects}

    def refuse(self, module: ModuleType, error: UnfitError) -> None:
        place = getattr(module, "__file__", None) or module.__name__
        self.failures.append(PluginError(f"{place}:{error.line_in(module)}: {error}"))

    def drop_those_without_inputs(self) -> None:
        for study, error in list(declarations.unfit_inputs(self.everything())):
            self.refuse(self.modules[study.name], error)
            del self.studies[study.name], self.subjects[study.name]


@contextmanager
def _setting(variable: ContextVar[Value], value: Value) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def _load(named: Iterable[tuple[str, Path]]) -> _Plugins:
    plugins = _Plugins()
    for name, folder in named:
        plugins.add(find(name, folder))
    for found in installed():
        plugins.add(found, gives_way=True)
    if plugins.studies:
        plugins.drop_those_without_inputs()
    return plugins


def plugin_names(plugins: object) -> list[str]:
    """From one file or module, or a list of them, as a Python program names them."""
    if isinstance(plugins, str | os.PathLike):
        return [os.fspath(plugins)]
    if not isinstance(plugins, Iterable):
        raise InputError(f"a plugin is named by its file or its module, not by {quoted(plugins)}")
    return [name for plugin in plugins for name in plugin_names(plugin)]


@contextmanager
def with_plugins(names: Sequence[str] = (), config_file: Path | None = None) -> Iterator[Config]:
    """Within, the plugins' declarations stand beside ours. Gives the checked config.

    A plugin that cannot be loaded is left out, and `registry.plugin_failures` says why.
    """
    if _importing.get():
        raise InputError('a plugin starts a run only under `if __name__ == "__main__":`')
    document = read_document(config_file)
    always = filter(None, os.environ.get("CGTATLAS_PLUGINS", "").split(os.pathsep))
    named = [(name, Path()) for name in (*names, *always)]
    named += [(name, config_file.parent) for name in document.get("plugins", ()) if config_file]
    with ExitStack() as stack:
        stack.enter_context(shipped.temporarily())
        plugins = _load(named)
        studies = plugins.studies.values()
        stack.enter_context(_setting(added_studies, Added(plugins.studies, plugins.failures)))
        stack.enter_context(_setting(added_tables, [t for s in studies for t in s.tables]))
        stack.enter_context(_setting(added_subjects, list(plugins.subjects.values())))
        stack.enter_context(_setting(added_rulesets, plugins.rulesets))
        try:
            yield checked_config(document, config_file)
        except Exception as error:
            packages = {study.package for study in studies}
            if isinstance(error, AtlasError) or not place_of(error, packages):
                raise
            raise PluginError(blame(error, packages)) from None
