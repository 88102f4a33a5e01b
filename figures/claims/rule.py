"""The one rule that gives every claim its status. docs/claims.md states it."""

from collections.abc import Mapping
from typing import Any

from cgtatlas.figures.claims.claim import Claim, Finding
from cgtatlas.figures.claims.facts import named
from cgtatlas.figures.claims.values import Stated, plain, spelled
from cgtatlas.figures.tables import Tables, TooShallowError
from cgtatlas.figures.words import listing

Row = dict[str, Any]


def agrees(published: object, computed: object) -> bool:
    if isinstance(published, Stated):
        return bool(published.holds(computed))
    return spelled(computed, like=published) == spelled(published)


def status_of(claim: Claim, all_agree: bool) -> str:
    return "reproduced" if all_agree else "definition_unknown" if claim.assumed else "differs"


def judge(claim: Claim, tables: Tables) -> Row:
    """Its columns of the ledger, with its `values` one by one and its `facts`."""
    published = claim.published if isinstance(claim.published, Mapping) else {"": claim.published}
    row: Row = {
        "id": claim.id,
        "section": claim.section,
        "figure": claim.figure,
        "statement": claim.statement,
        "published": _labelled(
            {label: spelled(value) for label, value in published.items() if value is not None}
        ),
        "definition": claim.definition,
        "assumption": claim.assumed,
        "expected_status": status_of(claim, all_agree=not claim.differs),
    }
    tables.asked.clear()
    try:
        result = claim.check(tables)
    except TooShallowError as error:
        return unjudged(row, str(error)) | {"tables": sorted(tables.asked)}
    finding = result if isinstance(result, Finding) else Finding(result)
    return row | _verdict(claim, published, finding) | {"tables": sorted(tables.asked)}


def unjudged(row: Row, reason: str) -> Row:
    """The row without any of its findings."""
    kept = ("id", "section", "figure", "statement", "published", "definition", "assumption")
    declared = {name: row.get(name) for name in (*kept, "expected_status", "tables")}
    return declared | {"status": "not_computed", "reason": reason}


def _verdict(claim: Claim, published: Mapping[str, object], finding: Finding) -> Row:
    computed = _by_label(list(published), finding.computed)
    values = [
        _compared(label, stated, computed[label])
        for label, stated in published.items()
        if stated is not None or computed[label] is not None
    ]
    facts = [
        fact
        for value in values
        for fact in named([claim.id, value["label"]], computed[value["label"]], value["computed"])
    ]
    if all(value["agrees"] is None for value in values):
        raise ValueError(f"the claim {claim.id} has no published value to check")
    wrong = [value for value in values if value["agrees"] is False]
    row: Row = {
        "status": status_of(claim, all_agree=not wrong),
        "computed": _labelled({value["label"]: value["computed"] for value in values}),
        "values": values,
        "facts": facts,
    }
    if wrong:
        row["explanation"] = claim.differs or f"The tables give {listing(map(_against, wrong))}."
    # Only what holds within the essay's range can have a first counterexample beyond it.
    elif further := finding.further:
        row |= {"further_status": "holds", "reach": further.reach}
        facts += named([claim.id, "reach"], further.reach, further.reach)
        if example := further.counterexample:
            row |= {"further_status": "fails", "counterexample": spelled(example)}
            facts += named([claim.id, "counterexample"], example, spelled(example))
    return row


def _compared(label: str, stated: object, computed: object) -> Row:
    value: Row = {"label": label, "computed": spelled(computed, like=stated)}
    if stated is None:
        return value | {"published": None, "agrees": None}
    return value | {"published": spelled(stated), "agrees": agrees(stated, computed)}


def _by_label(labels: list[str], computed: Any) -> Mapping[str, Any]:
    if isinstance(computed, Mapping):
        found = [computed[label] for label in labels]
    else:
        found = [computed] if len(labels) == 1 else list(computed)
    if len(found) != len(labels):
        raise ValueError(f"the check gives {len(found)} values for {len(labels)} labels")
    return dict(zip(labels, map(plain, found), strict=True))


def _labelled(texts: Mapping[str, Any]) -> str:
    return "; ".join(f"{label}: {text}" if label else text for label, text in texts.items())


def _against(value: Row) -> str:
    label = value["label"] and f" for “{value['label']}”"
    return f"{value['computed']}{label}, against the stated {value['published']}"
