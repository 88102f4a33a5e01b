"""Auctions with whole chips, by the number of chips in play."""

from collections.abc import Iterator

from cgtatlas.flows.options import extent
from cgtatlas.flows.study import Params, Shard, Stage, Step, Study
from cgtatlas.schemas.partizan import chips as schema

_CHIPS_IN_A_SHARD = 512

_DAY3 = Step("cgtatlas.partizan.chips_shards:day3", schema.VALUES, name="chips.day3")
_TIC_TAC_TOE = Step(
    "cgtatlas.rulesets.tic_tac_toe_shards:by_chips", schema.TIC_TAC_TOE, name="chips.tic_tac_toe"
)


def _shards(step: Step, name: str, most: int) -> Iterator[Shard]:
    for start in range(0, most + 1, _CHIPS_IN_A_SHARD):
        block = {"start": start, "stop": min(start + _CHIPS_IN_A_SHARD, most + 1)}
        yield Shard(step, f"{name} from {start} chips", block)


def _plan(params: Params) -> Iterator[Stage]:
    day3 = _shards(_DAY3, "day 3", params["max_chips"])
    tic_tac_toe = _shards(_TIC_TAC_TOE, "tic-tac-toe", params["tic_tac_toe_chips"])
    yield Stage("thresholds", [*day3, *tic_tac_toe])


STUDY = Study(
    name="chips",
    summary="What Left needs to win with whole chips: each day-3 value, and tic-tac-toe.",
    options=(
        extent(
            "max_chips",
            "The most chips in play, for the values born by day 3.",
            default=32,
            deep=1023,
            minimum=0,
            maximum=100_000,
        ),
        extent(
            "tic_tac_toe_chips",
            "The most chips in play, for tic-tac-toe.",
            default=256,
            deep=4095,
            minimum=0,
            maximum=1_000_000,
        ),
    ),
    plan=_plan,
)
