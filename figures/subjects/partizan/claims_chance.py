"""The Richman essay on coin flips, and on its sample of day 3."""

from fractions import Fraction
from math import comb

import pandas as pd

from cgtatlas.figures.claims.cases import NO_EXCEPTION, shares, split
from cgtatlas.figures.claims.claim import Finding, Ledger
from cgtatlas.figures.claims.values import about, ratio, share
from cgtatlas.figures.subjects.partizan.cases import RICHMAN
from cgtatlas.figures.subjects.partizan.reading import born_by, pretty
from cgtatlas.figures.tables import Tables, require

LEDGER = Ledger()
_UNIFORM = "The essay gives no method. Our sample is seeded and uniform, without replacement."


def _games(tables: Tables) -> pd.DataFrame:
    games = tables.frame("values_coin_flips")
    require(games.games.min() >= 1000, "1,000 coin-flip games from each value")
    return games.assign(won=shares(games.left_wins, games.games))


def _coin_flips(tables: Tables) -> Finding:
    games = _games(tables)
    games["game"] = games.canonical.map(pretty)
    cases = split(games, games.value_id.isin(born_by(tables, 2).value_id), "day 3")
    # Chance alone passes 6, for some one of 1,474 values, about once in 100,000 runs.
    return cases.exceptions("abs(z_score) > 6", "Left wins {won} of {game}, with R = {richman}")


def _sample(tables: Tables) -> "pd.Series[str]":
    sample = tables.frame("values_sample", where={"draw": range(400)})
    require(len(sample) == 400, "a sample of 400")
    return sample.richman


def _at_a_half(tables: Tables) -> list[object]:
    values = born_by(tables, 3).richman
    half, total = int((values == "1/2").sum()), len(values)
    ways = sum(comb(half, k) * comb(total - half, 400 - k) for k in range(79 + 1))
    return [
        (_sample(tables) == "1/2").sum(),
        ratio(400 * half, total),
        share(ways, comb(total, 400)),
    ]


claim = LEDGER.section(
    "What the number is not",
    "richman-coin-flips",
    f"The games are seeded, and each player moves to the option with the best R. {RICHMAN}",
)
claim(
    "richman-coin-flips",
    "If a fair coin says who moves, Left's chance of winning a game is its Richman value.",
    NO_EXCEPTION,
    _coin_flips,
    "For each value born by day 2, Left's share of the wins must be within 6 standard errors of R.",
)
claim(
    "richman-coin-flips-one",
    "If a fair coin says who moves, Left wins the game 1 three times in four.",
    {"won by Left": about(Fraction(3, 4), "three in four"), "games": None},
    lambda tables: _games(tables).set_index("canonical").loc["1"][["won", "games"]],
)
claim = LEDGER.section("What the convention cannot reach", "richman-sampled", RICHMAN)
claim(
    "richman-sample-distinct",
    "A sample of 400 values born by day 3 has 15 distinct Richman values.",
    {"in the sample": 15, "in all of day 3": None},
    lambda tables: (_sample(tables).nunique(), born_by(tables, 3).richman.nunique()),
    assumed=_UNIFORM,
    differs="Day 3 as a whole has that many, but the outermost belong to very few games, "
    "and our sample misses some of them.",
)
claim(
    "richman-sample-at-a-half",
    "In a sample of 400 values born by day 3, 79 have a Richman value of 1/2.",
    {"in the sample": 79, "mean of a uniform sample": None, "chance of 79 or fewer": None},
    _at_a_half,
    assumed=_UNIFORM,
    differs="A uniform sample seldom has so few, so the essay's was probably drawn another way.",
)
