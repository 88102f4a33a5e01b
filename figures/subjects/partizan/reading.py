"""What the Richman figures and claims read alike."""

import re

import pandas as pd

from cgtatlas.figures.tables import Tables

OUTCOMES = {
    "L": "Left wins",
    "N": "the first player wins",
    "P": "the second player wins",
    "R": "Right wins",
}
_SIGNS = str.maketrans({"^": "↑", "v": "↓", "*": "∗", "-": "−"})


def pretty(canonical: str) -> str:
    """A form's text with the signs that books use."""
    doubled = re.sub(r"[\^v]2(?![0-9])", lambda found: "⇑⇓"[found[0] == "v2"], canonical)
    return doubled.translate(_SIGNS)


def born_by(tables: Tables, day: int) -> pd.DataFrame:
    """The values, simplest first, indexed by their canonical text."""
    values = tables.frame("values")
    return values[values.birthday <= day].set_index("canonical", drop=False).rename_axis(None)


def day2_order(tables: Tables) -> pd.DataFrame:
    ids = range(len(born_by(tables, 2)))
    return tables.frame("values_order", where={"lower_id": ids, "upper_id": ids})
