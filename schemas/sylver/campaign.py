"""What a campaign on a Sylver Coinage position has shown."""

from cgtatlas.schemas.table import Column, Table

_GENERATORS = Column("generators", "string", "The minimal generators, upward, separated by spaces.")
_OUTCOME = Column(
    "outcome",
    "string",
    "P if the player to move loses, N if that player wins.",
    choices=("P", "N", "unknown"),
)
_WINNING_MOVE = Column("winning_move", "int64", "One that settles an N position.", nullable=True)
_METHOD = Column(
    "method",
    "string",
    "What shows that the position is lost, or else the one that its winning move leaves.",
    choices=("rules", "search", "quiet-end", "periodicity", "pairing", "none"),
)

SYLVER_FACTS = Table(
    "sylver_facts",
    "Each position with a gcd above 1 that a campaign has worked on, and the lost positions with "
    "gcd 1 that their winning moves leave. A coprime move is one that is prime to the gcd.",
    (
        _GENERATORS,
        Column("gcd", "int64", "Their greatest common divisor."),
        _OUTCOME,
        _WINNING_MOVE,
        _METHOD,
        Column(
            "rests_on",
            "list<string>",
            "The rows that the outcome follows from: for N, the lost position that the winning "
            "move leaves; for P, what each move that is not coprime leaves.",
        ),
        Column(
            "coprime_losing_to",
            "int64",
            "Every coprime move up to this number loses. Null if they all do, or the gcd is 1.",
            nullable=True,
        ),
        Column("steps", "int64", "How many the search of its coprime moves has been allowed."),
        Column(
            "outgrown_mb",
            "int64",
            "A memory budget that is too small for that search to go on, if one was met.",
            nullable=True,
        ),
    ),
    key=("generators",),
)

SYLVER_REPLIES = Table(
    "sylver_replies",
    "The moves from each campaign's position, as far as it has looked.",
    (
        Column("position", "string", "The campaign's position, as its row in `sylver_facts`."),
        Column("reply", "int64", "The move."),
        Column("generators", "string", "The position that it leaves."),
        Column("gcd", "int64", "That position's gcd. If it is 1, the position may have no fact."),
        Column(
            "status",
            "string",
            "`answered` if the reply is proved to lose, and `wins` if it is proved to win.",
            choices=("answered", "wins", "open"),
        ),
        Column(
            "answer",
            "int64",
            "A move that wins against it, if one is kept. None is for a reply that leaves gcd 1.",
            nullable=True,
        ),
        _METHOD,
    ),
    key=("position", "reply"),
)

SYLVER_LEDGER = Table(
    "sylver_ledger",
    "A working table: all that a campaign needs to go on from one round to the next.",
    (
        _GENERATORS,
        _OUTCOME,
        Column("move", "int64", _WINNING_MOVE.description, nullable=True),
        _METHOD,
        Column("reach", "int64", "The coprime moves up to here are decided."),
        Column("winners", "list<int64>", "Those of them that win."),
        Column("is_closed", "bool", "Whether it is proved that no later coprime move wins."),
        Column("is_swept", "bool", "Whether the periodicity theorem decided its coprime moves."),
        Column("level", "int8", "Their search has been allowed 2^level steps."),
        Column("outgrown_mb", "int64", "A memory budget that is too small for it, or 0."),
    ),
    key=("generators",),
)
