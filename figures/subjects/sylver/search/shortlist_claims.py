"""What the essays say of ordering, sieving and proving over the survivors."""

from fractions import Fraction
from typing import Any

import pandas as pd

from cgtatlas.figures.claims.cases import NO_EXCEPTION, Cases, to_genus
from cgtatlas.figures.claims.claim import Finding, Ledger
from cgtatlas.figures.claims.values import about, ratio, share
from cgtatlas.figures.subjects.sylver.search.naming import favoured
from cgtatlas.figures.subjects.sylver.search.reading import (
    REPLIES_EXAMPLE,
    bracketed,
    order_scores,
    survivors_of,
)
from cgtatlas.figures.subjects.sylver.search.terms import SURVIVORS
from cgtatlas.figures.tables import Tables

LEDGER = Ledger()
_OUR_ORDERS = (
    "The essay does not list its seven quantities. We try those in `sylver_shortlists_orders`, "
    "each from both ends."
)


def _lists(tables: Tables) -> Cases:
    rows = tables.frame("sylver_shortlists_positions")
    return to_genus(rows.assign(position=rows.position.map(bracketed)), 16, "sylver_shortlists")


def _totals(tables: Tables) -> pd.DataFrame:
    """Of each order, over the essays' range."""
    rows = to_genus(order_scores(tables), 16, "sylver_shortlists").within
    totals = rows.groupby(["quantity", "direction"], as_index=False).sum()
    return totals.assign(favoured=list(map(favoured, totals.quantity, totals.direction)))


def _least(tables: Tables, quantity: str) -> Any:
    return _totals(tables).set_index(["quantity", "direction"]).loc[quantity, "least"]


def _first(tables: Tables, quantity: str, column: str = "winner_first") -> Fraction:
    order = _least(tables, quantity)
    return share(order[column], order.positions)


def _lengths(tables: Tables) -> list[Fraction]:
    lists = _lists(tables)
    return [ratio(total, len(lists.within)) for total in lists.totals("moves", "survivors")]


def _best_order(tables: Tables) -> list[object]:
    best = _totals(tables).sort_values("winner_first").iloc[-1]
    return [share(best.winner_first, best.positions), best.favoured]


def _replies_deeper(tables: Tables) -> Finding:
    order, scores = _least(tables, "surviving_replies"), order_scores(tables)
    places = order.winner_place_sum, order.expected_winner_place_sum
    own, chance = (ratio(total, order.positions) for total in places)
    rows = scores.query("quantity == 'surviving_replies' and direction == 'least'")
    further = to_genus(rows, 16, "sylver_shortlists").further(
        "winner_place_sum <= expected_winner_place_sum", "it is no later at genus {genus}"
    )
    return Finding((own > chance, own, chance), further)


def _sieve(tables: Tables) -> list[object]:
    sieve = _least(tables, "parity_left")
    kept = share(sieve.sieve_kept, *_lists(tables).totals("survivors"))
    return [kept, sieve.sieve_drops_only_winner]


def _no_reply_wins(tables: Tables) -> Finding:
    _lists(tables)
    moves = tables.frame("sylver_shortlists_moves", where={"surviving_replies": 0})
    moves["position"] = moves.position.map(bracketed)
    cases = to_genus(moves, 16, "sylver_shortlists")
    return cases.exceptions("not is_winning", "{move} loses in {position}")


def _proof_depth(tables: Tables) -> Finding:
    lists = _lists(tables)
    sentence = "{position}, of genus {genus}, needs {proof_depth} plies"
    return Finding(lists.within.proof_depth.max(), lists.further("proof_depth > 13", sentence))


def _example(tables: Tables) -> list[object]:
    moves = survivors_of(tables, REPLIES_EXAMPLE).set_index("move")
    winners = moves.surviving_replies[moves.is_winning]
    others = winners[winners > 0]
    is_tied = others.isin(moves.surviving_replies[~moves.is_winning]).all()
    return [winners.index[winners == 0], len(others), is_tied, others.index, others]


