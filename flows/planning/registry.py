"""The studies, found by their files' names."""

import importlib
import pkgutil

from cgtatlas.base.user_input import unknown_name
from cgtatlas.flows import studies
from cgtatlas.flows.study import Study


def study_names() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(studies.__path__))


def load_study(name: str) -> Study:
    if name not in study_names():
        raise unknown_name("study", name, study_names())
    study: Study = importlib.import_module(f"{studies.__name__}.{name}").STUDY
    return study
