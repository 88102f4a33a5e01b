"""The essays' range of a table, and what the store has past it."""

from collections.abc import Iterable

import pandas as pd

from cgtatlas.figures.claim import Further
from cgtatlas.figures.tables import require

CENSUS_GENUS = 16
SEARCH_GENUS = 20


def split(rows: pd.DataFrame, genus: int, study: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    require(rows.genus.max() >= genus, f"{study} to genus {genus}")
    return rows[rows.genus <= genus], rows[rows.genus > genus]


def further(past: pd.DataFrame, counterexamples: Iterable[str]) -> Further | None:
    """The counterexamples come in order of genus, and only the first is read."""
    if past.empty:
        return None
    return Further(f"genus {past.genus.max()}", next(iter(counterexamples), None))
