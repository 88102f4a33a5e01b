"""The values born by day 3: exact tables, samples, and coin-flip play."""

from collections.abc import Iterator, Sequence

from cgtatlas.flows.agreements import unless_equal
from cgtatlas.flows.options import extent, seed
from cgtatlas.flows.study import Params, Shard, Stage, Step, Study
from cgtatlas.schemas.partizan import values as schema

_REPLICATES_IN_A_SHARD, _GAMES_IN_A_SHARD = 2_000, 20_000

_VALUES = Step(
    "cgtatlas.partizan.values_shards:values", (schema.VALUES, schema.AUCTION), name="values.values"
)
_ORDER = Step(
    "cgtatlas.partizan.values_shards:order",
    (schema.ORDER, schema.COVERS, schema.REVERSALS),
    name="values.order",
)
_DAY2_SUMS = Step(
    "cgtatlas.partizan.values_shards:day2_sums", schema.DAY2_SUMS, name="values.day2_sums"
)
_REPLICATES = Step(
    "cgtatlas.partizan.sample_shards:replicates", schema.REPLICATES, name="values.replicates"
)
_DISTRIBUTION = Step(
    "cgtatlas.partizan.sample_shards:distribution",
    (schema.SAMPLE, schema.DISTRIBUTION),
    name="values.distribution",
)
_PLAY = Step("cgtatlas.partizan.coin_shards:play", name="values.play")
_TALLY = Step("cgtatlas.partizan.coin_shards:tally", schema.COIN_FLIPS, name="values.tally")


def _blocks(total: int, size: int) -> list[dict[str, int]]:
    return [{"first": first, "count": min(size, total - first)} for first in range(0, total, size)]


def plan(params: Params) -> Iterator[Stage]:
    values = Shard(_VALUES, "values")
    yield Stage("day 3", [values, Shard(_ORDER, "order"), Shard(_DAY2_SUMS, "day-2 sums")])

    given: dict[str, Sequence[Shard]] = {"values": [values]}
    seeded = {"seed": params["seed"]}
    sampled = seeded | {"size": params["sample"]}
    replicates = [
        Shard(_REPLICATES, f"replicates from {block['first']}", sampled | block, given)
        for block in _blocks(params["replicates"], _REPLICATES_IN_A_SHARD)
    ]
    games = [
        Shard(_PLAY, f"coin-flip games from {block['first']}", seeded | block, given)
        for block in _blocks(params["coin_games"], _GAMES_IN_A_SHARD)
    ]
    yield Stage("samples and coin flips", [*replicates, *games])

    distribution = Shard(_DISTRIBUTION, "distribution", sampled, given | {"replicates": replicates})
    tally = Shard(_TALLY, "coin flips", {}, given | {"games": games})
    yield Stage("estimates", [distribution, tally])


STUDY = Study(
    name="values",
    summary="Every partizan value born by day 3, with its order and its Richman value.",
    options=(
        extent(
            "sample",
            "How many of the 1,474 day-3 values a sample has.",
            default=400,
            minimum=1,
            maximum=1474,
            flag="--sample",
        ),
        seed("The seed of the samples and the coin flips."),
        extent(
            "replicates",
            "How many samples show the spread.",
            default=2_000,
            deep=100_000,
            minimum=1,
            maximum=1_000_000,
        ),
        extent(
            "coin_games",
            "How many coin-flip games are played from each value.",
            default=10_000,
            deep=1_000_000,
            minimum=1,
            maximum=100_000_000,
        ),
    ),
    plan=plan,
    agreements=dict.fromkeys([schema.REPLICATES, schema.DISTRIBUTION], None)
    | {schema.COIN_FLIPS: unless_equal("games")},
)
