"""The themes: ours, and a user's from a TOML file. Figures name roles, and never colours."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import quoted, read_text, tidy, unknown_name

DEFAULT_FAMILY = "DejaVu Sans"

# Light and dark are after Okabe and Ito's palette for colour-blind readers.
_PALETTES = {
    #              light      dark       print
    "primary": ("#0072b2", "#56b4e9", "#3c3c3c"),
    "secondary": ("#e69f00", "#e69f00", "#b4b4b4"),
    "positive": ("#009e73", "#2fc59a", "#5a5a5a"),
    "highlight": ("#d55e00", "#ff7a45", "#000000"),
    "tint": ("#56b4e9", "#3173a3", "#999999"),
    "alternate": ("#cc79a7", "#dd94be", "#8c8c8c"),
    "ink": ("#1f2933", "#e8ebef", "#000000"),
    "marked": ("#f0e442", "#f0e442", "#c8c8c8"),
    "muted": ("#6b7480", "#9ba6b2", "#5a5a5a"),
    "faint": ("#c5cbd3", "#56616e", "#cdcdcd"),
    "wash": ("#eef1f4", "#252d37", "#efefef"),
    "paper": ("#ffffff", "#12171d", "#ffffff"),
}
ROLES = tuple(_PALETTES)


@dataclass(frozen=True)
class Theme:
    colours: Mapping[str, str]
    patterns: bool = False
    """Whether dashes and hatching tell series apart, as they must without colour."""
    transparent: bool = False
    font: str | None = None
    """A family that comes before DejaVu Sans, which supplies the signs that it lacks."""
    font_size: float = 10
    line_width: float = 1.6


THEMES = {
    name: Theme({role: shades[i] for role, shades in _PALETTES.items()}, name == "print")
    for i, name in enumerate(("light", "dark", "print"))
}
_KEYS = ("base", "font_files", *Theme.__dataclass_fields__)
_LIMITS = {"font_size": (4, 40), "line_width": (0.1, 10)}


def read_theme(name: str | os.PathLike[str]) -> Theme:
    """One of ours by its name, or else a file."""
    text = os.fspath(name)
    if theme := THEMES.get(text.strip().lower()):
        return theme
    path = Path(os.path.expanduser(text))  # noqa: PTH111 (never raises)
    if text.isalpha() and not os.path.exists(path):  # noqa: PTH110
        raise InputError(f"a theme is light, dark, print or a TOML file, not {quoted(text)}")
    content = read_text(path)
    try:
        return _from_settings(tomllib.loads(content), path.parent)
    except (tomllib.TOMLDecodeError, InputError) as error:
        raise InputError(f"{path}: {error}") from None


def _from_settings(settings: dict[str, Any], folder: Path) -> Theme:
    for key in settings.keys() - _KEYS:
        if key in ROLES:
            raise InputError(f"put the colour {key} under [colours]")
        raise unknown_name("setting", key, _KEYS)
    base = tidy(str(settings.pop("base", "light"))).lower()
    if base not in THEMES:
        raise unknown_name("base theme", base, THEMES)
    for key in settings.keys() & {"patterns", "transparent"}:
        if not isinstance(settings[key], bool):
            raise InputError(f"{key} must be true or false, not {quoted(settings[key])}")
    for key in settings.keys() & _LIMITS:
        value, (least, most) = settings[key], _LIMITS[key]
        if type(value) not in (int, float) or not least <= value <= most:
            raise InputError(f"{key} must be a number from {least} to {most}, not {quoted(value)}")
    settings["font"] = _family(settings.get("font"), settings.pop("font_files", []), folder)
    settings["colours"] = {**THEMES[base].colours, **_colours(settings.get("colours", {}))}
    return replace(THEMES[base], **settings)


def _colours(given: object) -> dict[str, str]:
    from matplotlib.colors import is_color_like, to_hex

    if not isinstance(given, dict):
        raise InputError('[colours] is a table, with lines such as primary = "#0072b2"')
    for role, colour in given.items():
        if role not in ROLES:
            raise unknown_name("colour", role, ROLES)
        if colour == "none":
            raise InputError(f"{role} needs a colour; for no background, set transparent = true")
        if not (isinstance(colour, str) and is_color_like(colour)):
            raise InputError(f'{role} must be like "#0072b2" or "navy", not {quoted(colour)}')
    return {role: to_hex(colour) for role, colour in given.items()}


def _family(name: object, files: object, folder: Path) -> str | None:
    """The family as matplotlib spells it. By default it is that of the first file."""
    from matplotlib.font_manager import fontManager, get_font

    for file in files if isinstance(files, list) else [files]:
        path = folder / os.path.expanduser(str(file))  # noqa: PTH111
        try:
            fontManager.addfont(path)
        except (OSError, RuntimeError, ValueError):
            raise InputError(f"cannot read {path} as a TrueType or OpenType font") from None
        name = name or get_font(path).family_name
    if name is None:
        return None
    families = {font.name.lower(): font.name for font in fontManager.ttflist}
    if family := families.get(tidy(str(name)).lower()):
        return family
    raise InputError(f"the font {quoted(name)} is not installed; name its files in font_files")
