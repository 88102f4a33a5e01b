"""The tables of the study `sylver_search`."""

from cgtatlas.schemas.sylver.search.pairing import GENUS, PAIRED, POSITION
from cgtatlas.schemas.table import Column, Table

UNDER_EVERY_ORDER = ("finishing", "told_depth")
DEEPENING = ("fresh_depths", "mover_bounds", "both_bounds")

_SEARCH = Column(
    "search",
    "string",
    "`finishing` solves the position and skips struck moves, and `full` skips none. The rest prove "
    "a win within d plies. Three try d = 1, 3, 5, …: `fresh_depths` with a new depth table for the "
    "mover at each d, `mover_bounds` with the mover's bounds kept, `both_bounds` with both "
    "players'. `told_depth` starts at the right d, with depth tables for both.",
    choices=("full", *UNDER_EVERY_ORDER, *DEEPENING),
)
_MOVE_ORDER = Column("move_order", "string", "The order's name, or its rule if it has no name.")

COSTS = Table(
    "sylver_search_costs",
    "What each search of each paired position costs under each move order, from an empty table.",
    (
        POSITION,
        GENUS,
        _SEARCH,
        _MOVE_ORDER,
        Column("closures", "int64", "How many moves were made, struck ones included."),
        Column(
            "root_moves_tried",
            "int16",
            "The place in the order, from 1 and with struck moves, of the winner that was found.",
        ),
        Column(
            "proof_depth",
            "int16",
            "The d at which the proof succeeded. Null for `finishing` and `full`.",
            nullable=True,
        ),
    ),
    key=("position", "search", "move_order"),
)

SUMMARY = Table(
    "sylver_search_summary",
    "The costs by genus, each against the finishing search under the same order.",
    (
        GENUS,
        _SEARCH,
        _MOVE_ORDER,
        Column("rule", "string", "How the order ranks moves. Ties go to the smaller move."),
        PAIRED,
        Column("closures", "int64", "The closures over all the positions."),
        Column(
            "cheaper_than_finishing",
            "int64",
            "Positions on which the search takes fewer closures than `finishing`.",
        ),
        Column("median_ratio", "string", "The median of its cost over finishing's, as a fraction."),
    ),
    key=("genus", "search", "move_order"),
)
