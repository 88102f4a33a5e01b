"""A statement about every value: on day 2, where the essay makes it, and then on day 3."""

from collections.abc import Callable

import pandas as pd

from cgtatlas.figures.claim import Finding, Further
from cgtatlas.figures.subjects.partizan.reading import born_by, pretty
from cgtatlas.figures.tables import Tables
from cgtatlas.figures.words import counted

DAY_2 = "The canonical forms of the 22 values born by day 2."


def no_exceptions(tables: Tables, is_exception: Callable[[pd.DataFrame], pd.Series]) -> Finding:
    values = born_by(tables, 3)
    found = values[is_exception(values)]
    early = found[found.birthday <= 2]
    computed = counted(len(early), "exception")
    if len(early):
        computed += f", first {_described(early)}"
    later = f"{_described(found)}; {len(found):,} in all" if len(found) else None
    return Finding(computed, agrees=early.empty, further=Further("day 3", later))


def _described(found: pd.DataFrame) -> str:
    first = found.iloc[0]
    return f"{pretty(first.canonical)} (outcome {first.outcome}, R = {first.richman})"
