"""A run's settings: a profile, then a TOML file, then flags, each over the one before."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import (
    SpelledList,
    flag_of,
    quoted,
    read_text,
    unknown_name,
    whole_number,
)
from cgtatlas.figures.words import listing
from cgtatlas.flows.cluster.client import Cluster
from cgtatlas.flows.planning.publish_settings import publish_settings
from cgtatlas.flows.planning.registry import (
    is_lost,
    load_study,
    plugin_failures,
    study_names,
    with_upstream,
)
from cgtatlas.flows.planning.request import Request
from cgtatlas.flows.plugins.mistakes import blaming
from cgtatlas.flows.study import Study
from cgtatlas.store.manifest import as_stored

PROFILES = ("essays", "deep")
_UNQUOTED_START = re.compile(r"""^[^"'\n]*""", re.MULTILINE)
KEYS = {
    "profile": str,
    "studies": list,
    "plugins": list,
    "store": str,
    "workers": int,
    "scheduler": str,
}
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


def read_document(path: Path | None) -> dict[str, Any]:
    """Only its plugins are checked, which must be loaded before the rest can be."""
    if path is None:
        return {}
    # Text pasted from a page has no-break spaces, which TOML allows only within quotes.
    text = _UNQUOTED_START.sub(lambda start: start[0].replace("\u00a0", " "), read_text(path))
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}") from None
    plugins = document.get("plugins", [])
    if type(plugins) is not list or not all(isinstance(name, str) for name in plugins):
        raise InputError(f"{path}: plugins must be a list of texts, not {quoted(plugins)}")
    return document


def checked_config(document: dict[str, Any], path: Path | None) -> Config:
    """All of it is checked, also the sections of studies that will not run."""
    if path is None:
        return Config()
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
    kinds = KEYS | dict.fromkeys(["publish", *study_names()], dict)
    document = {
        key: value
        for key, value in document.items()
        if key != "plugins" and (key in kinds or not (isinstance(value, dict) and is_lost(key)))
    }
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
        if not is_lost(str(name)):
            load_study(str(name))
    if (store := document.get("store")) and "://" not in store and not store.startswith("~"):
        document["store"] = str(path.parent / store)
    choices = [
        Choice(study, option, value, f"{path}: {study}.{option}", path.parent)
        for study in study_names()
        for option, value in document.pop(study, {}).items()
    ]
    return Config(**document, choices=choices)


def _takers(studies: Sequence[Study], name: str) -> list[tuple[str, str]]:
    """If none of the studies declares the flag, it sets their options of the same name."""
    options = [(study.name, option) for study in studies for option in study.options]
    declared = [(study, o.name) for study, o in options if o.flag == flag_of(name)]
    return declared or [(study, name) for study, o in options if o.name == name]


def choices_of_flags(
    studies: Sequence[Study],
    flags: Mapping[str, Any],
    assignments: Mapping[str, Any],
    *,
    is_alone: bool = False,
) -> list[Choice]:
    """The choices that flags such as `--seed 3` and `--set study.option=value` make.

    They have their values by name, as in `max_genus` and `sylver.max_genus`. A flag that none of
    the studies takes goes to those that they read from, unless they are to be taken alone.
    """
    choices, in_run = [], studies if is_alone else with_upstream(studies)
    # A choice that is passed over would widen what `forget` drops.
    may_be_lost = bool(plugin_failures()) and not is_alone
    for name, value in flags.items():
        if value is not None:
            takers = _takers(studies, name) or _takers(in_run, name)
            if not (takers or may_be_lost):
                names = listing((study.name for study in studies), 4)
                known = (option.name for study in in_run for option in study.options)
                nearest = get_close_matches(name, list(known), n=1)
                advice = f"; did you mean {flag_of(nearest[0])}?" if nearest else ""
                raise InputError(f"{flag_of(name)} is no option of {names}{advice}")
            choices += [Choice(study, option, value, flag_of(name)) for study, option in takers]
    for target, value in assignments.items():
        study, dot, option = target.partition(".")
        if not dot:
            raise InputError(f"--set takes study.option=value, not {quoted(f'{target}={value}')}")
        if not (may_be_lost and is_lost(study)) and load_study(study) not in in_run:
            raise InputError(f"--set {target}: the study {study} is not in this run")
        choices.append(Choice(study, option.replace("-", "_"), value, f"--set {target}"))
    return choices


def _parsed(study: Study, choice: Choice) -> Any:
    options = {option.name: option for option in study.options}
    try:
        if choice.option not in options:
            raise unknown_name(f"option of {study.name}", choice.option, options)
        parse = options[choice.option].parse
        with blaming(study, parse, InputError):
            return parse(choice.value, choice.folder)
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
