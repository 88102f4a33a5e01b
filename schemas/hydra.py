"""Fights with small hydras. Chop n adds n copies, and takes a deepest head."""

from cgtatlas.schemas.table import Column, Table

_TREE = Column("tree", "string", "The hydra at the start, with a pair of brackets for each node.")
_ORDINAL = Column("ordinal", "string", "Its ordinal, in Cantor normal form.")

HYDRA_FIGHTS = Table(
    "hydra_fights",
    "The length of the fight with every hydra up to a size, or a lower bound on it.",
    (
        _TREE,
        Column("nodes", "int32", "Its nodes, the root included."),
        Column("depth", "int32", "The edges from the root to its deepest head."),
        _ORDINAL,
        Column("is_finished", "bool", "Whether the fight ended within the budget."),
        Column(
            "chops",
            "string",
            "The length of the fight in decimal if it finished, and otherwise a lower bound.",
        ),
        Column("chop_digits", "int32", "The number of digits in chops."),
        Column("steps", "int32", "The runs of chops on equal branches that were played."),
        Column("has_ordinal_fallen", "bool", "Whether every step lowered the ordinal."),
    ),
    key=("tree",),
)

HYDRA_EXACT = Table(
    "hydra_exact",
    "The exact length of the fight with every hydra of at most five nodes.",
    (_TREE, _ORDINAL, Column("chops", "string", "The length of the fight, in decimal.")),
    key=("tree",),
)

HYDRA_CHOPS = Table(
    "hydra_chops",
    "The first 300 chops, one by one, of each hydra of at most five nodes.",
    (
        _TREE,
        Column("chop", "int32", "The number of the chop, from 1."),
        Column("nodes_after", "int64", "The nodes after it."),
        Column("ordinal_after", "string", "The ordinal after it, in Cantor normal form."),
        Column("has_ordinal_fallen", "bool", "Whether it lowered the ordinal."),
    ),
    key=("tree", "chop"),
)
