"""The tables of the study `sylver_shortlists`."""

from cgtatlas.schemas.sylver.search.pairing import GENUS, PAIRED, POSITION
from cgtatlas.schemas.table import Column, Table

POSITIONS = Table(
    "sylver_shortlists_positions",
    "The shortlist of each paired position: its survivors, the moves that are not struck.",
    (
        POSITION,
        GENUS,
        Column("moves", "int64", "How many gaps above 1 there are."),
        Column("survivors", "int64", "How many moves are not struck."),
        Column("winning_moves", "int64", "How many moves win."),
        Column("unanswered_survivors", "int64", "How many survivors leave no surviving reply."),
        Column(
            "proof_depth",
            "int16",
            "The fewest plies within which the mover can force the opponent to have no survivor.",
        ),
    ),
    key=("position",),
)

MOVES = Table(
    "sylver_shortlists_moves",
    "Each survivor of each paired position.",
    (
        POSITION,
        GENUS,
        Column("move", "int16", "The number named."),
        Column("is_winning", "bool", "Whether it leaves a lost position."),
        Column("surviving_replies", "int16", "How many of the replies are not struck."),
    ),
    key=("position", "move"),
)

ORDERS = Table(
    "sylver_shortlists_orders",
    "Each scan quantity as an order of the survivors, with ties to the smaller move, and as a "
    "sieve that keeps the survivors that tie for first place.",
    (
        GENUS,
        Column("quantity", "string", "What is measured of each survivor."),
        Column("direction", "string", "Which end goes first.", choices=("least", "most")),
        PAIRED,
        Column("winner_first", "int64", "Positions in which the first survivor wins."),
        Column(
            "winner_place_sum", "int64", "The first winner's place, from 1, summed over them all."
        ),
        Column(
            "sieve_kept", "int64", "How many survivors the sieve keeps, over all the positions."
        ),
        Column("sieve_drops_every_winner", "int64", "Positions in which it keeps no winner."),
        Column("sieve_drops_only_winner", "int64", "Those of them that have exactly one winner."),
    ),
    key=("genus", "quantity", "direction"),
)

CHANCE = Table(
    "sylver_shortlists_chance",
    "What a uniformly random order of the survivors scores on average, as exact fractions.",
    (
        GENUS,
        PAIRED,
        Column(
            "expected_winner_first",
            "string",
            "The sum of w/n over positions with w winners among n survivors.",
        ),
        Column("expected_winner_place_sum", "string", "The sum of (n + 1)/(w + 1) over them."),
    ),
    key=("genus",),
)
