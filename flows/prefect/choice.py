"""Which Prefect server the user has chosen, if any. Importing Prefect to ask would take seconds."""

import os
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from cgtatlas.base.user_input import quoted

_URL = "PREFECT_API_URL"
_BUILT_IN_PROFILES = {"ephemeral": {}, "local": {_URL: "http://127.0.0.1:4200/api"}}
"""What Prefect offers before the user has saved a profile."""


class ChosenServer(NamedTuple):
    url: str
    source: str

    @property
    def is_on_this_host(self) -> bool:
        return urlsplit(self.url).hostname in ("localhost", "127.0.0.1", "::1")

    def __str__(self) -> str:
        scheme, slashes, rest = self.url.partition("://")
        address = f"{scheme}{slashes}{rest.rpartition('@')[2]}"
        return f"the Prefect server at {address} (from {self.source})"


def chosen_server(note: Callable[[str], None]) -> ChosenServer | None:
    """By variable, or else by the active profile. An empty variable chooses none."""
    if _URL in os.environ:
        return ChosenServer(os.environ[_URL], _URL) if os.environ[_URL] else None
    home = os.environ.get("PREFECT_HOME") or "~/.prefect"
    path = Path(os.environ.get("PREFECT_PROFILES_PATH") or f"{home}/profiles.toml")
    try:
        saved = tomllib.loads(path.expanduser().read_text("utf-8"))
    except (FileNotFoundError, NotADirectoryError, RuntimeError):
        saved = {}
    except (OSError, ValueError) as error:
        note(f"Prefect's profiles in {path} cannot be read ({error}), so none is used.")
        return None
    name = os.environ.get("PREFECT_PROFILE") or saved.get("active", "ephemeral")
    profile = (_BUILT_IN_PROFILES | saved.get("profiles", {})).get(name)
    if profile is None:
        note(f"{path} has no Prefect profile {quoted(name)}, so none is used.")
    elif url := profile.get(_URL):
        return ChosenServer(str(url), f"the profile {quoted(name)}")
    return None
