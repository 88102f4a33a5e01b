"""Which Prefect server the user has chosen, if any. Importing Prefect to ask would take seconds."""

import os
import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from cgtatlas.base.user_input import quoted

_URL = "PREFECT_API_URL"
_LOOPBACK = re.compile(r"\w+://(localhost|127\.[0-9.]+|\[::1\])(?![^:/])")
_BUILT_IN_PROFILES = {"ephemeral": {}, "local": {_URL: "http://127.0.0.1:4200/api"}}
"""What Prefect offers before the user has saved a profile."""


class ChosenServer(NamedTuple):
    url: str
    source: str

    @property
    def is_on_this_host(self) -> bool:
        return bool(_LOOPBACK.match(without_login(self.url)))

    def __str__(self) -> str:
        return f"the Prefect server at {without_login(self.url)} (from {self.source})"


def without_login(text: str) -> str:
    """An address may hold a password, which no message should repeat."""
    return re.sub(r"(?<=://)[^/\s]*@", "", text)


def cause_of(error: Exception) -> str:
    return without_login(str(error).partition("\n")[0].rstrip(".")) or type(error).__name__


def chosen_server(note: Callable[[str], None]) -> ChosenServer | None:
    """By variable, or else by the active profile. An empty variable chooses none."""
    if _URL in os.environ:
        return ChosenServer(os.environ[_URL], _URL) if os.environ[_URL] else None
    home = os.environ.get("PREFECT_HOME") or "~/.prefect"
    path = os.environ.get("PREFECT_PROFILES_PATH") or f"{home}/profiles.toml"
    try:
        file = Path(os.path.expanduser(path))  # noqa: PTH111 (never raises)
        saved = tomllib.loads(file.read_text("utf-8")) if file.exists() else {}
        name = os.environ.get("PREFECT_PROFILE") or saved.get("active", "ephemeral")
        profile = (_BUILT_IN_PROFILES | saved.get("profiles", {})).get(name)
        url = profile and profile.get(_URL)
    except (OSError, ValueError, TypeError, AttributeError) as error:
        note(f"Prefect's profiles in {path} cannot be read ({error}), so none is used.")
        return None
    if profile is None:
        note(f"{path} has no Prefect profile {quoted(name)}, so none is used.")
    return ChosenServer(str(url), f"the profile {quoted(name)}") if url else None
