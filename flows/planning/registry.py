"""The studies: ours, found by their files' names, and those of the plugins that are loaded."""

import importlib
import pkgutil
from collections.abc import Iterable, Mapping, Sequence
from contextvars import ContextVar
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from cgtatlas.base.errors import AtlasError, InputError
from cgtatlas.base.user_input import quoted, unknown_name
from cgtatlas.flows import studies
from cgtatlas.flows.study import Study

NO_PLUGIN = "its plugin is not loaded; name that with --plugin"


class Added(NamedTuple):
    studies: Mapping[str, Study]
    failures: Sequence[AtlasError]


added_studies: ContextVar[Added] = ContextVar("added_studies", default=Added({}, ()))  # noqa: B039 (never changed)


@cache
def _own_names() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(studies.__path__))


def study_names() -> list[str]:
    return [*_own_names(), *added_studies.get().studies]


def load_study(name: str) -> Study:
    if study := added_studies.get().studies.get(name):
        return study
    if name not in study_names():
        if plugin_failures():
            raise AtlasError(f"there is no study {quoted(name)} while a plugin cannot be loaded")
        if get_close_matches(name.lower(), study_names()):
            raise unknown_name("study", name, study_names())
        raise InputError(
            f"unknown study {quoted(name)}; `cgtatlas studies` lists them, and a plugin's study"
            " needs --plugin"
        )
    own: Study = importlib.import_module(f"{studies.__name__}.{name}").STUDY
    return own


def plugin_failures() -> Sequence[AtlasError]:
    """Why each plugin that could not be loaded was left out."""
    return added_studies.get().failures


def is_lost(name: str) -> bool:
    """Whether it may be the study of such a plugin, and so is no reason to refuse the others."""
    return bool(plugin_failures()) and name not in study_names()


def upstream_of(study: Study) -> list[str]:
    """The studies whose tables it reads."""
    others = map(load_study, study_names()) if (reads := study.reads) else ()
    return [other.name for other in others if any(t.name in reads for t in other.tables)]


def with_upstream(chosen: Iterable[Study]) -> list[Study]:
    """These studies, each after all that it reads from, directly or not."""
    ordered: dict[str, Study] = {}

    def add(study: Study) -> None:
        for name in upstream_of(study):
            add(load_study(name))
        ordered.setdefault(study.name, study)

    for study in chosen:
        add(study)
    return list(ordered.values())
