"""The Richman essay on coin flips, and on its sample of day 3."""

from fractions import Fraction
from math import comb

import pandas as pd

from cgtatlas.figures.claim import Finding, Further, Ledger
from cgtatlas.figures.subjects.partizan.reading import born_by, pretty
from cgtatlas.figures.tables import Tables, require
from cgtatlas.figures.words import percent

LEDGER = Ledger()
_SAMPLE, _PUBLISHED_AT_A_HALF = 400, 79
_UNIFORM = "The essay gives no method. Ours is seeded and uniform, without replacement."
# Chance alone passes this, for some one of 1,474 values, about once in 100,000 runs.
_STANDARD_ERRORS = 6
_SIMULATED = (
    "Seeded games in which each player moves to the option with the best R. Left's share of the "
    f"wins agrees if it is within {_STANDARD_ERRORS} standard errors of R."
)


def _games(tables: Tables) -> pd.DataFrame:
    games = tables.frame("values_coin_flips")
    require(games.games.min() >= 1000, "1,000 coin-flip games from each value")
    return games


def _sample(tables: Tables) -> pd.DataFrame:
    sample = tables.frame("values_sample", where={"draw": range(_SAMPLE)})
    require(len(sample) == _SAMPLE, f"a sample of {_SAMPLE}")
    return sample


@LEDGER.claim(
    "richman-coin-flips",
    "If a coin says who moves, Left wins with probability R.",
    published="0 exceptions",
    definition=f"The values born by day 2. {_SIMULATED}",
)
def coin_flips(tables: Tables) -> Finding:
    games = _games(tables)
    far = games[games.z_score.abs() > _STANDARD_ERRORS]
    example = None
    if len(far):
        first = far.iloc[0]
        example = f"{pretty(first.canonical)}: {percent(first.estimate)}, with R = {first.richman}"
    early = far.value_id.isin(born_by(tables, 2).value_id).sum()
    return Finding(f"{early} exceptions", further=Further("day 3", example))


@LEDGER.claim(
    "richman-coin-flips-one",
    "Under the coin, Left wins the game 1 three times in four.",
    published="75%",
    definition=_SIMULATED,
)
def coin_flips_one(tables: Tables) -> Finding:
    one = _games(tables).query("canonical == '1'").iloc[0]
    agrees = one.richman == "3/4" and abs(one.z_score) <= _STANDARD_ERRORS
    return Finding(f"{percent(one.estimate)} of {one.games:,} games", agrees=bool(agrees))


@LEDGER.claim(
    "richman-sample-distinct",
    "A sample of 400 day-3 values has 15 distinct Richman values.",
    published=15,
    definition=_UNIFORM,
    expected="definition_unknown",
)
def sample_distinct(tables: Tables) -> Finding:
    seen, exact = _sample(tables).richman.nunique(), born_by(tables, 3).richman.nunique()
    further = Further("all of day 3", None if exact == 15 else f"{exact} Richman values")
    return Finding(seen, further=further)


@LEDGER.claim(
    "richman-sample-at-a-half",
    "In a sample of 400 day-3 values, 79 have R = 1/2.",
    published=_PUBLISHED_AT_A_HALF,
    definition=_UNIFORM,
    expected="definition_unknown",
)
def sample_at_a_half(tables: Tables) -> Finding:
    shares = born_by(tables, 3).richman
    half, others = int((shares == "1/2").sum()), int((shares != "1/2").sum())
    ways = sum(comb(half, k) * comb(others, _SAMPLE - k) for k in range(_PUBLISHED_AT_A_HALF + 1))
    chance = percent(Fraction(ways, comb(len(shares), _SAMPLE)))
    return Finding(
        f"{(_sample(tables).richman == '1/2').sum()}; the mean is "
        f"{_SAMPLE * half / len(shares):.1f}, "
        f"and {_PUBLISHED_AT_A_HALF} or fewer has chance {chance}"
    )
