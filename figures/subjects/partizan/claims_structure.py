"""The Richman essay on order, outcome and addition."""

from fractions import Fraction

from cgtatlas.figures.claim import Finding, Further, Headline, Ledger
from cgtatlas.figures.subjects.partizan.checks import DAY_2, no_exceptions
from cgtatlas.figures.subjects.partizan.reading import born_by, day2_order, pretty
from cgtatlas.figures.tables import Tables
from cgtatlas.figures.words import percent

LEDGER = Ledger()
_NONE = "0 exceptions"
_EVEN = f"{DAY_2} With equal money Left wins if R > 1/2, and Right if R < 1/2."
_SUMS = "Unordered pairs of day-2 values. Each sum is put in canonical form before R is taken."


@LEDGER.headline
def reversed_pairs(tables: Tables) -> Headline:
    pairs = f"{tables.rows('values_order'):,} ordered pairs of day-3 values"
    return Headline(
        f"{tables.rows('values_reversals'):,}", f"of {pairs} are reversed by the auction"
    )


@LEDGER.claim(
    "richman-order-survives",
    "If G ≥ H then R(G) ≥ R(H): this holds in all 179 of the 179 comparable pairs.",
    published=(179, 179),
    definition=f"{DAY_2} The strictly ordered pairs, and those in which R does not fall.",
)
def order_survives(tables: Tables) -> Finding:
    pairs, shares = day2_order(tables), born_by(tables, 2).richman_decimal.to_numpy()
    found, example = tables.frame("values_reversals"), None
    if len(found):
        first = found.iloc[0]
        example = pretty(f"{first.lower} < {first.upper}") + (
            f", with R = {first.lower_richman} and {first.upper_richman}; "
            f"{len(found):,} of {tables.rows('values_order'):,} pairs"
        )
    kept = (shares[pairs.lower_id] <= shares[pairs.upper_id]).sum()
    return Finding((len(pairs), kept), further=Further("day 3", example))


@LEDGER.claim(
    "richman-never-contradict",
    "Alternating play and the auction never name opposite winners.",
    published=_NONE,
    definition=_EVEN,
)
def never_contradict(tables: Tables) -> Finding:
    return no_exceptions(tables, lambda v: (v.outcome + v.auction_winner).isin(["LR", "RL"]))


@LEDGER.claim(
    "richman-decisive-agree",
    "A player who wins by turns, whoever starts, also wins the auction with equal money.",
    published=_NONE,
    definition=_EVEN,
    expected="differs",
)
def decisive_agree(tables: Tables) -> Finding:
    return no_exceptions(
        tables, lambda v: v.outcome.isin(["L", "R"]) & (v.outcome != v.auction_winner)
    )


@LEDGER.claim(
    "richman-money-decides",
    "Where the winner by turns depends on who starts, the money alone decides: R = 1/2.",
    published=_NONE,
    definition=_EVEN,
    expected="differs",
)
def money_decides(tables: Tables) -> Finding:
    return no_exceptions(tables, lambda v: v.outcome.isin(["N", "P"]) & (v.auction_winner != "tie"))


@LEDGER.claim(
    "richman-not-additive",
    "R(G + H) is not a function of R(G) and R(H).",
    published=True,
    definition=_SUMS,
)
def not_additive(tables: Tables) -> Finding:
    sums = tables.frame("values_day2_sums")
    parts = [frozenset(pair) for pair in zip(sums.first_richman, sums.second_richman, strict=True)]
    return Finding(len(set(zip(parts, sums.richman_canonical, strict=True))) > len(set(parts)))


@LEDGER.claim(
    "richman-not-interchangeable",
    "Two values with the same R can give different R when added to one and the same game.",
    published=True,
    definition=_SUMS,
)
def not_interchangeable(tables: Tables) -> Finding:
    results = tables.frame("values_day2_sums").groupby(["first_id", "second_richman"])
    return Finding(bool((results.richman_canonical.nunique() > 1).any()))


@LEDGER.claim(
    "richman-five-eighths",
    "Two values with R = 5/8 can sum to 23/32, 3/4 or 25/32.",
    published=("23/32", "3/4", "25/32"),
    definition=f"{_SUMS} The spread comes from simplifying: as two components they agree.",
)
def five_eighths(tables: Tables) -> Finding:
    sums = tables.frame("values_day2_sums", where={"first_richman": "5/8", "second_richman": "5/8"})
    return Finding(sorted(map(Fraction, set(sums.richman_canonical))))


@LEDGER.claim(
    "richman-a-third-ambiguous",
    "A third of the pairs of R values fail to fix the R of the sum.",
    published="a third",
    definition=f"{_SUMS} Of the unordered pairs of R values; a third to the nearest pair agrees.",
    expected="differs",
)
def a_third(tables: Tables) -> Finding:
    is_open = ~tables.frame("sums_richman_pairs", where={"day": 2}).is_canonical_fixed
    text = f"{is_open.sum()} of {len(is_open)} ({percent(is_open.mean())})"
    return Finding(text, agrees=int(is_open.sum()) == round(len(is_open) / 3))
