"""The search costs, as the claims compare them."""

import pandas as pd

from cgtatlas.figures.subjects.sylver.search.ranges import SEARCH_GENUS, split
from cgtatlas.figures.tables import Tables

PLAIN = "smallest_first"


def by_genus(
    tables: Tables, value: str, across: str, **where: str
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A summary column, spread across the searches or the orders: to genus 20, and past it."""
    rows = tables.frame("sylver_search_summary", where=where)
    spread = rows.pivot(index="genus", columns=across, values=value)
    return split(spread.reset_index(), SEARCH_GENUS, "sylver_search")


def by_position(tables: Tables, order: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each search's closures under one order: to genus 20, and past it."""
    columns = ["genus", "position", "search", "closures"]
    rows = tables.frame("sylver_search_costs", columns, where={"move_order": order})
    spread = rows.pivot(index=["genus", "position"], columns="search", values="closures")
    return split(spread.reset_index("genus"), SEARCH_GENUS, "sylver_search")
