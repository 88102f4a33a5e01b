"""The tables of the study `sylver_pairing`, and the columns that its two sequels share."""

from cgtatlas.schemas.table import Column, Table

POSITION = Column(
    "position", "string", "The minimal generators with spaces between, as in `5 7 9 11`."
)
GENUS = Column("genus", "int16", "How many gaps there are, counting 1.")
PAIRED = Column("positions", "int64", "How many paired positions have this genus.")

CENSUS = Table(
    "sylver_pairing_census",
    "Every position and move of each genus, split by the pairing test. Outcomes come from plain "
    "minimax, which makes no use of the test.",
    (
        GENUS,
        Column("positions", "int64", "How many positions have this genus."),
        Column("lost", "int64", "How many of them the player to move loses."),
        Column("irreducible", "int64", "How many have 2·genus equal to F + 1 or F + 2."),
        Column("irreducible_lost", "int64", "How many are both irreducible and lost."),
        Column("moves", "int64", "The gaps above 1, over all the positions."),
        Column("struck_moves", "int64", "Moves to an irreducible position other than ⟨2,3⟩."),
        Column("winning_moves", "int64", "Moves to a lost position."),
        Column("winning_struck_moves", "int64", "Moves that are both winning and struck."),
        Column("two_and_three_legal", "int64", "Positions in which 2 and 3 are both gaps."),
        Column("two_struck", "int64", "Those of them in which the move 2 is struck."),
    ),
    key=("genus",),
)

POSITIONS = Table(
    "sylver_pairing_positions",
    "Each paired position: the irreducible ones from genus 2.",
    (
        POSITION,
        GENUS,
        Column("multiplicity", "int16", "The least generator."),
        Column("frobenius", "int16", "The largest gap, F."),
        Column("is_symmetric", "bool", "Whether 2·genus is F + 1. Otherwise it is F + 2."),
        Column("outcome", "string", "N if the player to move wins, else P.", choices=("N", "P")),
        Column("gaps", "list<int16>", "The numbers that are not sums of generators."),
        Column("struck", "list<int16>", "The moves that the pairing test strikes."),
        Column("winners", "list<int16>", "Every move that wins."),
        Column("winning_moves", "int64", "How many moves win."),
        Column("moves_closing_frobenius", "int64", "How many moves make F a sum."),
    ),
    key=("position",),
)

DESCRIPTIONS = Table(
    "sylver_pairing_descriptions",
    "How often a formula for the winning gap names one, over the paired positions of each genus.",
    (
        GENUS,
        Column("formula", "string", "The number named. F is the largest gap, m the multiplicity."),
        PAIRED,
        Column("names_a_move", "int64", "Positions in which that number is a legal move."),
        Column("names_a_winner", "int64", "Positions in which it wins."),
    ),
    key=("genus", "formula"),
)
