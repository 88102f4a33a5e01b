"""One module's claims and headlines, judged against a store."""

from contextlib import suppress
from typing import Any

from cgtatlas.figures.claims.claim import Ledger
from cgtatlas.figures.claims.rule import judge
from cgtatlas.figures.tables import Tables, TooShallowError


def perform(ledger: Ledger, tables: Tables) -> tuple[dict[str, Any], dict[str, bytes]]:
    rows = [judge(claim, tables) for claim in ledger.claims]
    headlines = []
    for announce in ledger.headlines:
        with suppress(TooShallowError):
            headlines.append(vars(announce(tables)))
    return {"rows": rows, "headlines": headlines, "opened": sorted(tables.opened)}, {}
