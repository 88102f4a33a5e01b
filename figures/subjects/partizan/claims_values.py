"""The Richman essay on single values."""

from fractions import Fraction
from functools import partial
from itertools import pairwise

import pandas as pd

from cgtatlas.figures.claim import Finding, Ledger
from cgtatlas.figures.subjects.partizan.checks import DAY_2, no_exceptions
from cgtatlas.figures.subjects.partizan.reading import HALF, born_by, pretty
from cgtatlas.figures.tables import Tables

LEDGER = Ledger()
_NONE = "0 exceptions"
_BID = "Half of Left's best R less Right's best R, as a share of all the money."
_LEADS = ("1", "2", "3")


def _cells(column: str, names: tuple[str, ...], tables: Tables) -> Finding:
    return Finding(tuple(born_by(tables, 3)[column][name] for name in names))


for _id, _statement, _column, _published, _definition in (
    (
        "small-outcomes",
        "↑, ↓, ∗ and 0 fall in the four different outcome classes.",
        "outcome",
        {"^": "L", "v": "R", "*": "N", "0": "P"},
        "The outcome under alternating play.",
    ),
    ("star-bid", "Nobody pays to move in ∗.", "first_bid", {"*": "0"}, _BID),
    (
        "switch-bid",
        "The move in {1|−1} is worth a quarter of the money.",
        "first_bid",
        {"{1|-1}": "1/4"},
        _BID,
    ),
    (
        "switch-own-negative",
        "{1|−1} is its own negative.",
        "negative",
        {"{1|-1}": "{1|-1}"},
        "The canonical form of the negative.",
    ),
    (
        "leads",
        "Against leads of 1, 2 and 3, Right needs 3/4, 7/8 and 15/16 of the money.",
        "richman",
        {"1": "3/4", "2": "7/8", "3": "15/16"},
        "R of the canonical forms of the integers.",
    ),
    (
        "lead-of-three-outcome",
        "By turns, Left wins with a lead of 3 whoever starts.",
        "outcome",
        {"3": "L"},
        "The outcome of the game 3 alone.",
    ),
):
    LEDGER.claim(
        f"richman-{_id}", _statement, published=tuple(_published.values()), definition=_definition
    )(partial(_cells, _column, tuple(_published)))


@LEDGER.claim(
    "richman-day2-counts",
    "The 22 values born by day 2 have 4 outcome classes and 7 Richman values.",
    published=(22, 4, 7),
    definition=DAY_2,
)
def day2_counts(tables: Tables) -> Finding:
    values = born_by(tables, 2)
    return Finding((len(values), values.outcome.nunique(), values.richman.nunique()))


@LEDGER.claim(
    "richman-eight-at-a-half",
    "Eight day-2 values have R = 1/2, and seven of them are 0 or infinitesimal.",
    published=(8, 7),
    definition=DAY_2,
)
def eight_at_a_half(tables: Tables) -> Finding:
    half = born_by(tables, 2).query("richman == '1/2'")
    return Finding((len(half), half.is_infinitesimal.sum()))


@LEDGER.claim(
    "richman-which-at-a-half",
    "The day-2 values at 1/2 are 0, ∗, ↑, ↓, ∗2, ↑∗, ↓∗ and {1|−1}.",
    published=("0", "∗", "↑", "↓", "∗2", "↑∗", "↓∗", "{1|−1}"),
    definition=DAY_2,
)
def which_at_a_half(tables: Tables) -> Finding:
    return Finding(tuple(map(pretty, born_by(tables, 2).query("richman == '1/2'").canonical)))


@LEDGER.claim(
    "richman-infinitesimals-at-a-half",
    "Every infinitesimal has R = 1/2.",
    published=_NONE,
    definition=f"{DAY_2} An infinitesimal has both stops 0.",
)
def infinitesimals_at_a_half(tables: Tables) -> Finding:
    return no_exceptions(tables, lambda v: v.is_infinitesimal & (v.richman != "1/2"))


@LEDGER.claim(
    "richman-symmetric-at-a-half",
    "A value that is its own negative has R = 1/2.",
    published=_NONE,
    definition=DAY_2,
)
def symmetric_at_a_half(tables: Tables) -> Finding:
    return no_exceptions(tables, lambda v: (v.negative == v.canonical) & (v.richman != "1/2"))


@LEDGER.claim(
    "richman-two-kinds-at-a-half",
    "A value with R = 1/2 is infinitesimal or is its own negative.",
    published=_NONE,
    definition=DAY_2,
)
def two_kinds_at_a_half(tables: Tables) -> Finding:
    return no_exceptions(
        tables, lambda v: (v.richman == "1/2") & ~v.is_infinitesimal & (v.negative != v.canonical)
    )


