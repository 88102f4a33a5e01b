"""How a claim is declared. `rule.py` judges it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from cgtatlas.figures.claims.values import Example
from cgtatlas.figures.tables import Tables


@dataclass(frozen=True)
class Further:
    """The same statement, tried on all that the store has past the essay's range."""

    reach: str
    """As in "genus 30"."""
    counterexample: Example | None = None
    """The first one, or None if the statement holds throughout."""


@dataclass(frozen=True)
class Finding:
    """What a claim's check has computed: one value, or one for each label, in their order."""

    computed: object
    further: Further | None = None


@dataclass(frozen=True)
class Headline:
    value: str
    text: str


Check = Callable[[Tables], object]
"""Returns a `Finding`, or just what it has computed."""
Announce = Callable[[Tables], Headline]


@dataclass(frozen=True)
class Claim:
    id: str
    statement: str
    published: object
    """One value, or several by label. None marks a value that the essay does not give."""
    check: Check
    definition: str
    section: str | None = None
    figure: str | None = None
    assumed: str | None = None
    """A choice that the essay leaves open, and that none of its numbers confirms."""
    differs: str | None = None
    """Why a sound store does not give the published values, if it does not."""

    def __post_init__(self) -> None:
        texts = [self.id, self.statement, self.definition]
        texts += filter(None, (self.section, self.figure, self.assumed, self.differs))
        labels = self.published if isinstance(self.published, Mapping) else ()
        if not all(isinstance(text, str) for text in (*texts, *labels)):
            raise TypeError("a claim's id, statement, definition, labels and notes are texts")


@dataclass
class Ledger:
    """The claims and headlines of one module, in the order written."""

    claims: list[Claim] = field(default_factory=list)
    headlines: list[Announce] = field(default_factory=list)

    def claim(
        self, id: str, statement: str, *, published: object, definition: str, **notes: str
    ) -> Callable[[Check], Check]:
        """Decorates a check. The notes are `section`, `figure`, `assumed` and `differs`."""

        def declare(check: Check) -> Check:
            self.claims.append(Claim(id, statement, published, check, definition, **notes))
            return check

        return declare

    def section(self, title: str, figure: str, terms: str) -> "EssaySection":
        return EssaySection(self, title, figure, terms)

    def headline(self, announce: Announce) -> Announce:
        self.headlines.append(announce)
        return announce


@dataclass(frozen=True)
class EssaySection:
    """Declares claims that share a section, a figure, and the terms that end each definition."""

    ledger: Ledger
    title: str
    figure: str
    terms: str

    def __call__(
        self,
        id: str,
        statement: str,
        published: Mapping[str, object],
        check: Check,
        definition: str = "",
        **notes: str,
    ) -> None:
        definition = f"{definition} {self.terms}".strip()
        notes = {"section": self.title, "figure": self.figure} | notes
        self.ledger.claims.append(Claim(id, statement, published, check, definition, **notes))
