"""A run's settings: a profile, then a TOML file, then flags, each over the one before."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import SpelledList, quoted, read_text, unknown_name, whole_number
from cgtatlas.flows.cluster.client import Cluster
from cgtatlas.flows.planning.publish_settings import publish_settings
from cgtatlas.flows.planning.registry import load_study, study_names
from cgtatlas.flows.planning.request import Request
from cgtatlas.flows.study import Study
from cgtatlas.store.manifest import as_stored

PROFILES = ("essays", "deep")
_UNQUOTED_START = re.compile(r"""^[^"'\n]*""", re.MULTILINE)
_KEYS = {"profile": str, "studies": list, "store": str, "workers": int, "scheduler": str}
_KINDS = {str: "text in quotes", list: "a list", int: "a whole number", dict: "a [section]"}


@dataclass(frozen=True)
class Choice:
    """A value that the user gave for one option of one study."""

    study: str
    option: str
    value: Any
    source: str
    """Where it was given, for a message about it."""
    folder: Path = Path()


@dataclass(frozen=True)
class Config:
    profile: str | None = None
    studies: Sequence[str] = ()
    store: str | None = None
    workers: int | None = None
    scheduler: str | None = None
    choices: Sequence[Choice] = ()
    publish: Mapping[str, Any] = field(default_factory=dict)


def read_config(path: Path | None) -> Config:
    """Read and check the whole file, also the sections of studies that will not run."""
    if path is None:
        return Config()
    # Text pasted from a page has no-break spaces, which TOML allows only within quotes.
    text = _UNQUOTED_START.sub(lambda start: start[0].replace("\u00a0", " "), read_text(path))
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}") from None
    try:
        config = _as_config(document, path)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    for choice in config.choices:
        _parsed(load_study(choice.study), choice)
    return config


def _profile(typed: str) -> str:
    if typed.lower() not in PROFILES:
        raise unknown_name("profile", typed, PROFILES)
    return typed.lower()


def _as_config(document: dict[str, Any], path: Path) -> Config:
    kinds = _KEYS | dict.fromkeys(["publish", *study_names()], dict)
    if isinstance(document.get("workers"), str):
        document["workers"] = whole_number(document["workers"], "workers")
    for key, value in document.items():
        if key not in kinds:
            for study in map(load_study, study_names()):
                if any(option.name == key for option in study.options):
                    raise InputError(f"{key} belongs in a study's section, such as [{study.name}]")
            raise unknown_name("key or study", key, kinds)
        if type(value) is not kinds[key]:
            raise InputError(f"{key} must be {_KINDS[kinds[key]]}, not {quoted(value)}")
    _profile(document.get("profile", "essays"))
    Cluster(document.get("workers"), document.get("scheduler")).check()
    publish_settings(document.get("publish", {}))
    for name in document.get("studies", ()):
        load_study(str(name))
    if (store := document.get("store")) and "://" not in store and not store.startswith("~"):
        document["store"] = str(path.parent / store)
    choices = [
        Choice(study, option, value, f"{path}: {study}.{option}", path.parent)
        for study in study_names()
        for option, value in document.pop(study, {}).items()
    ]
    return Config(**document, choices=choices)


def choices_of_flags(
    studies: Sequence[Study], flags: Mapping[str, str | None], assignments: Sequence[str]
) -> list[Choice]:
    """The choices that flags such as `--seed 3` and `--set study.option=value` make.

    `flags` has their values by name, as in `max_genus`.
    """
    choices = []
    for name, value in flags.items():
        if value is not None:
            flag = f"--{name.replace('_', '-')}"
            options = [(study.name, option) for study in studies for option in study.options]
            takers = [(study, o.name) for study, o in options if o.flag == flag]
            # If no study of the run declares the flag, it sets the options of the same name.
            takers = takers or [(study, name) for study, o in options if o.name == name]
            if not takers:
                raise InputError(f"{flag} is no option of {', '.join(s.name for s in studies)}")
            choices += [Choice(study, option, value, flag) for study, option in takers]
    for assignment in assignments:
        target, equals, text = assignment.partition("=")
        study, dot, option = target.strip().partition(".")
        if not (equals and dot):
            raise InputError(f"--set takes study.option=value, not {quoted(assignment)}")
        if load_study(study) not in studies:
            raise InputError(f"--set {study}.{option}: the study {study} is not in this run")
        choices.append(Choice(study, option.replace("-", "_"), text.strip(), f"--set {target}"))
    return choices


def _parsed(study: Study, choice: Choice) -> Any:
    options = {option.name: option for option in study.options}
    try:
        if choice.option not in options:
            raise unknown_name(f"option of {study.name}", choice.option, options)
        return options[choice.option].parse(choice.value, choice.folder)
    except InputError as error:
        raise InputError(f"{choice.source}: {error}") from None


def study_request(study: Study, profile: str | None, choices: Sequence[Choice]) -> Request:
    named = {c.option: _parsed(study, c) for c in choices if c.study == study.name}
    spellings: dict[str, str] = {}
    for value in [value for value in named.values() if isinstance(value, SpelledList)]:
        spellings |= value.spellings
        named = value.implied | named
    stored = {
        name: list(value) if isinstance(value, SpelledList) else as_stored({name: value})[name]
        for name, value in named.items()
    }
    return Request(study, stored, profile and _profile(profile), spellings)
