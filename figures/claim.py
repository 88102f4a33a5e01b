"""How a claim of the essays is declared and judged."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, get_args

from cgtatlas.figures.tables import Tables, TooShallowError
from cgtatlas.figures.words import show

Expected = Literal["reproduced", "differs", "definition_unknown"]


@dataclass(frozen=True)
class Further:
    """The same statement, tried on all that the store has past the essay's range."""

    reach: str
    """As in "genus 30"."""
    counterexample: str | None = None
    """The first one, or None if the statement holds throughout."""


@dataclass(frozen=True)
class Finding:
    """What a claim's check has computed."""

    computed: object
    agrees: bool | None = None
    """Needed only where comparing the two values' spellings would not decide."""
    further: Further | None = None


@dataclass(frozen=True)
class Headline:
    value: str
    text: str


Check = Callable[[Tables], object]
"""Returns a `Finding`, or just the computed value."""
Announce = Callable[[Tables], Headline]


@dataclass(frozen=True)
class Claim:
    id: str
    statement: str
    published: object
    definition: str
    expected: Expected
    check: Check

    def judge(self, tables: Tables) -> dict[str, str | None]:
        """Its columns of the ledger."""
        row: dict[str, str | None] = {
            "id": self.id,
            "statement": self.statement,
            "published": show(self.published),
            "definition": self.definition,
            "expected_status": self.expected,
        }
        row |= dict.fromkeys(("computed", "reason", "further_status", "reach", "counterexample"))
        try:
            finding = self.check(tables)
        except TooShallowError as error:
            return row | {"status": "not_computed", "reason": str(error)}
        if not isinstance(finding, Finding):
            finding = Finding(finding)
        row["computed"] = show(finding.computed)
        agrees = row["computed"] == row["published"] if finding.agrees is None else finding.agrees
        if self.expected == "definition_unknown":
            row["status"] = self.expected
        else:
            row["status"] = "reproduced" if agrees else "differs"
        # What fails within the essay's range has no first counterexample beyond it.
        if (further := finding.further) and row["status"] != "differs":
            row["further_status"] = "holds" if further.counterexample is None else "fails"
            row |= {"reach": further.reach, "counterexample": further.counterexample}
        return row


@dataclass
class Ledger:
    """The claims and headlines of one module, in the order written."""

    claims: list[Claim] = field(default_factory=list)
    headlines: list[Announce] = field(default_factory=list)

    def claim(
        self,
        id: str,
        statement: str,
        *,
        published: object,
        definition: str,
        expected: Expected = "reproduced",
    ) -> Callable[[Check], Check]:
        if expected not in get_args(Expected):
            raise ValueError(f"expected= is one of {get_args(Expected)}, not {expected!r}")
        if not all(isinstance(text, str) for text in (id, statement, definition)):
            raise TypeError("a claim's id, statement and definition are texts")

        def declare(check: Check) -> Check:
            self.claims.append(Claim(id, statement, published, definition, expected, check))
            return check

        return declare

    def headline(self, announce: Announce) -> Announce:
        self.headlines.append(announce)
        return announce
