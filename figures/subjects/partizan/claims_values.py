"""The Richman essay on single values."""

from fractions import Fraction
from itertools import pairwise

from cgtatlas.figures.claims.cases import NO_EXCEPTION
from cgtatlas.figures.claims.claim import Check, Ledger
from cgtatlas.figures.claims.values import exactly
from cgtatlas.figures.subjects.partizan.cases import DAY_2, RICHMAN, exceptions
from cgtatlas.figures.subjects.partizan.reading import born_by, pretty
from cgtatlas.figures.tables import Tables

LEDGER = Ledger()
_BID = "The bid is half of Left's best R less Right's best R, as a share of all the money."


def _cell(tables: Tables, column: str, game: str) -> str:
    return str(born_by(tables, 3)[column][game])


def _of(column: str, game: str) -> Check:
    return lambda tables: pretty(_cell(tables, column, game))


def _leads(tables: Tables, column: str, least: int = 1) -> list[Fraction]:
    return [Fraction(_cell(tables, column, str(lead))) for lead in range(least, 4)]


def _at_a_half(tables: Tables) -> list[int]:
    half = born_by(tables, 2).query("richman == '1/2'")
    return [len(half), half.is_infinitesimal.sum()]


def _hottest(tables: Tables) -> list[object]:
    heat = born_by(tables, 2).temperature.map(Fraction)
    return [list(map(pretty, heat.index[heat == heat.max()])), heat.max()]


def _bids(tables: Tables) -> list[object]:
    bids = list(map(abs, _leads(tables, "first_bid")))
    return [all(before > after for before, after in pairwise(bids)), bids[-1]]


def _other_fractions(tables: Tables) -> list[Fraction]:
    values = born_by(tables, 2)
    integers = values[values.canonical.str.fullmatch(r"-?\d+")]
    return sorted(map(Fraction, set(values.richman) - set(integers.richman)))


def _worked_auction(tables: Tables) -> list[object]:
    threshold, bid = (4 * _leads(tables, column)[0] for column in ("richman", "first_bid"))
    return [threshold, "Right" if threshold < Fraction(7, 2) else "Left", Fraction(1, 2) - bid]