claim = LEDGER.section(
    "A shortlist with nothing at the top", "sylver-orders-against-chance", SURVIVORS
)
claim(
    "shortlists-length",
    "A paired Sylver Coinage position has 12.27 moves on average, and 9.58 of them survive the "
    "pairing test.",
    {"moves": "12.27", "survivors": "9.58"},
    _lengths,
    figure="sylver-struck-by-genus",
)
claim(
    "shortlists-chance",
    "In a paired Sylver Coinage position, a surviving move taken at random wins 22.3% of the time.",
    {"chance": "22.3%"},
    lambda tables: _first(tables, "move", "expected_winner_first"),
    "The mean of each position's share of survivors that win.",
)
claim(
    "shortlists-frobenius-first",
    "The surviving move that leaves the smallest largest gap wins in 24.9% of paired Sylver "
    "Coinage positions.",
    {"positions won": "24.9%"},
    lambda tables: _first(tables, "frobenius_left"),
    "The essay does not name its best order, but this one has its score. Ties go to the smaller "
    "move.",
)
claim(
    "shortlists-best-order",
    "No order by one of seven simple quantities puts a winning move first in more than 24.9% of "
    "paired Sylver Coinage positions.",
    {"best score": "24.9%", "tried first": None},
    _best_order,
    assumed=_OUR_ORDERS,
    differs="Some of our orders, which may not be among the essay's seven, score higher.",
)
claim(
    "shortlists-deeper-than-chance",
    "Each of seven simple orders of Sylver Coinage moves reaches a winner later than a random "
    "order does.",
    NO_EXCEPTION,
    lambda tables: Cases(_totals(tables)).exceptions(
        "winner_place_sum <= expected_winner_place_sum", "trying first {favoured}"
    ),
    "The mean place of the first winner.",
    assumed=_OUR_ORDERS,
    differs="Most of our orders are later than chance, but a few are not.",
)
claim(
    "shortlists-sieves",
    "The gentlest sieve keeps half of the surviving Sylver Coinage moves, and discards the only "
    "winner of 264 positions.",
    {"kept": about(Fraction(1, 2), "half"), "only winners discarded": 264},
    _sieve,
    figure="sylver-sieves",
    assumed="The essay does not name the sieve. Of ours, we take the one that gives its count: it "
    "keeps the moves to an even genus, if there are any.",
)
claim = LEDGER.section(
    "A move whose every reply is struck", "sylver-orders-against-chance", SURVIVORS
)
claim(
    "shortlists-replies-first",
    "The surviving move that leaves the fewest surviving replies wins in 24.7% of paired Sylver "
    "Coinage positions.",
    {"positions won": "24.7%"},
    lambda tables: _first(tables, "surviving_replies"),
    "Ties go to the smaller move.",
)
claim(
    "shortlists-replies-deeper",
    "Trying first the Sylver Coinage moves with the fewest surviving replies reaches a winner "
    "later than a random order does.",
    {"later than chance": True, "mean place": None, "mean place by chance": None},
    _replies_deeper,
    "The place of the first winner, with ties to the smaller move.",
)
claim(
    "shortlists-one-ply-proofs",
    "In 57 paired Sylver Coinage positions, some surviving move leaves no surviving reply.",
    {"positions": 57},
    lambda tables: (_lists(tables).within.unanswered_survivors > 0).sum(),
    figure="sylver-proof-depth",
)
claim(
    "shortlists-no-reply-wins",
    "In Sylver Coinage, a surviving move that leaves no surviving reply wins.",
    NO_EXCEPTION,
    _no_reply_wins,
    "Winners are found by plain minimax.",
    figure="sylver-surviving-replies",
)
claim(
    "shortlists-proof-depth",
    "Every paired Sylver Coinage position has a proof over surviving moves within 13 plies.",
    {"greatest depth": 13},
    _proof_depth,
    "A player with no survivor has lost.",
    figure="sylver-proof-depth",
)
claim(
    "shortlists-example",
    "In the Sylver Coinage position ⟨5,11,19⟩, 4 wins and leaves no surviving reply. The one other "
    "winner leaves as many as a losing move does.",
    {"winner with no reply": [4], "other winners": 1, "ties with a loser": True}
    | dict.fromkeys(("other winner", "its replies")),
    _example,
    "Its gaps are 1 2 3 4 6 7 8 9 12 13 14 17 18 23 28.",
    figure="sylver-surviving-replies",
)
