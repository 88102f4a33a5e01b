"""Tables of random values born on day 4."""

from cgtatlas.schemas.partizan import values
from cgtatlas.schemas.table import Column, Table

_DRAWS = Column("draws", "int64", "How many values were drawn.")

SAMPLE = Table(
    "day4_sample",
    "Values born on day 4, each from two random antichains of day 3. The draws are "
    "independent, so values repeat, and they are not uniform on values.",
    (
        values.DRAW,
        values.CANONICAL,
        values.BIRTHDAY,
        values.OUTCOME,
        values.RICHMAN,
        *values.STOPS,
        *values.KINDS,
    ),
    key=("draw",),
)
ESTIMATES = Table(
    "day4_estimates",
    "Estimates for one random draw, which is not a uniform value of day 4. A chance has "
    "Wilson's interval, and the mean a normal one.",
    (
        Column(
            "quantity",
            "string",
            "A column of `day4_sample`; `auction_winner`; or `is_contradiction`, where one "
            "player always wins by turns and the other wins the auction.",
        ),
        Column("category", "string", "The quantity's value whose chance is estimated, or `mean`."),
        _DRAWS,
        Column("hits", "int64", "The draws in the category. Null for a mean.", nullable=True),
        Column("estimate", "float64", "The share of draws in the category, or the mean."),
        *values.INTERVAL,
    ),
    key=("quantity", "category"),
)
SUMMARY = Table(
    "day4_summary",
    "How the day-4 sample was drawn, and how often its values repeat.",
    (
        Column("seed", "int64", "The seed of the draws."),
        Column("max_options", "int8", "The most options drawn for one side."),
        Column("forms_tried", "int64", "The draws, and the forms passed over as older values."),
        _DRAWS,
        values.VALUE_COUNT,
        Column("commonest", "string", "The canonical form that was drawn most often."),
        Column("commonest_draws", "int64", "How often it was drawn."),
    ),
    key=("seed",),
)
