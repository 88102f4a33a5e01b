from itertools import pairwise

import pandas as pd

from cgtatlas.figures.claim import Finding, Further, Headline, Ledger
from cgtatlas.figures.subjects.sylver.termination.moves import DOMAIN, domain_moves, first_exception
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import counted
from cgtatlas.sylver.height import prime_factors

LEDGER = Ledger()

_HEIGHT = "ω·Ω(gcd) plus the gaps of the position divided by its gcd, less one when the gcd is 1."
_RULES = "Chop n adds n copies. It takes a deepest head, on the branch of greatest ordinal."
_CHAIN_OF_FOUR, _CHAIN_OF_FIVE = "(((())))", "((((()))))"
_ESSAY_CHOPS, _ESSAY_NODES = 279, 5


@LEDGER.claim(
    "termination-heights",
    "The heights of the empty position, {16}, {2}, {3, 5} and {2, 3}.",
    published=("ω²", "ω·4", "ω", "3", "0"),
    definition=_HEIGHT,
)
def heights(tables: Tables) -> Finding:
    rows = tables.frame("termination_heights", ["generators", "height"])
    found = dict(zip(rows.generators, rows.height, strict=True))
    wanted = ["", "16", "2", "3 5", "2 3"]
    require(set(wanted) <= set(found), "the heights of these five positions")
    return Finding([found[generators] for generators in wanted])


@LEDGER.claim(
    "termination-height-falls",
    "No move leaves the height as it was, or raises it.",
    published="0 exceptions",
    definition=f"{_HEIGHT} {DOMAIN}",
)
def height_falls(tables: Tables) -> Finding:
    exceptions = counted(int((~domain_moves(tables).has_height_fallen).sum()), "exception")
    further = first_exception(tables, ["has_height_fallen"], lambda rows: ~rows.has_height_fallen)
    return Finding(exceptions, further=further)


@LEDGER.claim(
    "termination-moves-checked",
    "The height was seen to fall on 42,519 moves.",
    published=42_519,
    definition=f"The essay does not say which moves. {DOMAIN}",
    expected="definition_unknown",
)
def moves_checked(tables: Tables) -> Finding:
    return Finding(domain_moves(tables).has_height_fallen.sum())


@LEDGER.claim(
    "termination-distinct-primes",
    "A measure that counts each prime of the gcd once goes up when 6 is named after 4.",
    published="(1, 0) to (1, 1)",
    definition="The pair (distinct primes of the gcd, gaps of the position divided by its gcd).",
)
def distinct_primes(tables: Tables) -> Finding:
    rows = tables.frame("termination_moves", where={"generators": "4", "move": 6})
    require(len(rows) == 1, "the move 6 from {4}")
    row = rows.iloc[0]
    before, after = (len(set(prime_factors(int(gcd)))) for gcd in (row.gcd, row.gcd_after))
    text = f"({before}, {row.scaled_genus}) to ({after}, {row.scaled_genus_after})"
    is_rise = (after, row.scaled_genus_after) > (before, row.scaled_genus)
    return Finding(text, agrees=bool(is_rise and not row.has_distinct_measure_fallen))


def _closes_no_gap(rows: pd.DataFrame) -> "pd.Series[bool]":
    return (rows.gcd == 1) & (rows.scaled_genus_after >= rows.scaled_genus)


@LEDGER.claim(
    "termination-gap-closed",
    "Once the gaps are finite in number, each move leaves fewer.",
    published="0 exceptions",
    definition=f"Positions with gcd 1. {DOMAIN}",
)
def gap_closed(tables: Tables) -> Finding:
    further = first_exception(tables, ["gcd", "scaled_genus", "scaled_genus_after"], _closes_no_gap)
    exceptions = int(_closes_no_gap(domain_moves(tables)).sum())
    return Finding(counted(exceptions, "exception"), further=further)


@LEDGER.claim(
    "termination-no-number-bounds",
    "From {2}, one move can leave a game of any finite length.",
    published="every length",
    definition=f"The heights after a move from {{2}} run from 0 with none left out. {DOMAIN}",
)
def no_number_bounds(tables: Tables) -> Finding:
    moves = domain_moves(tables)
    left = sorted(map(int, moves[moves.generators == "2"].height_after))
    text = f"{len(set(left))} heights from {left[0]} to {left[-1]}"
    return Finding(text, agrees=left == list(range(len(left))))


@LEDGER.claim(
    "termination-height-exact",
    "The height is the height of the game tree, and no mere bound on it.",
    published="exact",
    definition="Checked where it is finite: it is the longest play found by search, less the 1.",
)
def height_exact(tables: Tables) -> Finding:
    plays = tables.frame("termination_plays", ["height", "longest_length"])
    require(len(plays) > 0, "an opening")
    exact = int((plays.height.astype(int) == plays.longest_length - 1).sum())
    return Finding(f"exact on {exact} of {len(plays)} openings", agrees=exact == len(plays))


