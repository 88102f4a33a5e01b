"""What the essays say of the hydra."""

from fractions import Fraction

import pandas as pd

from cgtatlas.figures.claims.cases import NO_EXCEPTION, split
from cgtatlas.figures.claims.claim import Finding, Headline, Ledger
from cgtatlas.figures.claims.values import about, above, share
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import counted

LEDGER = Ledger()
_RULES = "Chop n adds n copies. It takes a deepest head, on the branch of greatest ordinal."
_CHAIN_OF_FOUR, _CHAIN_OF_FIVE = "(((())))", "((((()))))"


def _chops(tables: Tables, *trees: str) -> list[str]:
    return tables.frame("hydra_exact").set_index("tree").chops[list(trees)].tolist()


def _nodes(tables: Tables, tree: str) -> "pd.Series[int]":
    """After each chop."""
    rows = tables.frame("hydra_chops", ["chop", "nodes_after"], where={"tree": tree})
    require(len(rows), f"the hydra {tree}")
    return rows.set_index("chop").nodes_after


def _growing(tables: Tables, tree: str) -> Fraction:
    nodes = _nodes(tables, tree).head(279)
    return share((nodes > nodes.shift(fill_value=tree.count("("))).sum(), len(nodes))


def _ordinal_falls(tables: Tables) -> Finding:
    fights = tables.frame("hydra_fights", ["tree", "nodes", "has_ordinal_fallen"])
    require(fights.nodes.max() >= 5, "hydras of five nodes")
    cases = split(fights, fights.nodes <= 5, f"{fights.nodes.max()} nodes")
    return cases.exceptions("not has_ordinal_fallen", "it does not in the fight with {tree}")


claim = LEDGER.section("It ends, and nothing says when", "hydra-growth", _RULES)
claim(
    "hydra-chain-of-four",
    "A hydra that is a chain of four nodes dies in 20 chops.",
    {"chops": 20},
    lambda tables: int(*_chops(tables, _CHAIN_OF_FOUR)),
    figure="hydra-small",
)
claim(
    "hydra-forty-thousand",
    "A hydra that is a chain of five nodes grows to 40,000 nodes at chop 279.",
    {"chop": 279},
    lambda tables: (_nodes(tables, _CHAIN_OF_FIVE) >= 40_000).idxmax(),
    assumed="The essay does not say which of the deepest heads is chopped.",
    differs="The growth depends on that choice, and under ours it is much faster.",
)
claim(
    "hydra-grows",
    "Nearly every chop makes a hydra larger.",
    dict.fromkeys(("chain of four", "chain of five"), about(1, "nearly every chop")),
    lambda tables: [_growing(tables, tree) for tree in (_CHAIN_OF_FOUR, _CHAIN_OF_FIVE)],
    "The share of the first 279 chops that add nodes.",
    assumed="The essay names no fight. We take the two that it describes.",
    differs="The short fight spends most of its chops on heads at the root, which add nothing.",
)
claim(
    "hydra-ordinal-falls",
    "Every chop lowers a hydra's ordinal.",
    NO_EXCEPTION,
    _ordinal_falls,
    "Each hydra of up to five nodes is a case, and is fought as far as the budget goes.",
    figure="hydra-small",
)
claim = LEDGER.section("Two ways to end with no bound", "hydra-small", _RULES)
claim(
    "hydra-five-nodes",
    "Two of the hydras of five nodes die in 7 and in 21 chops.",
    {"two chains of two": 7, "chain of four with a head on its root": 21},
    lambda tables: list(map(int, _chops(tables, "((())(()))", "(((()))())"))),
    "The essay does not describe them, but these two have its lengths.",
)
claim(
    "hydra-chain-of-five-outlasts",
    "A hydra that is a chain of five nodes is still alive after 279 chops.",
    {"nodes left": above(1, "the root"), "digits in the length of the fight": None},
    lambda tables: (_nodes(tables, _CHAIN_OF_FIVE)[279], len(*_chops(tables, _CHAIN_OF_FIVE))),
)


@LEDGER.headline
def fought(tables: Tables) -> Headline:
    fights = tables.frame("hydra_fights", ["nodes", "is_finished"])
    text = f"hydras of at most {counted(fights.nodes.max(), 'node')} fought to the last chop"
    return Headline(f"{fights.is_finished.sum():,} of {len(fights):,}", text)
