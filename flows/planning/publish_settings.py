"""The `[publish]` section of a config file. What it does not say, a release does not say."""

import datetime
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from cgtatlas.base.errors import InputError
from cgtatlas.base.user_input import quoted, tidy, unknown_name

LICENSES = (
    *("CC0-1.0", "CC-BY-3.0", "CC-BY-4.0", "CC-BY-SA-3.0", "CC-BY-SA-4.0", "CC-BY-ND-4.0"),
    *("CC-BY-NC-4.0", "CC-BY-NC-SA-4.0", "CC-BY-NC-ND-4.0", "ODbL-1.0", "ODC-By-1.0", "PDDL-1.0"),
    *("CDLA-Permissive-1.0", "CDLA-Sharing-1.0", "MIT", "Apache-2.0", "BSD-2-Clause"),
    *("BSD-3-Clause", "GPL-3.0-only", "GPL-3.0-or-later", "MPL-2.0", "Unlicense"),
)
"""SPDX identifiers that the Citation File Format knows. Any other licence needs its address."""
_VERSION = re.compile(r"[A-Za-z0-9]([A-Za-z0-9._+-]{0,62}[A-Za-z0-9])?")
_ADDRESS = re.compile(r"https?://[\w.-]+(:[0-9]+)?([/?#][\w.~:/?#@!$&'()*+,;=%-]*)?", re.ASCII)
_DOI = re.compile(
    r"(?:https?://(?:dx\.)?doi\.org/|doi: ?)?(10\.[0-9]{4,9}/[\w:/;.()-]+)", re.A | re.I
)
_ORCID = re.compile(r"(?:(?:https?://)?orcid\.org/)?((?:[0-9]{4}-){3}[0-9]{3}[0-9X])", re.I)


@dataclass(frozen=True)
class Creator:
    name: str
    affiliation: str | None = None
    orcid: str | None = None
    is_organization: bool = False

    @property
    def orcid_url(self) -> str | None:
        return self.orcid and f"https://orcid.org/{self.orcid}"


@dataclass(frozen=True)
class Settings:
    title: str = "Exact tables in combinatorial game theory"
    description: str | None = None
    creators: tuple[Creator, ...] = ()
    license: str | None = None
    license_url: str | None = None
    keywords: tuple[str, ...] = ()
    doi: str | None = None
    url: str | None = None
    date: str | None = None

    @property
    def spdx(self) -> str | None:
        return self.license if self.license in LICENSES else None

    @property
    def license_address(self) -> str | None:
        return self.license_url or (self.spdx and f"https://spdx.org/licenses/{self.spdx}.html")

    @property
    def doi_url(self) -> str | None:
        return self.doi and f"https://doi.org/{self.doi}"

    @property
    def address(self) -> str | None:
        return self.doi_url or self.url

    def citation(self, version: str) -> str:
        creators = "; ".join(creator.name for creator in self.creators)
        year = self.date and f"({self.date[:4]})"
        parts = [
            " ".join(filter(None, [creators, year])),
            self.title,
            f"Version {version} [Data set]",
        ]
        sentences = [part if part[-1] in ".?!" else f"{part}." for part in parts if part]
        return " ".join(filter(None, [*sentences, self.address]))

    def as_credit(self) -> dict[str, Any]:
        """What a later release must repeat of it, in the form of the `[publish]` section."""
        creators = [{key: v for key, v in vars(c).items() if v} for c in self.creators]
        fields = vars(self) | {"creators": creators, "description": None, "keywords": None}
        return {key: value for key, value in fields.items() if value}


def check_version(version: str) -> None:
    if not _VERSION.fullmatch(version):
        raise InputError(
            f"the version {quoted(version)} cannot name a folder; write it like 1.0.0, with at"
            " most 64 letters, digits and . _ + -"
        )


def _paragraphs(value: Any) -> str:
    if not isinstance(value, str):
        raise InputError(f"must be text in quotes, not {quoted(value)}")
    paragraphs = (" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", value))
    text = "\n\n".join(filter(None, paragraphs))
    if not text:
        raise InputError("is empty")
    if any(unicodedata.category(c) == "Cc" for c in text.replace("\n", "")):
        raise InputError(f"has a control character in {quoted(value)}")
    return text


