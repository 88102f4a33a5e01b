"""The Richman essay on order, outcome and addition."""

from fractions import Fraction

import pandas as pd

from cgtatlas.figures.claims.cases import NO_EXCEPTION
from cgtatlas.figures.claims.claim import Finding, Further, Headline, Ledger
from cgtatlas.figures.claims.values import Example, about, share
from cgtatlas.figures.subjects.partizan.cases import DAY_2, exceptions
from cgtatlas.figures.subjects.partizan.reading import born_by, day2_order, pretty
from cgtatlas.figures.tables import Tables

LEDGER = Ledger()
_SUMS = "Each sum of two values is put in canonical form before R is taken."
_BY_TURNS = "{result} {game} by turns, but it has R = {richman}"


def _order_survives(tables: Tables) -> Finding:
    pairs, shares = day2_order(tables), born_by(tables, 2).richman_decimal.to_numpy()
    found, example = tables.frame("values_reversals"), None
    if len(found):
        case = {name: pretty(str(found[name][0])) for name in found.columns}
        example = Example(
            "{lower} is less than {upper}, but R falls from {lower_richman} to {upper_richman} "
            "(one of {count} such pairs among the {pairs} that are ordered)",
            {**case, "count": len(found), "pairs": tables.rows("values_order")},
        )
    kept = (shares[pairs.lower_id] <= shares[pairs.upper_id]).sum()
    return Finding((len(pairs), kept), Further("day 3", example))


def _results(tables: Tables, *parts: str) -> "pd.Series[int]":
    """How many Richman values the sums have that agree in these columns."""
    return tables.frame("values_day2_sums").groupby(list(parts)).richman_canonical.nunique()


def _five_eighths(tables: Tables) -> list[Fraction]:
    sums = tables.frame("values_day2_sums", where={"first_richman": "5/8", "second_richman": "5/8"})
    return sorted(map(Fraction, set(sums.richman_canonical)))


def _ambiguous(tables: Tables) -> list[object]:
    is_fixed = tables.frame("sums_richman_pairs", where={"day": 2}).is_canonical_fixed
    return [share((~is_fixed).sum(), len(is_fixed)), (~is_fixed).sum(), len(is_fixed)]


claim = LEDGER.section("What survives, and what does not", "richman-sums", DAY_2)
claim(
    "richman-order-survives",
    "If one game is at least as good for Left as another, its Richman value is no smaller. This "
    "holds in all 179 comparable pairs of day 2.",
    {"comparable pairs": 179, "in order": 179},
    _order_survives,
    "The strictly ordered pairs.",
    figure="richman-reversal",
)
claim(
    "richman-not-additive",
    "The Richman values of two games do not fix that of their sum.",
    {"some sums differ": True},
    lambda tables: _results(tables, "first_richman", "second_richman").max() > 1,
    f"Sums are compared when their parts have the same R. {_SUMS}",
)
claim(
    "richman-not-interchangeable",
    "Two games with the same Richman value can give different ones when added to a third game.",
    {"some sums differ": True},
    lambda tables: _results(tables, "first_id", "second_richman").max() > 1,
    _SUMS,
    section="What the number is not",
)
claim(
    "richman-five-eighths",
    "Two games that each have the Richman value 5/8 can have a sum with 23/32, 3/4 or 25/32.",
    {"values of the sum": ["23/32", "3/4", "25/32"]},
    _five_eighths,
    f"{_SUMS} The spread comes from that: played as two components, the sums agree.",
)
claim(
    "richman-a-third-ambiguous",
    "For a third of the pairs of Richman values, knowing them is not enough to know the Richman "
    "value of the sum.",
    {"share": about(Fraction(1, 3), "a third"), "ambiguous pairs": None, "pairs": None},
    _ambiguous,
    f"A pair of the seven values of R is ambiguous if its sums have more than one R. {_SUMS}",
    differs="Two pairs in seven are ambiguous, which is nearer to a quarter than to a third.",
)
claim = LEDGER.section(
    "The two conventions never contradict each other",
    "richman-outcomes",
    f"With equal money Left wins if R > 1/2, and Right if R < 1/2. {DAY_2}",
)
claim(
    "richman-never-contradict",
    "Alternating play and an auction with equal money never name opposite winners of a game.",
    NO_EXCEPTION,
    exceptions(
        "outcome in ['L', 'R'] and auction_winner != 'tie' and outcome != auction_winner", _BY_TURNS
    ),
)
claim(
    "richman-decisive-agree",
    "A player who wins a game by turns, whoever starts, also wins its auction with equal money.",
    NO_EXCEPTION,
    exceptions("outcome in ['L', 'R'] and outcome != auction_winner", _BY_TURNS),
    differs="Left always wins ↑ by turns, and Right ↓. But both have R = 1/2, as the essay itself "
    "says, so with equal money the auction is a tie.",
)
claim(
    "richman-money-decides",
    "Where the winner of a game by turns depends on who starts, its Richman value is 1/2.",
    NO_EXCEPTION,
    exceptions("outcome in ['N', 'P'] and auction_winner != 'tie'", _BY_TURNS),
    differs="Whoever starts wins {1|0} by turns. But Left's move gains more than Right's, so the "
    "auction favours Left.",
)


@LEDGER.headline
def reversed_pairs(tables: Tables) -> Headline:
    pairs = f"{tables.rows('values_order'):,} ordered pairs of day-3 values"
    return Headline(
        f"{tables.rows('values_reversals'):,}", f"of {pairs} are reversed by the auction"
    )