@LEDGER.claim(
    "richman-hottest",
    "{1|−1} is the hottest value born by day 2, at temperature 1.",
    published=("{1|−1}", "1"),
    definition="Every day-2 value of the greatest temperature, and that temperature.",
)
def hottest(tables: Tables) -> Finding:
    heat = born_by(tables, 2).temperature.map(Fraction)
    return Finding((*map(pretty, heat.index[heat == heat.max()]), heat.max()))


@LEDGER.claim(
    "richman-follows-advantage",
    "Away from the infinitesimals, R leans towards the player who is ahead.",
    published=_NONE,
    definition=f"{DAY_2} We take ahead to mean that the mean value is on that player's side of 0.",
    expected="definition_unknown",
)
def follows_advantage(tables: Tables) -> Finding:
    def is_exception(values: pd.DataFrame) -> pd.Series:
        ahead = values["mean"].str.startswith("-").map({True: "R", False: "L"})
        return (values["mean"] != "0") & (values.auction_winner != ahead)

    return no_exceptions(tables, is_exception)


@LEDGER.claim(
    "richman-integer-formula",
    "An integer n has R = 1 − 2^−(n+1), so each free move halves what Right may lack.",
    published=True,
    definition="The integers 0 to 3. The formula is for Left's leads: R(−n) is 1 − R(n).",
)
def integer_formula(tables: Tables) -> Finding:
    shares = born_by(tables, 3).richman
    return Finding(all(Fraction(shares[str(n)]) == 1 - HALF ** (n + 1) for n in range(4)))


@LEDGER.claim(
    "richman-sixteenth-is-enough",
    "Against a lead of 3, a sixteenth of the money is enough for Right.",
    published=Fraction(1, 16),
    definition="The share that Right must exceed, R(3). A sixteenth is Left's threshold.",
    expected="differs",
)
def sixteenth_is_enough(tables: Tables) -> Finding:
    return _cells("richman", ("3",), tables)


@LEDGER.claim(
    "richman-bid-falls-with-lead",
    "The bid halves with each free move, and is a sixteenth at a lead of 3.",
    published=(True, Fraction(1, 16)),
    definition=f"{_BID} This is its size at 1, 2 and 3. It is negative: a bid not to move.",
)
def bid_falls(tables: Tables) -> Finding:
    bids = [abs(Fraction(born_by(tables, 3).first_bid[lead])) for lead in _LEADS]
    return Finding((all(before == 2 * after for before, after in pairwise(bids)), bids[-1]))


@LEDGER.claim(
    "richman-other-fractions",
    "Besides a half and those of the integers, the values of R are 3/8, 7/16, 9/16 and 5/8.",
    published=("3/8", "7/16", "9/16", "5/8"),
    definition=f"{DAY_2} Sixteenths first appear on day 3.",
    expected="differs",
)
def other_fractions(tables: Tables) -> Finding:
    values = born_by(tables, 2)
    integers = values[values.canonical.str.fullmatch(r"-?\d+")]
    return Finding(sorted(map(Fraction, set(values.richman) - set(integers.richman))))


@LEDGER.claim(
    "richman-worked-auction",
    "In the game 1 with a pot of 4, Right's threshold is 3, so Right wins with 3½.",
    published=(3, True),
    definition="4 R(1), and whether 3½ exceeds it.",
)
def worked_auction(tables: Tables) -> Finding:
    threshold = 4 * Fraction(born_by(tables, 2).richman["1"])
    return Finding((threshold, threshold < Fraction(7, 2)))


def _denominators(values: pd.DataFrame) -> pd.Series:
    return values.richman.map(lambda text: int(text.partition("/")[2] or 1))


@LEDGER.claim(
    "richman-dyadic",
    "The denominator of every R is a power of two.",
    published=_NONE,
    definition=DAY_2,
)
def dyadic(tables: Tables) -> Finding:
    return no_exceptions(tables, lambda v: _denominators(v).map(int.bit_count) != 1)


@LEDGER.claim(
    "richman-denominator-bound",
    "At depth d, the denominator of R is at most 2^d.",
    published=_NONE,
    definition=f"{DAY_2} Depth is the birthday, which is 0 for the game 0. The bound is 2^(d+1).",
    expected="differs",
)
def denominator_bound(tables: Tables) -> Finding:
    return no_exceptions(tables, lambda v: _denominators(v) > 2 ** v.birthday.astype(int))
