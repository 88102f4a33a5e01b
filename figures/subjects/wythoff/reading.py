"""The parts of the stored tables that figures and claims share."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from cgtatlas.figures.tables import Tables

COLD = "A position is cold if the player to move loses."


def window(tables: Tables, side: int) -> NDArray[np.int64]:
    """The Grundy values of the squares below `side`, which is at most 128."""
    squares = tables.frame("wythoff_corner").sort_values(["row", "column"])
    values = squares.grundy.to_numpy(np.int64).reshape(squares.row.nunique(), -1)
    return values[:side, :side]


def first_pairs(tables: Tables, count: int) -> pd.DataFrame:
    """Cold pairs 1 to `count`."""
    return tables.frame("wythoff_cold", where={"pair": range(1, count + 1)})


def unused(pairs: pd.DataFrame) -> list[int]:
    """The numbers below the last larger heap that none of these pairs has."""
    return sorted(set(range(1, pairs.larger.max())) - {*pairs.smaller, *pairs.larger})