@LEDGER.claim(
    "termination-longest-play",
    "From each of ten openings, some play names every gap.",
    published="10 of 10",
    definition="The essay does not list its openings. These are the rows of termination_plays.",
    expected="definition_unknown",
)
def longest_play(tables: Tables) -> Finding:
    plays = tables.frame("termination_plays", ["genus", "longest_length"])
    return Finding(f"{(plays.longest_length == plays.genus).sum()} of {len(plays)}")


def _chops(tables: Tables, tree: str) -> int:
    rows = tables.frame("hydra_fights", ["is_finished", "chops"], where={"tree": tree})
    require(len(rows) == 1 and rows.is_finished.all(), f"the whole fight with {tree}")
    return int(rows.chops.iloc[0])


def _trace(tables: Tables, tree: str) -> pd.DataFrame:
    rows = tables.frame("hydra_chops", ["chop", "nodes_after"], where={"tree": tree})
    require(len(rows) > 0, f"the hydra {tree}")
    return rows


@LEDGER.claim(
    "hydra-chain-of-four", "A chain of four nodes takes 20 chops.", published=20, definition=_RULES
)
def chain_of_four(tables: Tables) -> Finding:
    return Finding(_chops(tables, _CHAIN_OF_FOUR))


@LEDGER.claim(
    "hydra-five-nodes",
    "Two of the hydras of five nodes take 7 and 21 chops.",
    published=(7, 21),
    definition=f"Two chains of two, and a chain of four with a head on its root. {_RULES}",
)
def five_nodes(tables: Tables) -> Finding:
    return Finding([_chops(tables, tree) for tree in ("((())(()))", "(((()))())")])


@LEDGER.claim(
    "hydra-chain-of-five-outlasts",
    "A chain of five nodes is still alive after 279 chops.",
    published="alive",
    definition=_RULES,
)
def chain_of_five(tables: Tables) -> Finding:
    rows = _trace(tables, _CHAIN_OF_FIVE)
    nodes = int(rows[rows.chop <= _ESSAY_CHOPS].nodes_after.iloc[-1])
    return Finding(counted(nodes, "node") + " left", agrees=nodes > 1)


@LEDGER.claim(
    "hydra-forty-thousand",
    "A chain of five nodes grows to 40,000 nodes at chop 279.",
    published=_ESSAY_CHOPS,
    definition=f"It depends on the choice among deepest heads, which is not stated. {_RULES}",
    expected="definition_unknown",
)
def forty_thousand(tables: Tables) -> Finding:
    rows = _trace(tables, _CHAIN_OF_FIVE)
    reached = rows.chop[rows.nodes_after >= 40_000]
    return Finding(reached.min() if len(reached) else f"after chop {rows.chop.max()}")


@LEDGER.claim(
    "hydra-grows",
    "Almost every chop makes the hydra larger.",
    published="almost every chop",
    definition="The essay names no fight. These are the chains of four and five, to chop 279.",
    expected="definition_unknown",
)
def grows(tables: Tables) -> Finding:
    shares = []
    for tree in (_CHAIN_OF_FOUR, _CHAIN_OF_FIVE):
        nodes = [tree.count("("), *_trace(tables, tree).nodes_after[:_ESSAY_CHOPS]]
        shares.append(f"{sum(a < b for a, b in pairwise(nodes))} of {len(nodes) - 1}")
    return Finding(shares)


@LEDGER.claim(
    "hydra-ordinal-falls",
    "Every chop lowers the hydra's ordinal.",
    published="0 exceptions",
    definition=f"The first 300 chops of every hydra of up to five nodes. {_RULES}",
)
def ordinal_falls(tables: Tables) -> Finding:
    fights = tables.frame("hydra_fights", ["tree", "nodes", "has_ordinal_fallen"])
    require(fights.nodes.max() >= _ESSAY_NODES, "hydras of five nodes")
    chops = tables.frame("hydra_chops", ["has_ordinal_fallen"])
    first = next(iter(fights.tree[~fights.has_ordinal_fallen]), None)
    is_further = fights.nodes.max() > _ESSAY_NODES
    further = Further(f"{fights.nodes.max()} nodes", first) if is_further else None
    return Finding(counted(int((~chops.has_ordinal_fallen).sum()), "exception"), further=further)


@LEDGER.headline
def fought(tables: Tables) -> Headline:
    fights = tables.frame("hydra_fights", ["nodes", "is_finished"])
    text = f"hydras of at most {counted(fights.nodes.max(), 'node')} fought to the last chop"
    return Headline(f"{fights.is_finished.sum():,} of {len(fights):,}", text)
