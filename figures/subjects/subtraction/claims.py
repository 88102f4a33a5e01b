"""What the essay on Bouton's method says of the descriptions of subtraction games."""

from fractions import Fraction

import pandas as pd

from cgtatlas.figures.claims.cases import NO_EXCEPTION, Cases
from cgtatlas.figures.claims.claim import Finding, Headline, Ledger
from cgtatlas.figures.claims.values import about, at_most, below, share
from cgtatlas.figures.subjects.subtraction.family import by_max_move, essay_games
from cgtatlas.figures.tables import Tables, require

LEDGER = Ledger()
_TERMS = (
    "The essay's games are the sets of one to four numbers from 1 to 6, each judged for all heaps "
    "from its proved period. A game has a mask m if the Grundy value of heap n is n & m."
)
_ODD = ["{1}", "{1,3}", "{1,5}", "{1,3,5}"]
_RUNS = ["{1,2,3}", "{1,2,3,5}", "{1,2,3,6}"]


def _described(games: pd.DataFrame) -> pd.DataFrame:
    moves = [list(map(int, game.strip("{}").split(","))) for game in games.game]
    return games.assign(
        mask=games.literal_mask.fillna(0),
        least_move=[min(own) for own in moves],
        is_odd=[all(move % 2 for move in own) for own in moves],
    )


def _games(tables: Tables) -> pd.DataFrame:
    return _described(essay_games(tables))


def _wider(tables: Tables) -> pd.DataFrame:
    return _described(tables.frame("subtraction_wider"))


def _kinds(tables: Tables) -> list[int]:
    games = _games(tables)
    return [games.literal_mask.count(), games.low_bits.count(), games.low_bits.isna().sum()]


def _literal_has_one(tables: Tables) -> Finding:
    cases = Cases(_games(tables).query("mask > 0"))
    if tables.has("subtraction_wider"):
        wider = _wider(tables).query("mask > 0")
        cases = Cases(cases.within, [wider], f"all sets of numbers up to {wider.max_move.max()}")
    return cases.exceptions("least_move != 1", "{game} has the mask {mask}")


def _counts_up(tables: Tables) -> Finding:
    games, truncations = _games(tables), [list(range(2**bits)) for bits in range(1, 5)]
    games["counts_up"] = [list(values) in truncations for values in games.grundy_values]
    return Cases(games).exceptions("counts_up != (mask > 0)", "{game}")


def _first_heap(tables: Tables) -> Finding:
    games = _games(tables).query("least_move > 1")
    games["value"] = [values[1] for values in games.grundy_values]
    return Cases(games).exceptions("value != 0", "it is worth {value} in {game}")


def _wider_shares(tables: Tables) -> list[Fraction]:
    wider = _wider(tables)
    families = (wider[wider.max_move <= largest] for largest in (7, 10))
    return [share(games.literal_mask.count(), len(games)) for games in families]


def _extra_move(tables: Tables) -> Finding:
    games = _wider(tables).query("move_count == 4 and max_move >= 5")
    cases = Cases(games[games.game.str.startswith("{1,2,3,")])
    return cases.exceptions("mask != 3", "{game} has period {period}")


