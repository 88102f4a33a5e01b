"""What the essays say of the finishing search under each move order."""

from functools import partial

import pandas as pd

from cgtatlas.figures.claim import Finding, Headline, Ledger
from cgtatlas.figures.subjects.sylver.search.ranges import further
from cgtatlas.figures.subjects.sylver.search.search_reading import PLAIN, by_genus, by_position
from cgtatlas.figures.tables import Tables
from cgtatlas.figures.words import percent
from cgtatlas.sylver.search.orders import LEARNING_GENUS

LEDGER = Ledger()
_RANGE = "The finishing search over the paired positions to genus 20."
_GAP = "the way from smallest_first down to winners_first"
_LEARNED = f"Numbers are ranked by their wins on the paired positions to genus {LEARNING_GENUS}."


def _closures(tables: Tables) -> tuple[pd.DataFrame, pd.DataFrame]:
    return by_genus(tables, "closures", "move_order", search="finishing")


def total(order: str, tables: Tables) -> Finding:
    rows, past = _closures(tables)
    if order == PLAIN:
        return Finding(rows[order].sum())
    was_cheaper = rows[order].sum() < rows[PLAIN].sum()
    changed = past.genus[(past[order] < past[PLAIN]) != was_cheaper]
    side = "no cheaper" if was_cheaper else "cheaper"
    turns = (f"genus {genus}: {side} than smallest first" for genus in changed)
    return Finding(rows[order].sum(), further=further(past, turns))


for _order, _published, _first, _our_choice in (
    ("winners_first", 444_803, "a winning move first, found for nothing", None),
    ("from_four", 1_198_585, "the smallest move from 4 first, and 2 and 3 last", None),
    ("learned", 1_235_721, "an order learned on smaller positions", _LEARNED),
    ("history", 1_236_529, "first the number that has won most in this search", None),
    ("odd_genus_free", 1_330_926, "first the moves to an odd genus, sorted for nothing", None),
    (
        "history_then_parity",
        1_418_022,
        "moves by their wins so far, and then by parity",
        "Equal histories put an odd genus first, and sorting is free.",
    ),
    (PLAIN, 1_536_301, "the smallest move first", None),
    ("random", 2_529_255, "one fixed random order", "Numbers are ranked by their SHA-256."),
    ("odd_genus_paid", 2_559_245, "first the moves to an odd genus, paying to sort them", None),
):
    _beyond = "Further on, it holds while each genus stays on the same side of smallest first."
    LEDGER.claim(
        f"orders-{_order.replace('_', '-')}",
        f"Trying {_first}, the finishing search takes {_published:,} closures.",
        published=_published,
        definition=f"{_RANGE} {_our_choice or 'Ties go to the smaller move.'}"
        + ("" if _order == PLAIN else f" {_beyond}"),
        expected="definition_unknown" if _our_choice else "reproduced",
    )(partial(total, _order))


@LEDGER.claim(
    "orders-first-tries-were-dearer",
    "Each of the computable orders that were tried first costs more than smallest first.",
    published="3 of 3",
    definition=f"{_RANGE} We take them to be largest_first, odd_genus_paid and random.",
    expected="definition_unknown",
)
def first_tries_were_dearer(tables: Tables) -> Finding:
    rows, past = _closures(tables)
    orders = ["largest_first", "odd_genus_paid", "random"]
    dearer = (rows[orders].sum() > rows[PLAIN].sum()).sum()
    cheaper = (f"genus {genus}" for genus in past.genus[past[orders].min(axis=1) <= past[PLAIN]])
    return Finding(f"{dearer} of {len(orders)}", further=further(past, cheaper))


@LEDGER.claim(
    "orders-oracle-under-a-third",
    "Being given a winning move first costs less than a third of smallest first.",
    published="under 33.3%",
    definition=_RANGE,
)
def oracle_under_a_third(tables: Tables) -> Finding:
    rows, past = _closures(tables)
    oracle, plain = rows.winners_first.sum(), rows[PLAIN].sum()
    dearer = (f"genus {genus}" for genus in past.genus[3 * past.winners_first >= past[PLAIN]])
    return Finding(percent(oracle / plain), bool(3 * oracle < plain), further(past, dearer))


def _won_back(rows: pd.DataFrame, order: str) -> str:
    spent = rows.sum()
    return percent((spent[PLAIN] - spent[order]) / (spent[PLAIN] - spent.winners_first), 0)


@LEDGER.claim(
    "orders-history-wins-back",
    "A history table recovers 27% of what a free winning move would save.",
    published="27%",
    definition=f"{_RANGE} How far history goes along {_GAP}.",
)
def history_wins_back(tables: Tables) -> Finding:
    return Finding(_won_back(_closures(tables)[0], "history"))


@LEDGER.claim(
    "orders-learned-wins-back",
    "An order learned on small positions recovers the same 27% on larger ones.",
    published="27%",
    definition=f"{_LEARNED} How far that goes along {_GAP}, on the rest to genus 20.",
    expected="definition_unknown",
)
def learned_wins_back(tables: Tables) -> Finding:
    rows, _ = _closures(tables)
    return Finding(_won_back(rows[rows.genus > LEARNING_GENUS], "learned"))


@LEDGER.claim(
    "orders-from-four-wins-back",
    "Starting at 4 recovers 31%, which is more than either order that learns.",
    published="31%",
    definition=f"{_RANGE} How far from_four goes along {_GAP}. Further on, it holds while it is "
    "cheaper than history and learned at each genus.",
)
def from_four_wins_back(tables: Tables) -> Finding:
    rows, past = _closures(tables)
    rivals = past[["history", "learned"]]
    beaten = (
        f"genus {past.genus[row]}: {rivals.loc[row].idxmin()} is no dearer"
        for row in past.index[rivals.min(axis=1) <= past.from_four]
    )
    return Finding(_won_back(rows, "from_four"), further=further(past, beaten))


@LEDGER.claim(
    "orders-from-four-positions",
    "Starting at 4 is cheaper than smallest first on 1,695 of the 1,766 positions.",
    published=1_695,
    definition=f"{_RANGE} Further on, it holds while it is so on nine in ten of each genus.",
)
def from_four_positions(tables: Tables) -> Finding:
    rows, past = by_position(tables, "from_four")
    plain, plain_past = by_position(tables, PLAIN)
    shares = (past.finishing < plain_past.finishing).groupby(past.genus).mean()
    fewer = (f"genus {genus}: {percent(share)}" for genus, share in shares[shares < 0.9].items())
    return Finding((rows.finishing < plain.finishing).sum(), further=further(past, fewer))


@LEDGER.headline
def starting_at_four(tables: Tables) -> Headline:
    rows = tables.frame("sylver_search_summary", where={"search": "finishing"})
    spent = rows.groupby("move_order").closures.sum()
    return Headline(
        percent(1 - spent["from_four"] / spent[PLAIN], 0),
        f"of the search of Sylver Coinage's paired positions to genus {rows.genus.max()} is saved "
        "by trying 2 and 3 last",
    )
