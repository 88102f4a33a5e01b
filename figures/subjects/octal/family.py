"""The 64 codes from 0.00 to 0.77, which the essay counts."""

import pandas as pd

from cgtatlas.figures.tables import Tables
from cgtatlas.octal.notation import read_codes

TWO_DIGIT = [str(code) for code in read_codes("two-digit")]


def at_limit(tables: Tables, limit: int | None = None) -> pd.DataFrame:
    """What a search to that many heaps finds, by code. A code that stopped sooner is left out."""
    found = ["code", "status", "preperiod", "period"]
    games = tables.frame("octal_survey", [*found, "heaps"], {"code": TWO_DIGIT}).set_index("code")
    if limit is None:
        return games
    where = {"code": TWO_DIGIT, "heap_limit": limit}
    early = tables.frame("octal_checkpoints", found, where).set_index("code").assign(heaps=limit)
    is_done = (games.heaps == limit) | ((games.status == "proved") & (games.heaps < limit))
    return pd.concat([games[is_done], early.drop(games.index[is_done], errors="ignore")])
