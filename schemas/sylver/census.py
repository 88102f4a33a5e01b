"""The census of Sylver Coinage positions whose named numbers have no common divisor."""

from cgtatlas.schemas.table import Column, Table

_GENUS = Column("genus", "int16", "How many gaps there are, counting 1.")
_MULTIPLICITY = Column("multiplicity", "int16", "The least generator.")
_FROBENIUS = Column("frobenius", "int16", "The largest gap, F.")
_GRUNDY = Column("grundy", "int16", "The Grundy value. Naming 1 is not a move.")
_GENERATOR_COUNT = Column(
    "generator_count", "int16", "How many minimal generators there are: the embedding dimension."
)
_COUNT = Column("positions", "int64", "How many such positions there are.")
_LOST_COUNT = Column("lost", "int64", "How many of them the player to move loses.")
_GAPS = (
    Column("gaps_to_64", "int64", "The sum of 2^(64 − n) over the gaps n from 2 to 64."),
    Column("gaps_from_65", "int64", "The sum of 2^(127 − n) over the gaps n from 65 on."),
)
_GAPS_KEY = ("gaps_to_64", "gaps_from_65")

CENSUS = Table(
    "sylver_census",
    "Every Sylver Coinage position with finitely many moves, counted by genus.",
    (
        _GENUS,
        _COUNT,
        _LOST_COUNT,
        Column("symmetric", "int64", "How many have 2·genus equal to F + 1."),
        Column("pseudo_symmetric", "int64", "How many have 2·genus equal to F + 2."),
        Column("moves", "int64", "The gaps above 1, over all the positions."),
        Column("winning_moves", "int64", "How many of those moves lead to a lost position."),
    ),
    key=("genus",),
)

BY_MULTIPLICITY = Table(
    "sylver_by_multiplicity",
    "The census by genus and multiplicity. A pair that no position has is left out.",
    (_GENUS, _MULTIPLICITY, _COUNT, _LOST_COUNT),
    key=("genus", "multiplicity"),
)

BY_FROBENIUS = Table(
    "sylver_by_frobenius",
    "The census by genus and Frobenius number. A pair that no position has is left out.",
    (_GENUS, _FROBENIUS, _COUNT, _LOST_COUNT),
    key=("genus", "frobenius"),
)

BY_GENERATORS = Table(
    "sylver_by_generators",
    "The census by genus and number of minimal generators."
    " A pair that no position has is left out.",
    (_GENUS, _GENERATOR_COUNT, _COUNT, _LOST_COUNT),
    key=("genus", "generator_count"),
)

LOST = Table(
    "sylver_lost",
    "Every position of the census that the player to move loses, as its gaps."
    " `cgtatlas.with_generators` adds the minimal generators.",
    (_GENUS, *_GAPS),
    key=_GAPS_KEY,
)

POSITIONS = Table(
    "sylver_positions",
    "A row for every position, up to a genus of its own.",
    (
        _GENUS,
        Column("generators", "list<int16>", "The minimal generators, upward."),
        _MULTIPLICITY,
        _FROBENIUS,
        Column("outcome", "string", "N if the player to move wins, else P.", choices=("N", "P")),
        Column("winning_moves", "list<int16>", "Every move that wins, upward."),
        _GRUNDY,
        *_GAPS,
    ),
    key=_GAPS_KEY,
)

GRUNDY = Table(
    "sylver_grundy",
    "How many positions of each genus have each Grundy value, as far as `sylver_positions` goes.",
    (_GENUS, _GRUNDY, _COUNT),
    key=("genus", "grundy"),
)
