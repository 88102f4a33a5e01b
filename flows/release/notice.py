"""The notice of who made a release and on what terms, and the same for each that it builds on."""

from collections.abc import Iterator

from cgtatlas.figures.words import listing
from cgtatlas.flows.planning.publish_settings import Settings
from cgtatlas.flows.release.dataset import Dataset
from cgtatlas.flows.release.parents import Parent

NOTICE = "NOTICE.txt"
SCOPE = (
    "This release includes results from the releases below, joined with others and perhaps taken"
    " further. Those results keep their own creators and terms, whatever the licence of this one."
    " Please cite them too."
)


def licence_text(settings: Settings) -> str:
    return (
        f"{settings.license}, {settings.license_address}" if settings.license else "none is stated"
    )


def taken(parent: Parent) -> str:
    return f"It gave results to {listing(parent.studies, len(parent.studies))}."


def parent_notices(dataset: Dataset) -> Iterator[str]:
    """Paragraphs of plain text."""
    if dataset.parents:
        yield SCOPE
    for parent in dataset.parents:
        terms = licence_text(parent.settings) if parent.credit else "not known"
        yield f"{parent.citation}\nLicence: {terms}\n{taken(parent)}"


def notice(dataset: Dataset) -> str:
    own = f"{dataset.citation}\nLicence: {licence_text(dataset.settings)}"
    return "\n\n".join([own, *parent_notices(dataset)]) + "\n"
