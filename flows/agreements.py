"""Rules, shared by studies, for when two different rows with one key can both be right."""

from cgtatlas.flows.study import Agreement, Row


def unless_equal(column: str) -> Agreement:
    """For rows that state their own extent in that column."""
    return lambda one, other: bool(one[column] != other[column])


def periods_agree(one: Row, other: Row) -> bool:
    """For a game that stops at the `heaps` that prove its period: the shorter row has no proof."""
    shorter, longer = sorted((one, other), key=lambda row: row["heaps"])
    return bool(
        shorter["heaps"] < longer["heaps"]
        and shorter["status"] != "proved"
        and shorter["max_value"] <= longer["max_value"]
    )
