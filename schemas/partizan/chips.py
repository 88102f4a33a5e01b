"""Tables of auctions with whole chips. Each column's name says by whose rules."""

from cgtatlas.schemas.partizan import values
from cgtatlas.schemas.table import Column, Table

_THRESHOLDS = (
    Column("chips", "int32", "How many chips the two players have together."),
    Column(
        "develin_payne_threshold",
        "string",
        "The least with which Left wins when the higher bidder says who moves: chips, with * if "
        "she needs the marker too, or `never`.",
    ),
    Column(
        "develin_payne_chips",
        "int32",
        "The chips in that threshold. Null if she never wins.",
        nullable=True,
    ),
    *(
        Column(
            f"kant_chips_{word}_marker",
            "int32",
            f"The least chips with which Left wins {word} the marker, when the higher bidder must "
            "move (Kant, Larsson, Rai and Upasany). Null if she never does.",
            nullable=True,
        )
        for word in ("with", "without")
    ),
)

VALUES = Table(
    "chips_values",
    "What Left needs to win the canonical form of each value born by day 3, by the chips in play.",
    (values.VALUE_ID, values.CANONICAL, values.RICHMAN, *_THRESHOLDS),
    key=("chips", "value_id"),
)
TIC_TAC_TOE = Table(
    "chips_tic_tac_toe",
    "What Left needs to win tic-tac-toe, by the chips in play. A draw is her loss.",
    (
        Column(
            "richman",
            "string",
            "The Richman value. Right wins with more than this share of the money.",
        ),
        *_THRESHOLDS,
    ),
    key=("chips",),
)
