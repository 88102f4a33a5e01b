"""The moves that the claims rest on, whatever else the store holds."""

from __future__ import annotations

from collections.abc import Callable

import pandas as pd

from cgtatlas.figures.claim import Further
from cgtatlas.figures.tables import Tables, require

_MAX_NUMBER, _MAX_MOVE = 20, 100
DOMAIN = (
    f"All moves up to {_MAX_MOVE} from all positions of at most three generators up to "
    f"{_MAX_NUMBER}."
)


def domain_moves(tables: Tables) -> pd.DataFrame:
    where = {"largest_generator": range(_MAX_NUMBER + 1), "move": range(_MAX_MOVE + 1)}
    moves = tables.frame("termination_moves", where=where)
    is_whole = (moves.largest_generator.max(), moves.move.max()) == (_MAX_NUMBER, _MAX_MOVE)
    require(is_whole, f"generators to {_MAX_NUMBER} and moves to {_MAX_MOVE}")
    return moves


def first_exception(
    tables: Tables, columns: list[str], is_exception: Callable[[pd.DataFrame], pd.Series[bool]]
) -> Further | None:
    """Over every stored move, if there are more than the domain's."""
    total = tables.rows("termination_moves")
    if total == len(domain_moves(tables)):
        return None
    for batch in tables.batches("termination_moves", ["generators", "move", *columns]):
        rows = batch.to_pandas()
        if len(failing := rows[is_exception(rows)]):
            first = failing.iloc[0]
            return Further(f"{total:,} moves", f"{first.move} after {{{first.generators}}}")
    return Further(f"{total:,} moves")
