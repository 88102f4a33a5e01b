"""Random-turn play: a coin says who moves, and a player who cannot move loses."""

from fractions import Fraction
from math import sqrt

import numpy as np

from cgtatlas.partizan.chance import stream, wilson_interval
from cgtatlas.schemas.partizan import values as schema
from cgtatlas.shard import ShardContext, ShardResult

_GAMES_AT_ONCE = 64


def play(context: ShardContext, seed: int, first: int, count: int) -> ShardResult:
    """Play `count` games from every value. Each player moves to the option with the best R."""
    columns = ["richman_decimal", "left_options", "right_options", "birthday"]
    values = context.read("values", schema.VALUES, columns)
    shares, lefts, rights, birthdays = (values[name].to_pylist() for name in columns)
    right_won, left_won = len(shares), len(shares) + 1
    moves = [
        (
            max(left, key=shares.__getitem__, default=right_won),
            min(right, key=shares.__getitem__, default=left_won),
        )
        for left, right in zip(lefts, rights, strict=True)
    ]
    after = np.array([*moves, (right_won, right_won), (left_won, left_won)]).ravel()
    bits, wins = stream(seed, "coins", first), np.zeros(len(shares), np.int64)
    for start in range(0, count, _GAMES_AT_ONCE):
        coins = bits.random_raw((min(_GAMES_AT_ONCE, count - start), len(shares))).view(np.int64)
        positions = np.arange(len(shares))
        for turn in range(max(birthdays) + 1):
            positions = after.take(2 * positions + (coins >> turn & 1))
        wins += (positions == left_won).sum(axis=0)
    return ShardResult(facts={"games": count}, arrays={"left_wins": wins})


def tally(context: ShardContext) -> ShardResult:
    values = context.read("values", schema.VALUES, ["value_id", "canonical", "richman"]).to_pylist()
    games = sum(facts["games"] for facts in context.facts("games"))
    totals = np.sum(context.arrays("games", "left_wins"), axis=0).tolist()
    for row, wins in zip(values, totals, strict=True):
        chance = Fraction(row["richman"])
        low, high = wilson_interval(wins, games)
        row |= {
            "games": games,
            "left_wins": wins,
            "estimate": wins / games,
            "interval_low": low,
            "interval_high": high,
            "z_score": float(wins - games * chance) / sqrt(games * chance * (1 - chance)),
        }
    return ShardResult({schema.COIN_FLIPS: schema.COIN_FLIPS.from_rows(values)})
