"""Random values born on day 4, which has too many to list."""

from collections.abc import Iterator

from cgtatlas.flows.agreements import unless_equal
from cgtatlas.flows.options import extent, seed, setting
from cgtatlas.flows.study import Params, Shard, Stage, Step, Study
from cgtatlas.schemas.partizan import day4 as schema

_DRAWS_IN_A_SHARD = 25_000

_DRAW = Step("cgtatlas.partizan.day4_shards:draw", schema.SAMPLE, name="day4.draw")
_ESTIMATE = Step(
    "cgtatlas.partizan.day4_shards:estimate",
    (schema.ESTIMATES, schema.SUMMARY),
    name="day4.estimate",
)


def plan(params: Params) -> Iterator[Stage]:
    method = {"seed": params["seed"], "max_options": params["max_options"]}
    draws = []
    for first in range(0, params["draws"], _DRAWS_IN_A_SHARD):
        block = {"first": first, "count": min(_DRAWS_IN_A_SHARD, params["draws"] - first)}
        draws.append(Shard(_DRAW, f"draws from {first}", method | block))
    yield Stage("draws", draws)
    yield Stage("estimates", [Shard(_ESTIMATE, "estimates", method, {"draws": draws})])


STUDY = Study(
    name="day4",
    summary="Random values born on day 4, with an interval on each estimate.",
    options=(
        extent(
            "draws",
            "How many values to draw.",
            default=25_000,
            deep=1_000_000,
            minimum=1,
            maximum=50_000_000,
        ),
        seed("The seed of the draws."),
        setting(
            "max_options",
            "The most options drawn for one side. The estimates depend on it.",
            default=8,
            minimum=1,
            maximum=64,
        ),
    ),
    plan=plan,
    agreements={schema.ESTIMATES: None, schema.SUMMARY: unless_equal("draws")},
)
