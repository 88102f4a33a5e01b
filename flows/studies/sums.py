"""Every sum of two values born by day 3."""

from collections.abc import Iterator
from itertools import pairwise
from math import isqrt

from cgtatlas.flows.study import Params, Shard, Stage, Step, Study
from cgtatlas.schemas.partizan import sums as schema

_VALUES, _SHARDS = 1474, 32

_NAMES = Step("cgtatlas.partizan.sums_shards:name_options", name="sums.names")
_ADD = Step("cgtatlas.partizan.sums_shards:add_rows", schema.SUMS, name="sums.add")
_SUMMARISE = Step(
    "cgtatlas.partizan.sums_shards:summarise",
    (schema.CENSUS, schema.RICHMAN_PAIRS, schema.AUCTION),
    name="sums.summarise",
)


def plan(params: Params) -> Iterator[Stage]:
    names = [Shard(_NAMES, "names of options")]
    yield Stage("options", names)

    # The pairs form a triangle, and these cuts give its bands equal areas.
    cuts = [_VALUES - isqrt(_VALUES**2 * left // _SHARDS) for left in range(_SHARDS, -1, -1)]
    sums = [
        Shard(
            _ADD, f"values {start} to {stop - 1}", {"start": start, "stop": stop}, {"names": names}
        )
        for start, stop in pairwise(cuts)
    ]
    yield Stage("sums", sums)
    yield Stage("summary", [Shard(_SUMMARISE, "summary", inputs={"sums": sums})])


STUDY = Study(
    name="sums",
    summary="Every sum of two day-3 values, and whether Richman values add.",
    plan=plan,
)
