"""The solutions of a user's Sylver Coinage positions."""

from cgtatlas.schemas.table import Column, Table

SYLVER_SOLUTIONS = Table(
    "sylver_solutions",
    "The positions that were given to the study sylver_solve, each solved top-down.",
    (
        Column("generators", "string", "The minimal generators, upward, separated by spaces."),
        Column("gcd", "int64", "Their greatest common divisor; 0 for the empty position."),
        Column(
            "genus",
            "int64",
            "The number of gaps. Null if the gcd is not 1, or the largest gap passes 63 bits.",
            nullable=True,
        ),
        Column("frobenius", "int64", "The largest gap. Null where the genus is.", nullable=True),
        Column(
            "symmetry",
            "string",
            "Whether the gaps pair off around the largest. Null if the gcd is not 1.",
            nullable=True,
            choices=("symmetric", "pseudo-symmetric", "none"),
        ),
        Column("height", "string", "The ordinal height. Null once 1 is named.", nullable=True),
        Column(
            "outcome",
            "string",
            "P if the player to move loses, N if that player wins.",
            choices=("P", "N", "unknown"),
        ),
        Column("winning_moves", "list<int64>", "The winning moves that were found, upward."),
        Column("has_all_moves", "bool", "Whether it is proved that no other move wins."),
        Column(
            "basis",
            "string",
            "What settles the outcome. `failed` if the search broke off with an error, which "
            "`reason` then gives. Such a row has no invariant but the gcd.",
            choices=("rules", "theorem", "search", "none", "failed"),
        ),
        Column("reason", "string", "The theorem or finding, or the budget that ran out."),
        Column("states", "int64", "How many positions the search solved."),
    ),
    key=("generators",),
)

SYLVER_NAMES = Table(
    "sylver_names",
    "The user's names for the positions of `sylver_solutions`. Equal positions keep all of theirs.",
    (
        Column("name", "string", "As in the file's column `name`."),
        Column("generators", "string", "The position's row in `sylver_solutions`."),
    ),
    key=("name", "generators"),
)
