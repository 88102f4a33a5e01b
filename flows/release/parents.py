"""The releases that a store came from, which its own releases must credit."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from cgtatlas.base.errors import StoreError
from cgtatlas.base.user_input import printable
from cgtatlas.flows.planning.publish_settings import Settings, check_version, publish_settings
from cgtatlas.store.location import DamagedFileError, Location, MissingFileError
from cgtatlas.store.manifest import SHA256, read_record, well_formed, write_record
from cgtatlas.store.release import Release
from cgtatlas.store.release_record import RECORD
from cgtatlas.store.seedings import PARENTS

_FILE = re.compile(rf"{PARENTS}/{SHA256.pattern}\.json")
_LONGEST_OPTION = 60
_PACKAGE, _CROISSANT = "datapackage.json", "croissant.json"


def brief_options(params: Mapping[str, Any]) -> dict[str, str]:
    """Each value as JSON, or by its length if that is long."""

    def brief(value: Any) -> str:
        text = json.dumps(value, sort_keys=True, ensure_ascii=False)
        is_long = len(text) > _LONGEST_OPTION and isinstance(value, list | dict)
        return f"{len(value):,} entries" if is_long else printable(text)

    return {name: brief(value) for name, value in params.items()}


@dataclass(frozen=True)
class Parent:
    sha256: str
    """Of the release's record, as its `SHA256SUMS` gives it."""
    version: str
    credit: Mapping[str, Any] | None
    """None if the files that say who made it were not there."""
    studies: Sequence[str]
    """Those of its studies that were taken."""
    options: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """By study, in brief. Empty for a release that is known only as another's parent."""
    tables: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """The `study`, `rows` and `content` of each. Likewise."""

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> Parent:
        """From anyone's record. The credit must pass as the `[publish]` section would."""
        parent = cls(**fields)
        check_version(parent.version)
        publish_settings(parent.credit or {})
        options = [option for named in parent.options.values() for option in named.items()]
        names = [*parent.studies, *parent.options, *parent.tables, *(name for name, _ in options)]
        if not (
            SHA256.fullmatch(parent.sha256)
            and all(name.isidentifier() for name in names)
            and all(text.isprintable() for _, text in options)
            and all(
                type(table["rows"]) is int and table["study"] in parent.options and table["content"]
                for table in parent.tables.values()
            )
        ):
            raise ValueError("not a release's credit")
        return parent

    @property
    def settings(self) -> Settings:
        return publish_settings(self.credit or {})

    @property
    def citation(self) -> str:
        return self.settings.citation(self.version)

    @property
    def is_direct(self) -> bool:
        return bool(self.options)

    def described(self) -> dict[str, Any]:
        """For other programs."""
        named = {"version": self.version, "sha256": self.sha256, "citation": self.citation}
        return {**(self.credit or {}), **named, "studies": self.studies}

    def as_ancestor(self) -> Parent:
        return replace(self, options={}, tables={})

    def within(self, studies: Collection[str]) -> Parent:
        return replace(
            self,
            studies=sorted(name for name in self.studies if name in studies),
            options={name: given for name, given in self.options.items() if name in studies},
            tables={name: t for name, t in self.tables.items() if t["study"] in studies},
        )

    def joined(self, other: Parent) -> Parent:
        """Of the same release. What it said of itself counts for more than what others said."""
        best = max((self, other), key=lambda p: (p.credit is not None, p.is_direct))
        return replace(
            best,
            studies=sorted({*self.studies, *other.studies}),
            options={**other.options, **self.options},
            tables={**other.tables, **self.tables},
        )


class LostCreditError(StoreError):
    """Only the release itself can make it good."""


def _read(store: Location, path: str) -> Parent:
    try:
        with well_formed(store, path):
            return Parent.of(read_record(store, path))
    except DamagedFileError as error:
        problem = f"the credit for a release, and is {error.problem}; seed from it again"
        raise LostCreditError(f"{store.describe(path)} is {problem}") from None


def stored_parents(store: Location, studies: Collection[str] | None = None) -> list[Parent]:
    """Those that gave something to these studies, by default to any."""
    return _giving_to(
        (_read(store, path) for path in filter(_FILE.fullmatch, store.list(PARENTS))), studies
    )


def _giving_to(parents: Iterable[Parent], studies: Collection[str] | None) -> list[Parent]:
    kept = (parent if studies is None else parent.within(studies) for parent in parents)
    return sorted((p for p in kept if p.studies), key=lambda p: (p.citation, p.sha256))


def damaged_parents(store: Location) -> dict[str, str]:
    problems = {}
    for path in filter(_FILE.fullmatch, store.list(PARENTS)):
        try:
            _read(store, path)
        except LostCreditError as error:
            problems[path] = str(error)
    return problems


def remember(store: Location, parent: Parent) -> None:
    path, known = f"{PARENTS}/{parent.sha256}.json", None
    with suppress(MissingFileError, LostCreditError):
        known = _read(store, path)
        parent = known.joined(parent)
    if parent != known:
        write_record(store, path, vars(parent))


def lineage(release: Release, params: Mapping[str, Mapping[str, Any]]) -> list[Parent]:
    """The release, for the studies whose parameters are given, and then its own parents."""
    record, credit = release.record, credit_of(release)
    with well_formed(release, RECORD):
        tables = {
            t.name: {"study": t.study, "rows": t.rows, "content": t.content}
            for t in record.tables
            if t.study in params
        }
        itself = Parent(
            release.identity,
            record.version,
            credit,
            sorted(params),
            {study: brief_options(given) for study, given in params.items()},
            tables,
        )
        ancestors = (Parent.of(fields).as_ancestor() for fields in record.parents)
        return [Parent.of(vars(itself)), *_giving_to(ancestors, params)]


def credit_of(release: Release) -> Mapping[str, Any] | None:
    """None if its record does not say, and its other files were not fetched."""
    if release.record.credit is not None:
        with well_formed(release, RECORD):
            return publish_settings(release.record.credit).as_credit()
    if not release.is_there(_PACKAGE):
        return None
    with well_formed(release, _PACKAGE):
        return publish_settings(_credit_in_files(release)).as_credit()


def _credit_in_files(release: Release) -> dict[str, Any]:
    """The data package has all of it, but for which creators are organisations."""
    package = json.loads(release.read(_PACKAGE))
    described = json.loads(release.read(_CROISSANT)) if release.is_there(_CROISSANT) else {}
    kinds = {creator["name"]: creator["@type"] for creator in described.get("creator", ())}
    creators = [
        {
            "name": creator["title"],
            "affiliation": creator.get("organization"),
            "orcid": creator.get("path"),
            "is_organization": kinds.get(creator["title"]) == "sc:Organization",
        }
        for creator in package.get("contributors", ())
    ]
    (licence,) = package.get("licenses", [{}])
    address = licence.get("path")
    is_usual_address = address == Settings(license=licence.get("title")).license_address
    credit = {
        "title": package["title"],
        "creators": [{key: value for key, value in c.items() if value} for c in creators],
        "license": licence.get("title"),
        "license_url": None if is_usual_address else address,
        "doi": package.get("id"),
        "url": package.get("homepage"),
        "date": package.get("created", "")[:10],
    }
    return {key: value for key, value in credit.items() if value}
