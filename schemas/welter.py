"""Tables of Welter's game. Squares count from 0."""

from cgtatlas.schemas.table import Column, Table

READINGS = {
    "closed_form": "(a XOR b) - 1 over every two coins, with the parity term",
    "closed_form_without_parity": "the same without the parity term, which is the XOR of the "
    "squares when the number of coins is odd",
    "any_matching": "at least one matching, with an odd coin worth its square",
    "low_bits_without_odd_coin": "the low-bit matching's pairs alone",
}
RULES = {
    "low_bits": "pair the two coins that agree in the most low bits, and repeat",
    "fewest_low_bits": "the same with the fewest low bits",
    "high_bits": "the same with the least XOR",
    "nearest": "the same with the least distance",
    "neighbours_from_bottom": "pair neighbours from the lowest coin up",
    "neighbours_from_top": "pair neighbours from the highest coin down",
    "nested": "pair the lowest with the highest, and repeat",
    "halves": "pair the lower half with the upper half, in order",
}

_COIN_COUNT = Column("coin_count", "int16", "How many coins there are.")
_TOP_SQUARE = Column("top_square", "int16", "The highest coin's square.")
_POSITIONS = Column("positions", "int64", "How many positions have that many coins and that top.")

POSITIONS = Table(
    "welter_positions",
    "Every position's value by mex, by the closed form and by the low-bit matching.",
    (
        _COIN_COUNT,
        Column("rank", "int64", "The position's place in colexicographic order."),
        Column("squares", "list<int16>", "The coins' squares, rising."),
        Column("grundy", "int32", "The Grundy value, by mex."),
        Column("closed_form_value", "int32", "The value by Welter's closed form."),
        Column("matching_value", "int32", "The value by the low-bit matching."),
        Column(
            "partners",
            "list<int16>",
            "The square of each coin's mate in that matching. An odd coin has its own.",
        ),
        Column(
            "reading_matchings",
            "int32",
            "How many matchings give the Grundy value. Null above 12 coins.",
            nullable=True,
        ),
    ),
    key=("coin_count", "rank"),
)

CENSUS = Table(
    "welter_census",
    "Counts of positions, and of the moves that the low-bit matching answers.",
    (
        _COIN_COUNT,
        _TOP_SQUARE,
        _POSITIONS,
        Column("lost", "int64", "Those with a value of 0."),
        Column("moves_from_lost", "int64", "The moves from the lost positions."),
        Column(
            "paired_moves_from_lost", "int64", "The moves of a paired coin from lost positions."
        ),
        Column(
            "answered_in_pair",
            "int64",
            "Those after which moving the same coin's mate restores a value of 0.",
        ),
        Column(
            "with_one_matching",
            "int64",
            "Positions whose value exactly one matching gives. Null above 12 coins.",
            nullable=True,
        ),
    ),
    key=("coin_count", "top_square"),
)

SCORES = Table(
    "welter_readings",
    "How often each way of reading a position gives its Grundy value. Above 12 coins "
    "`any_matching` is left out.",
    (
        _COIN_COUNT,
        _TOP_SQUARE,
        Column(
            "reading",
            "string",
            "; ".join(f"`{name}`: {text}" for name, text in (READINGS | RULES).items())
            + ". A pair is worth (a XOR b) - 1, and ties go to the lowest coins.",
            choices=(*READINGS, *RULES),
        ),
        Column("is_pairing_rule", "bool", "Whether the reading names one matching and sums it."),
        _POSITIONS,
        Column("read_correctly", "int64", "Those where the reading gives the Grundy value."),
    ),
    key=("coin_count", "top_square", "reading"),
)
