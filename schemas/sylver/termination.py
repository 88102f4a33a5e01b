"""Why Sylver Coinage ends: heights, their fall on every move, and the longest plays."""

from cgtatlas.schemas.table import Column, Table

_GENERATORS = Column("generators", "string", "The minimal generators, upward, separated by spaces.")
_GCD = Column("gcd", "int64", "Their greatest common divisor; 0 for the empty position.")
_SCALED_GENUS = Column("scaled_genus", "int64", "The gaps of the position divided by its gcd.")
_HEIGHT = Column("height", "string", "The ordinal height, such as ω·2 + 3.")

TERMINATION_HEIGHTS = Table(
    "termination_heights",
    "The ordinal heights of chosen positions, with the two counts that give them.",
    (
        _GENERATORS,
        _GCD,
        Column(
            "prime_factors",
            "int32",
            "The primes of the gcd, counted with repeats. Null for the empty position.",
            nullable=True,
        ),
        _SCALED_GENUS,
        _HEIGHT,
    ),
    key=("generators",),
)

TERMINATION_MOVES = Table(
    "termination_moves",
    "Every legal move from 2 to max_move, from every position of at most three minimal "
    "generators up to max_number, the empty one included, under two measures.",
    (
        _GENERATORS,
        Column("largest_generator", "int32", "The last of them; 0 for the empty position."),
        Column("move", "int32", "The number named."),
        _GCD,
        _SCALED_GENUS,
        _HEIGHT,
        Column("gcd_after", "int64", "The gcd after the move."),
        Column("scaled_genus_after", "int64", "The scaled genus after the move."),
        Column("height_after", "string", "The height after the move."),
        Column("has_height_fallen", "bool", "Whether the move lowers the height."),
        Column(
            "has_distinct_measure_fallen",
            "bool",
            "Whether it lowers the pair (distinct primes of the gcd, scaled genus), compared in "
            "that order. The empty position is above every pair.",
        ),
    ),
    key=("generators", "move"),
)

TERMINATION_PLAYS = Table(
    "termination_plays",
    "The longest play from each opening, found by searching every line of play.",
    (
        _GENERATORS,
        Column("genus", "int64", "The number of gaps."),
        _HEIGHT,
        Column("longest_length", "int32", "The moves in a longest play, the final 1 included."),
        Column("longest_play", "list<int32>", "One such play."),
        Column("reachable_positions", "int64", "The positions that play can reach, and this one."),
    ),
    key=("generators",),
)
