"""What a publisher must be told about a release's credit, rights and size."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from cgtatlas.base.errors import StoreError
from cgtatlas.base.units import size_text
from cgtatlas.figures.words import listing
from cgtatlas.flows.planning.publish_settings import Settings
from cgtatlas.flows.release.dataset import Dataset
from cgtatlas.flows.release.notice import NOTICE
from cgtatlas.flows.release.parents import Parent, credit_of
from cgtatlas.flows.release.zenodo import MAX_RECORD_BYTES, rights
from cgtatlas.store.address import open_within
from cgtatlas.store.location import Location
from cgtatlas.store.release import Release, versions_in

_ATTRIBUTION_AT_MOST = {
    *("CC0-1.0", "PDDL-1.0", "Unlicense", "CC-BY-3.0", "CC-BY-4.0", "ODC-By-1.0"),
    *("CDLA-Permissive-1.0", "MIT", "Apache-2.0", "BSD-2-Clause", "BSD-3-Clause"),
}
"""Licences that let a work be changed and passed on under other terms."""


def with_own_doi(
    settings: Settings,
    destination: Location,
    parents: Sequence[Parent],
    note: Callable[[str], None],
) -> Settings:
    """Without a DOI that another release has, since a citation would then name the wrong data."""
    if not settings.doi:
        return settings
    others = [(f"the release that it builds on, {p.version},", p.credit) for p in parents]
    for version in versions_in(destination):
        with suppress(StoreError):
            sibling = Release(open_within(destination, version))
            others.append((sibling.name, credit_of(sibling)))
    for name, credit in others:
        if credit and credit.get("doi", "").lower() == settings.doi.lower():
            note(
                f"The DOI {settings.doi} is left out of this release: {name} has it already. Give"
                " each version its own doi, and one that stands for all versions as url."
            )
            return replace(settings, doi=None)
    return settings


def cautions(dataset: Dataset) -> Iterator[str]:
    settings = dataset.settings
    given = {"creators": settings.creators, "license": settings.license}
    if lacking := [key for key, value in given.items() if not value]:
        yield (
            f"The release states no {' and no '.join(lacking)}. For the next version, fill in"
            " the [publish] section of a --config file."
        )
    required = given | {"url": settings.address, "date": settings.date}
    if lacking := [key for key, value in required.items() if not value]:
        yield f"croissant.json is incomplete: Croissant requires {listing(lacking)} in [publish]."
    if not settings.spdx:
        right, why = rights(settings)["access_right"], "this" if settings.license else "no"
        yield (
            f".zenodo.json asks for {right} access, since Zenodo would make an open dataset with"
            f" {why} licence CC0."
        )
    for parent in dataset.parents:
        terms = parent.settings.license
        is_kept = terms is not None and terms == settings.license and "-ND-" not in terms
        if not (is_kept or terms in _ATTRIBUTION_AT_MOST):
            named = f"the licence {terms}" if terms else "no known licence"
            yield (
                f"Version {parent.version} of {parent.settings.title}, which this builds on, has"
                f" {named}. Make sure that you may pass its results on as you do; {NOTICE} says"
                " that they keep their terms."
            )
    if (size := sum(file.bytes for file in dataset.files.values())) > MAX_RECORD_BYTES:
        yield (
            f"The release has {size_text(size)}, and a Zenodo record takes"
            f" {size_text(MAX_RECORD_BYTES)}. Ask Zenodo for more, or deposit it without seed/."
        )