def _line(value: Any) -> str:
    return " ".join(_paragraphs(value).split())


def _matching(pattern: re.Pattern[str], value: Any, example: str) -> re.Match[str]:
    if match := pattern.fullmatch(tidy(_line(value))):
        return match
    raise InputError(f"must look like {example}, not {quoted(value)}")


def _address(value: Any) -> str:
    return _matching(_ADDRESS, value, "https://example.org/atlas")[0]


def _orcid(value: Any) -> str:
    orcid = _matching(_ORCID, value, "0000-0000-0000-0001")[1].upper()
    total = 0
    for digit in orcid[:-1].replace("-", ""):
        total = 2 * (total + int(digit))
    # The last character is the check digit of ISO 7064, MOD 11-2.
    if "0123456789X"[(12 - total) % 11] != orcid[-1]:
        raise InputError(f"{orcid} is mistyped: its check digit does not match")
    return orcid


def _date(value: Any) -> str:
    try:
        is_date = isinstance(value, datetime.date)
        return datetime.date.fromisoformat(str(value)[:10] if is_date else tidy(value)).isoformat()
    except (ValueError, TypeError, AttributeError):
        raise InputError(f"must look like 2030-12-31, not {quoted(value)}") from None


def _truth(value: Any) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"must be true or false, not {quoted(value)}")
    return value


def _license(value: Any) -> str:
    name = _line(value)
    plain = tidy(name).replace(" ", "-").lower()
    return next((known for known in LICENSES if known.lower() == plain), name)


def _each(parse: Callable[[Any], Any]) -> Callable[[Any], tuple[Any, ...]]:
    """One item may stand without brackets, and none counts twice."""
    return lambda items: tuple(
        dict.fromkeys(map(parse, items if isinstance(items, list) else [items]))
    )


def _fields(given: Mapping[str, Any], parsers: Mapping[str, Callable[[Any], Any]]) -> Any:
    fields = {}
    for key, value in given.items():
        if key not in parsers:
            raise unknown_name("key", key, parsers)
        try:
            fields[key] = parsers[key](value)
        except InputError as error:
            raise InputError(f"{key}: {error}") from None
    return fields


def _creator(value: Any) -> Creator:
    if not isinstance(value, Mapping):
        return Creator(_line(value))
    parsers = {"name": _line, "affiliation": _line, "orcid": _orcid, "is_organization": _truth}
    fields = _fields(value, parsers)
    if "name" not in fields:
        raise InputError("each one needs a name")
    return Creator(**fields)


_PARSERS: dict[str, Callable[[Any], Any]] = {
    "title": _line,
    "description": _paragraphs,
    "creators": _each(_creator),
    "license": _license,
    "license_url": _address,
    "keywords": _each(_line),
    "doi": lambda value: _matching(_DOI, value, "10.1234/abcd")[1],
    "url": _address,
    "date": _date,
}


def _check_license(settings: Settings) -> None:
    if settings.license_url and not settings.license:
        raise InputError("license_url: give the licence's name as license too")
    if settings.license and not settings.license_address:
        known = {name.lower(): name for name in LICENSES}
        nearest = known[get_close_matches(settings.license.lower(), known, n=1, cutoff=0)[0]]
        raise InputError(
            f"unknown license {quoted(settings.license)}; did you mean '{nearest}'?"
            " Another licence needs a license_url too"
        )


def publish_settings(mapping: Mapping[str, Any]) -> Settings:
    respelt = {key.replace("licence", "license"): value for key, value in mapping.items()}
    try:
        if len(respelt) < len(mapping):
            raise InputError("licence and license are one key; give it once")
        if "version" in mapping:
            raise InputError("version: give it as --version")
        settings = Settings(**_fields(respelt, _PARSERS))
        _check_license(settings)
    except InputError as error:
        raise InputError(f"[publish] {error}") from None
    return settings
