"""The limits that a user can put on a figure's range."""

from typing import NamedTuple


class Limit(NamedTuple):
    help: str
    column: str | None
    """It cuts every table that has this column. Without one, a figure must ask for the limit."""
    comparison: str = "<="


LIMITS = {
    "max_genus": Limit("Only up to this genus.", "genus"),
    "min_genus": Limit("Only from this genus.", "genus", ">="),
    "heaps": Limit("Only the first N heaps.", None),
    "max_move": Limit("Only subtraction games with moves up to N.", "max_move"),
    "max_coins": Limit("Only Welter positions of up to N coins.", "coin_count"),
    "max_nodes": Limit("Only hydras of up to N nodes.", "nodes"),
}
