"""Welter's game: mex against the closed form, and the matchings that read it."""

from collections.abc import Iterator
from itertools import pairwise
from math import comb

from cgtatlas.base.errors import InputError
from cgtatlas.flows.list_options import extent_by_count
from cgtatlas.flows.study import Params, Shard, Stage, Step, Study
from cgtatlas.schemas.welter import CENSUS, POSITIONS, SCORES

_BAND = Step("cgtatlas.welter.shards:band", (POSITIONS, CENSUS, SCORES), name="welter.band")
_MAX_SQUARES = 256
_MAX_COINS_PLACED = 2**27
# Shorter strips have so few positions that they share a shard.
_FIRST_BAND_SQUARES = 11


def _check_strip(coin_count: int, squares: int) -> None:
    if not 1 <= coin_count <= squares <= _MAX_SQUARES:
        raise InputError(f"COINS must be from 1 to SQUARES, and SQUARES at most {_MAX_SQUARES}")
    if coin_count * comb(squares, coin_count) > _MAX_COINS_PLACED:
        raise InputError(
            f"{coin_count} coins on {squares} squares make too many positions: coins times "
            f"positions may be at most {_MAX_COINS_PLACED:,}"
        )


def _plan(params: Params) -> Iterator[Stage]:
    shards = []
    for coin_count, squares in params["strips"]:
        first_cut = min(squares, max(_FIRST_BAND_SQUARES, coin_count))
        for first_top, stop in pairwise([coin_count - 1, *range(first_cut, squares + 1)]):
            shards.append(
                Shard(
                    _BAND,
                    f"{coin_count} coins on {stop} squares",
                    {"coin_count": coin_count, "first_top": first_top, "squares": stop},
                    cost=coin_count**2 * (comb(stop, coin_count) - comb(first_top, coin_count)),
                )
            )
    yield Stage("positions", shards)


STUDY = Study(
    name="welter",
    summary="Welter's game by mex, by the closed form and by matchings of its coins.",
    options=(
        extent_by_count(
            "strips",
            "All positions of COINS coins on SQUARES squares, as a list of COINS:SQUARES.",
            form="COINS:SQUARES",
            default=[[2, 16], [3, 14], [4, 14], [5, 12], [6, 12], [7, 11], [8, 11]],
            deep=[
                [2, 64],
                [3, 64],
                [4, 64],
                [5, 40],
                [6, 32],
                [7, 26],
                [8, 24],
                [10, 20],
                [12, 20],
            ],
            check=_check_strip,
        ),
    ),
    plan=_plan,
)
