"""What the figures and the claims both read from the tables."""

from fractions import Fraction

import pandas as pd

from cgtatlas.figures.subjects.sylver.search.naming import PLAIN
from cgtatlas.figures.tables import Tables, require

REPLIES_EXAMPLE = "5 11 19"
"""The position whose gaps are 1 2 3 4 6 7 8 9 12 13 14 17 18 23 28."""


def bracketed(position: object) -> str:
    return f"⟨{str(position).replace(' ', ',')}⟩"


def survivors_of(tables: Tables, position: str) -> pd.DataFrame:
    moves = tables.frame("sylver_shortlists_moves", where={"position": position})
    require(len(moves), f"the shortlist of {bracketed(position)}")
    return moves


def order_scores(tables: Tables) -> pd.DataFrame:
    """For each genus, quantity and direction, beside the exact scores of chance."""
    chance = tables.frame("sylver_shortlists_chance").drop(columns="positions")
    for column in ("expected_winner_first", "expected_winner_place_sum"):
        chance[column] = chance[column].astype(object).map(Fraction)
    return tables.frame("sylver_shortlists_orders").merge(chance, on="genus")


def by_genus(tables: Tables, value: str, across: str, **where: str) -> pd.DataFrame:
    """A column of the search summary, spread across the searches or the orders."""
    rows = tables.frame("sylver_search_summary", where=where)
    return rows.pivot(index="genus", columns=across, values=value).reset_index()


def by_position(tables: Tables, order: str = PLAIN) -> pd.DataFrame:
    """The closures of each search under one order, and as `plain_…` with the smallest first."""
    columns = ["genus", "position", "search", "closures"]
    own, plain = (
        tables.frame("sylver_search_costs", columns, where={"move_order": name}).pivot(
            index=["genus", "position"], columns="search", values="closures"
        )
        for name in (order, PLAIN)
    )
    rows = own.join(plain.add_prefix("plain_")).reset_index()
    return rows.assign(name=rows.position.map(bracketed))
