"""The essay's positions within the stored tables."""

from math import comb
from typing import Any

import pandas as pd

from cgtatlas.figures.claims.cases import shares
from cgtatlas.figures.tables import Tables, require

# The essay gives only the total, 3,696. These strips for 2 to 8 coins add up to it.
ESSAY_STRIPS = {2: 16, 3: 14, 4: 14, 5: 12, 6: 12, 7: 11, 8: 11}
EXAMPLE = (1, 2, 4, 7, 9, 11)
RULES = {
    "low_bits": "most low bits in common",
    "fewest_low_bits": "fewest low bits in common",
    "high_bits": "least XOR first",
    "nearest": "nearest two first",
    "neighbours_from_bottom": "neighbours, from the bottom",
    "neighbours_from_top": "neighbours, from the top",
    "nested": "lowest with highest",
    "halves": "lower half with upper half",
}


def essay_rows(tables: Tables, name: str) -> pd.DataFrame:
    """Of `welter_census` or `welter_readings`."""
    rows = tables.frame(name)
    rows = rows[rows.top_square < rows.coin_count.map(ESSAY_STRIPS)]
    reached = rows.groupby("coin_count").top_square.max() + 1
    most = tables.limit("max_coins") or max(ESSAY_STRIPS)
    wanted = {coins: strip for coins, strip in ESSAY_STRIPS.items() if coins <= most}
    require(wanted and reached.to_dict() == wanted, "the default strips for 2 to 8 coins")
    return rows


def scores_of(rows: pd.DataFrame, by: str = "reading") -> "pd.Series[Any]":
    """How often each reading is right, exactly."""
    totals = rows.groupby(by)[["read_correctly", "positions"]].sum()
    return shares(totals.read_correctly, totals.positions)


def example(tables: Tables) -> tuple[list[tuple[int, int]], int]:
    """The stored matching and value of the essay's example."""
    rank = sum(comb(square, place) for place, square in enumerate(EXAMPLE, 1))
    where = {"coin_count": len(EXAMPLE), "rank": rank}
    rows = tables.frame("welter_positions", ["partners", "grundy"], where)
    require(len(rows), "6 coins on 12 squares")
    mates = zip(EXAMPLE, rows.partners.iloc[0].tolist(), strict=True)
    return [(a, b) for a, b in mates if a < b], int(rows.grundy.iloc[0])
