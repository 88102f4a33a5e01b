"""What the figures and the claims both read from the tables."""

from fractions import Fraction

import pandas as pd

from cgtatlas.figures.tables import Tables, require

REPLIES_EXAMPLE = "5 11 19"
"""The position whose gaps are 1 2 3 4 6 7 8 9 12 13 14 17 18 23 28."""


def bracketed(position: object) -> str:
    return f"⟨{str(position).replace(' ', ',')}⟩"


def survivors_of(tables: Tables, position: str) -> pd.DataFrame:
    moves = tables.frame("sylver_shortlists_moves", where={"position": position})
    require(len(moves), f"the shortlist of {bracketed(position)}")
    return moves


def chance(tables: Tables) -> pd.DataFrame:
    """By genus, with the fractions read."""
    rows = tables.frame("sylver_shortlists_chance")
    for column in ("expected_winner_first", "expected_winner_place_sum"):
        rows[column] = pd.Series(list(map(Fraction, rows[column])), rows.index, object)
    return rows


def order_scores(tables: Tables) -> pd.DataFrame:
    """By genus and `rule`, such as "least frobenius_left"."""
    rows = tables.frame("sylver_shortlists_orders")
    rows["rule"] = rows.pop("direction") + " " + rows.pop("quantity")
    return rows


def search_summary(tables: Tables) -> pd.DataFrame:
    rows = tables.frame("sylver_search_summary")
    rows["median_ratio"] = [float(Fraction(text)) for text in rows.median_ratio]
    return rows
