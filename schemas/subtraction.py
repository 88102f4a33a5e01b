"""Tables of subtraction games."""

from cgtatlas.schemas.table import Column, Table

_GAME = Column("game", "string", "The numbers that a move may take from a heap, as `{1,3,4}`.")

GAMES = Table(
    "subtraction_games",
    "Each subtraction game's Grundy sequence, its proved period and its shortest description.",
    (
        _GAME,
        Column("move_count", "int16", "How many numbers the subtraction set has."),
        Column("max_move", "int32", "The largest of them."),
        Column(
            "status",
            "string",
            "`proved` if the period holds for every heap, `open` if the heap limit came first.",
            choices=("proved", "open"),
        ),
        Column(
            "heaps",
            "int64",
            "How many values, from heap 0, the proof needs, or were searched without one.",
        ),
        Column("preperiod", "int64", "The first heap from which the period holds.", nullable=True),
        Column("period", "int64", "The least period of the Grundy values.", nullable=True),
        Column("max_value", "int32", "The largest Grundy value among those heaps."),
        Column(
            "description",
            "string",
            "The strongest test that every heap passes: `literal_mask` if g(n) = n & m, else "
            "`low_bits` if g(n) depends on a fixed number of low bits of n, else `periodic`. "
            "Null without a proof.",
            nullable=True,
            choices=("literal_mask", "low_bits", "periodic"),
        ),
        Column("literal_mask", "int32", "The m for which g(n) = n & m, if any.", nullable=True),
        Column("low_bits", "int8", "The fewest low bits that fix g(n), if any do.", nullable=True),
        Column(
            "grundy_values",
            "list<int16>",
            "The values from heap 0 to the end of the first period. Empty without a proof.",
        ),
    ),
    key=("game",),
)

WIDER = Table(
    "subtraction_wider",
    "Every subtraction set of numbers up to 10, with its proved period and its description.",
    tuple(column for column in GAMES.columns if column.name not in ("heaps", "grundy_values")),
    key=("game",),
)

CRITERION = Table(
    "subtraction_criterion",
    "Where Bouton's criterion for Nim errs when it is applied to the heap sizes of another game.",
    (
        _GAME,
        Column("is_misere", "bool", "Whether the last to move loses, in game and criterion alike."),
        Column("heap_count", "int8", "The positions have at most this many heaps."),
        Column("max_heap", "int32", "The largest heap in those positions."),
        Column("positions", "int64", "How many there are, whatever the order of the heaps."),
        Column("false_losses", "int32", "Won positions that the criterion calls lost."),
        Column("false_wins", "int32", "Lost positions that the criterion calls won."),
    ),
    key=("game", "is_misere", "heap_count"),
)