claim = LEDGER.section("Everything infinitesimal comes out at a half", "richman-day2", DAY_2)
claim(
    "richman-eight-at-a-half",
    "Eight values born by day 2 have a Richman value of 1/2, and seven of them are 0 or "
    "infinitesimal.",
    {"at a half": 8, "zero or infinitesimal": 7},
    _at_a_half,
)
claim(
    "richman-which-at-a-half",
    "The day-2 values with a Richman value of 1/2 are 0, ∗, ↑, ↓, ∗2, ↑∗, ↓∗ and {1|−1}.",
    {"values": ["0", "∗", "↑", "↓", "∗2", "↑∗", "↓∗", "{1|−1}"]},
    lambda tables: born_by(tables, 2).query("richman == '1/2'").canonical.map(pretty),
)
claim(
    "richman-infinitesimals-at-a-half",
    "Every infinitesimal game has a Richman value of 1/2.",
    NO_EXCEPTION,
    exceptions(
        "is_infinitesimal and richman != '1/2'", "the infinitesimal {game} has R = {richman}"
    ),
    "An infinitesimal has both stops 0.",
)
claim(
    "richman-symmetric-at-a-half",
    "A game that is its own negative has a Richman value of 1/2.",
    NO_EXCEPTION,
    exceptions("negative == canonical and richman != '1/2'", "{game} has R = {richman}"),
)
claim(
    "richman-two-kinds-at-a-half",
    "A game with a Richman value of 1/2 is infinitesimal or is its own negative.",
    NO_EXCEPTION,
    exceptions(
        "richman == '1/2' and not is_infinitesimal and negative != canonical",
        "{game} is neither, and has R = {richman}",
    ),
)
claim(
    "richman-hottest",
    "{1|−1} is the hottest value born by day 2, with a whole unit at stake.",
    {"hottest": ["{1|−1}"], "temperature": 1},
    _hottest,
)
claim(
    "richman-switch-own-negative",
    "The game {1|−1} is its own negative.",
    {"its negative": "{1|−1}"},
    _of("negative", "{1|-1}"),
)
claim(
    "richman-small-outcomes",
    "Under alternating play, the games ↑, ↓, ∗ and 0 fall in the four different outcome classes.",
    {"up": "L", "down": "R", "star": "N", "zero": "P"},
    lambda tables: born_by(tables, 2).outcome[["^", "v", "*", "0"]],
    "Left always wins in the class L, Right in R, the first player in N and the second in P.",
    figure="richman-outcomes",
)
claim(
    "richman-star-bid",
    "In an auction for each move, nobody pays to move in the game ∗.",
    {"bid": 0},
    lambda tables: Fraction(_cell(tables, "first_bid", "*")),
    _BID,
    figure="richman-recursion",
)
claim(
    "richman-switch-bid",
    "In an auction for each move, the move in {1|−1} is worth a quarter of the money.",
    {"bid": "1/4"},
    _of("first_bid", "{1|-1}"),
    _BID,
    figure="richman-recursion",
)
claim = LEDGER.section("The hot positions do separate", "richman-integers", RICHMAN)
claim(
    "richman-follows-advantage",
    "Away from the infinitesimals, a game's Richman value leans towards the player who is ahead.",
    NO_EXCEPTION,
    exceptions(
        "mean != '0' and auction_winner != ahead", "{game} has mean {mean} and R = {richman}"
    ),
    "Over the 22 values born by day 2.",
    figure="richman-day2",
    assumed="We take ahead to mean that the mean value is on that player's side of 0.",
)
claim(
    "richman-integer-formula",
    "A lead of n free moves for Left has the Richman value 1 − 2^−(n+1).",
    {"for n from 0 to 3": exactly([1 - Fraction(1, 2 << n) for n in range(4)], "1 − 2^−(n+1)")},
    lambda tables: _leads(tables, "richman", least=0),
)
claim(
    "richman-leads",
    "Against leads of 1, 2 and 3 free moves, Right needs 3/4, 7/8 and 15/16 of the money.",
    {"lead of 1": "3/4", "lead of 2": "7/8", "lead of 3": "15/16"},
    lambda tables: _leads(tables, "richman"),
)
claim(
    "richman-lead-of-three-outcome",
    "Under alternating play, Left wins with a lead of 3 free moves, whoever starts.",
    {"outcome": "L"},
    _of("outcome", "3"),
    "The class L has the games that Left always wins.",
)
claim(
    "richman-sixteenth-is-enough",
    "Against a lead of 3 free moves, a sixteenth of the money is enough for Right to win.",
    {"share that Right needs": "1/16"},
    _of("richman", "3"),
    differs="It is Left who needs only a sixteenth. Right needs all the rest, as the essay says a "
    "few lines earlier.",
)
claim(
    "richman-bid-falls-with-lead",
    "The bid for a move falls as Left's lead grows, and is a sixteenth at a lead of 3.",
    {"falls": True, "at a lead of 3": "1/16"},
    _bids,
    f"{_BID} This is its size at leads of 1, 2 and 3. It is negative: a bid not to move.",
)
claim(
    "richman-other-fractions",
    "Besides those of the integers, the Richman values on day 2 are 3/8, 7/16, 9/16 and 5/8.",
    {"values": ["3/8", "7/16", "9/16", "5/8"]},
    _other_fractions,
    figure="richman-day2",
    differs="No game born by day 2 has R = 7/16 or 9/16. Sixteenths first appear on day 3.",
)
claim(
    "richman-worked-auction",
    "In the game 1 with a pot of 4, Right's threshold is 3. If Right has 3½, Left wins the first "
    "auction, then holds 1¼, and loses.",
    {"threshold": 3, "winner": "Right", "Left's money afterwards": "5/4"},
    _worked_auction,
    f"Left starts with ½, and pays the first bid. {_BID}",
    section="A worked auction, with the money on the table",
    differs="The winner of an auction pays, so Left cannot go from ½ to 1¼. Left gains money only "
    "if a bid may be negative, and the recursion's own bid then leaves Left with more than that.",
)
claim(
    "richman-day2-counts",
    "The 22 values born by day 2 have 4 outcome classes and 7 Richman values.",
    {"values": 22, "outcome classes": 4, "Richman values": 7},
    lambda tables: born_by(tables, 2)[["canonical", "outcome", "richman"]].nunique(),
    section="What a number instead of a class costs",
    figure="richman-day2",
)
claim = LEDGER.section("Why the fractions are dyadic", "richman-day2", DAY_2)
claim(
    "richman-dyadic",
    "The denominator of every Richman value is a power of two.",
    NO_EXCEPTION,
    exceptions("not is_dyadic", "{game} has R = {richman}"),
)
claim(
    "richman-denominator-bound",
    "The Richman value of a game of depth d has a denominator of at most 2^d.",
    NO_EXCEPTION,
    exceptions("denominator > bound", "{game} has depth {birthday} and R = {richman}"),
    "The depth is the birthday, which is 0 for the game 0.",
    differs="The game 0 already takes one average, so the right bound is 2^(d+1).",
)