claim = LEDGER.section("The counts", "subtraction-kinds", _TERMS)
claim(
    "subtraction-all-periodic",
    "There are 56 subtraction games of up to four numbers from 1 to 6, and all are periodic.",
    {"games": 56, "periodic": 56},
    lambda tables: _games(tables)[["game", "period"]].count(),
)
claim(
    "subtraction-96-heaps-suffice",
    "Heaps up to 96 are enough to classify the essay's 56 subtraction games.",
    {"largest heap needed": at_most(96)},
    lambda tables: _games(tables).heaps.max() - 1,
    "The last heap that the proof of any of the periods reads.",
)
claim(
    "subtraction-low-bits",
    "In 19 of the essay's 56 subtraction games the value is a function of the heap's low bits, and "
    "in 37 it is not.",
    {"low bits": 19, "periodic only": 37},
    lambda tables: _kinds(tables)[1:],
    "Low bits fix the value when the period is a power of two, and holds from heap 0.",
)
claim(
    "subtraction-literal-seven",
    "In exactly seven of the essay's 56 subtraction games, the value is the heap size under a "
    "mask.",
    {"games": [*_ODD[:3], _RUNS[0], _ODD[3], *_RUNS[1:]], "count": 7},
    lambda tables: (_games(tables).query("mask > 0").game, _kinds(tables)[0]),
)
claim = LEDGER.section(
    "The gap between having a description and having Bouton’s", "subtraction-kinds", _TERMS
)
claim(
    "subtraction-shares",
    "A mask describes an eighth of the essay's subtraction games, low bits a third, and two thirds "
    "need a table.",
    {
        "mask": about(Fraction(1, 8), "an eighth"),
        "low bits": about(Fraction(1, 3), "a third"),
        "table": about(Fraction(2, 3), "two thirds"),
    },
    lambda tables: [share(count, len(_games(tables))) for count in _kinds(tables)],
)
claim(
    "subtraction-nineteen-masks",
    "Some mask gives the values of 19 of the essay's 56 subtraction games.",
    {"games": 19},
    lambda tables: _kinds(tables)[0],
    differs="The rest of the 19 need a table of their low bits. In {2}, heap 2 is worth 1, which "
    "no mask gives.",
)
claim = LEDGER.section("What the seven have in common", "subtraction-sequences", _TERMS)
claim(
    "subtraction-literal-has-one",
    "Each subtraction game whose values are the heap size under a mask allows a move of 1.",
    NO_EXCEPTION,
    _literal_has_one,
)
claim(
    "subtraction-no-one-no-value",
    "In a subtraction game without a move of 1, a heap of 1 is worth 0.",
    NO_EXCEPTION,
    _first_heap,
)
claim(
    "subtraction-literal-counts-up",
    "The subtraction games with a mask are those whose values are n modulo a power of two.",
    NO_EXCEPTION,
    _counts_up,
    "Their stored period, of 2, 4, 8 or 16 values, must read 0, 1, 2 and so on.",
)
claim = LEDGER.section("What the seven look like as a family", "subtraction-sequences", _TERMS)
claim(
    "subtraction-two-shapes",
    "Of the seven subtraction games with a mask, four read the lowest bit and three the lowest "
    "two.",
    {"lowest bit": _ODD, "lowest two bits": _RUNS},
    lambda tables: [_games(tables).query(f"mask == {mask}").game for mask in (1, 3)],
)
claim(
    "subtraction-odd-sets-alternate",
    "When every move of a subtraction game is odd, its values alternate with the heap's parity.",
    {"exceptions": []},
    lambda tables: _games(tables).query("is_odd and mask != 1").game,
    differs="It also needs a move of 1. Without one, heaps 0 and 1 are both worth 0.",
)
claim(
    "subtraction-runs-truncate",
    "When the moves of a subtraction game are 1 to k, the value is the heap size with its high "
    "bits dropped.",
    {"exceptions": []},
    lambda tables: _games(tables).query("move_count == max_move and mask == 0").game,
    differs="The value is n modulo k + 1, which drops bits only if k + 1 is a power of two.",
)
claim(
    "subtraction-large-extra-move",
    "An extra move leaves the values of the subtraction game {1,2,3} alone if it is large enough, "
    "as 5 and 6 are.",
    NO_EXCEPTION,
    _extra_move,
    "The games {1,2,3,k} for k from 5 to 10 must have the mask 3.",
    differs="Its size is not the reason. A multiple of 4 joins two heaps of equal value, and so "
    "breaks the pattern however large it is.",
)
claim = LEDGER.section("What the picture cannot show", "subtraction-growth", _TERMS)
claim(
    "subtraction-wider-family",
    "In any wider family of subtraction games than the essay's, a smaller share has a mask.",
    dict.fromkeys(("all sets up to 7", "all sets up to 10"), below(Fraction(7, 56), "7 in 56")),
    _wider_shares,
    "Each of these two families holds all of the essay's games.",
    differs="The share falls in the long run, but it first rises: among the numbers up to 7, many "
    "new sets are odd or extend {1,2,3}.",
)
claim(
    "subtraction-six-bits-suffice",
    "None of the essay's 56 subtraction games reads a bit above the sixth, so 64 masks miss "
    "nothing.",
    {"most bits read": at_most(6)},
    lambda tables: _games(tables).low_bits.max(),
    "Among the games whose value the low bits fix.",
    figure="subtraction-sequences",
)


@LEDGER.headline
def proved(tables: Tables) -> Headline:
    totals = by_max_move(tables).iloc[-1]
    require(totals.proved, "a proved period")
    return Headline(
        f"{totals.literal:,} of {totals.proved:,}",
        "subtraction games have Bouton's own description; the longest period is "
        f"{totals.longest_period:,}",
    )
