"""A statement about every row of a table: within the essay's range, and then past it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from cgtatlas.figures.claims.claim import Finding, Further
from cgtatlas.figures.claims.values import Example, share
from cgtatlas.figures.tables import require

NO_EXCEPTION = {"exceptions": 0, "cases": None, "first exception": None}
"""What an essay means by "every" or "never". `Cases.exceptions` computes these values."""


def _failures(
    pieces: Iterable[pd.DataFrame], fails: str, sentence: str
) -> tuple[int, Example | None]:
    count, first = 0, None
    for rows in pieces:
        failing = rows.query(fails, engine="python")
        count += len(failing)
        first = first or next(iter(failing.head(1).to_dict("records")), None)
    case = {str(name): value for name, value in (first or {}).items()}
    return count, Example(sentence, case | {"count": count}) if first else None


@dataclass(frozen=True)
class Cases:
    """`fails` is a pandas query for the rows that contradict the statement.

    `sentence` describes the first of them. In braces it names columns, or `count` for them all.
    """

    within: pd.DataFrame
    past: Iterable[pd.DataFrame] = ()
    """In pieces, since a store may have millions of rows there."""
    reach: str | None = None
    """How far those go, or None if the store goes no further than the essay."""

    def further(self, fails: str, sentence: str) -> Further | None:
        return Further(self.reach, _failures(self.past, fails, sentence)[1]) if self.reach else None

    def exceptions(self, fails: str, sentence: str) -> Finding:
        count, first = _failures([self.within], fails, sentence)
        return Finding((count, len(self.within), first), self.further(fails, sentence))

    def totals(self, *columns: str) -> list[int]:
        return [int(self.within[column].sum()) for column in columns]


def shares(parts: "pd.Series[int]", wholes: "pd.Series[int]") -> "pd.Series[Any]":
    return pd.Series(list(map(share, parts, wholes)), parts.index, object)


def split(rows: pd.DataFrame, is_within: "pd.Series[bool]", reach: str) -> Cases:
    return Cases(rows[is_within], [rows[~is_within]], None if is_within.all() else reach)


def to_genus(rows: pd.DataFrame, genus: int, study: str) -> Cases:
    require(len(rows) and rows.genus.max() >= genus, f"the study {study} to genus {genus}")
    return split(rows, rows.genus <= genus, f"genus {rows.genus.max()}")
