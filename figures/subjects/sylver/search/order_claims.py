"""What the essays say of the finishing search under each move order."""

from fractions import Fraction
from functools import partial

from cgtatlas.figures.claims.cases import Cases, to_genus
from cgtatlas.figures.claims.claim import Finding, Headline, Ledger
from cgtatlas.figures.claims.values import below, share
from cgtatlas.figures.subjects.sylver.search.naming import PLAIN, STAND_INS, order_name
from cgtatlas.figures.subjects.sylver.search.reading import by_genus, by_position
from cgtatlas.figures.subjects.sylver.search.terms import CLOSURES
from cgtatlas.figures.tables import Tables
from cgtatlas.figures.words import percent
from cgtatlas.sylver.search.orders import LEARNING_GENUS

LEDGER = Ledger()
_FIRST_TRIES = ["largest_first", "odd_genus_paid", "random"]
_WON_BACK = "How far it goes along the way from smallest first down to a free winning move first."


def _closures(tables: Tables) -> Cases:
    rows = by_genus(tables, "closures", "move_order", search="finishing")
    return to_genus(rows, 20, "sylver_search")


def _total(order: str, tables: Tables) -> int:
    return _closures(tables).totals(order)[0]


def _stand_in(order: str) -> dict[str, str]:
    if order not in STAND_INS:
        return {}
    return {
        "assumed": f"The essay does not define this order. {STAND_INS[order]}",
        "differs": "Our order is a stand-in for the essay's, and costs something else.",
    }


def _not_dearer(tables: Tables) -> list[str]:
    plain = _total(PLAIN, tables)
    return [order_name(order) for order in _FIRST_TRIES if _total(order, tables) <= plain]


def _oracle(tables: Tables) -> Finding:
    closures = _closures(tables)
    further = closures.further(
        "3 * winners_first >= smallest_first",
        "at genus {genus} it takes {winners_first} closures against {smallest_first}",
    )
    return Finding(share(*closures.totals("winners_first", PLAIN)), further)


def _won_back(order: str, tables: Tables, past_genus: int = 0) -> Fraction:
    rows = _closures(tables).within
    spent = rows[rows.genus > past_genus].sum()
    return share(spent[PLAIN] - spent[order], spent[PLAIN] - spent.winners_first)


def _from_four_cheaper(tables: Tables) -> int:
    rows = to_genus(by_position(tables, "from_four"), 20, "sylver_search").within
    return len(rows.query("finishing < plain_finishing"))


claim = LEDGER.section(
    "Start at four", "sylver-closures", f"Ties go to the smaller move. {CLOSURES}"
)
for _order, _published, _first in (
    ("winners_first", 444_803, "a winning move first, found for nothing"),
    ("from_four", 1_198_585, "the smallest move from 4 first, and 2 and 3 last"),
    ("learned", 1_235_721, "an order learned on smaller positions"),
    ("history", 1_236_529, "first the number that has won most in this search"),
    ("odd_genus_free", 1_330_926, "first the moves to an odd genus, sorted for nothing"),
    ("history_then_parity", 1_418_022, "moves by their wins so far, and then by parity"),
    (PLAIN, 1_536_301, "the smallest move first"),
    ("random", 2_529_255, "one fixed random order"),
    ("odd_genus_paid", 2_559_245, "first the moves to an odd genus, paying to sort them"),
):
    claim(
        f"orders-{_order.replace('_', '-')}",
        f"Trying {_first}, the finishing search of Sylver Coinage takes {_published:,} closures.",
        {"closures": _published},
        partial(_total, _order),
        **_stand_in(_order),
    )
claim(
    "orders-first-tries-were-dearer",
    "Each computable move order that the earlier essays tried makes the search of Sylver Coinage "
    "dearer than smallest first.",
    {"orders that are no dearer": []},
    _not_dearer,
    assumed="The essay does not list them. We take largest first, an odd genus first with the "
    "sorting paid for, and our own shuffle.",
)
claim(
    "orders-oracle-under-a-third",
    "Given a winning move first, the search of Sylver Coinage costs under a third of what it does "
    "with the smallest move first.",
    {"share of the cost": below(Fraction(1, 3), "a third")},
    _oracle,
)
claim(
    "orders-history-wins-back",
    "In the search of Sylver Coinage, a history table recovers 27% of what a free winning move "
    "would save.",
    {"recovered": "27%"},
    partial(_won_back, "history"),
    _WON_BACK,
)
claim(
    "orders-learned-wins-back",
    "A move order learned on small Sylver Coinage positions recovers 27% of what a free winning "
    "move would save on larger ones.",
    {"recovered": "27%"},
    partial(_won_back, "learned", past_genus=LEARNING_GENUS),
    f"{_WON_BACK} The positions that it learned from are left out.",
    **_stand_in("learned"),
)
claim(
    "orders-from-four-wins-back",
    "In the search of Sylver Coinage, trying 2 and 3 last recovers 31% of what a free winning move "
    "would save.",
    {"recovered": "31%"},
    partial(_won_back, "from_four"),
    _WON_BACK,
)
claim(
    "orders-from-four-positions",
    "Trying 2 and 3 last is cheaper than smallest first on 1,695 of the 1,766 paired Sylver "
    "Coinage positions.",
    {"positions": 1_695},
    _from_four_cheaper,
)


@LEDGER.headline
def starting_at_four(tables: Tables) -> Headline:
    spent = by_genus(tables, "closures", "move_order", search="finishing")
    return Headline(
        percent(1 - spent.from_four.sum() / spent[PLAIN].sum(), 0),
        f"of the search of Sylver Coinage's paired positions to genus {spent.genus.max()} is saved "
        "by trying 2 and 3 last",
    )
