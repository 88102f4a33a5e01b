"""The shards of the study `sylver` that make `sylver_by_generators`."""

from collections.abc import Mapping, Sequence

from cgtatlas.flows.study import Shard, Step
from cgtatlas.sylver.census.layout import GROWTH, LAST_SMALL_GENUS

_LAST_WHOLE_GENUS = 32
"""Later ones are cut into parts, so that the golden runs reach that code."""
_UNIT_GENUS = 37
"""A part has about as many positions as this genus, and takes about half a second."""
_MOST_PARTS = 4096


def _parts(genus: int) -> int:
    if genus <= _LAST_WHOLE_GENUS:
        return 1
    return min(max(2, round(GROWTH ** (genus - _UNIT_GENUS))), _MOST_PARTS)


def generator_shards(
    tally: Step, totals: Step, counts: Mapping[int, Sequence[Shard]]
) -> tuple[list[Shard], list[Shard]]:
    """The tallies, and then the sums of those genera that are cut into parts.

    `counts` has, for each genus upward, the shards that wrote its rows of `sylver_lost`.
    """

    def shard(name: str, genera: list[int], part: int = 0, parts: int = 1) -> Shard:
        # Neighbouring count shards are alike in size, so taking turns evens out the parts.
        inputs = [count for genus in genera for count in counts[genus][part::parts]]
        params = {"genera": genera, "part": part, "parts": parts}
        return Shard(tally, name, params, {"counts": inputs}, cost=GROWTH ** genera[-1] / parts)

    small = [genus for genus in counts if genus <= LAST_SMALL_GENUS]
    tallies, sums = [shard("the small genera", small)], []
    for genus in (genus for genus in counts if genus > LAST_SMALL_GENUS):
        name, parts = f"genus {genus}", _parts(genus)
        if parts == 1:
            tallies.append(shard(name, [genus]))
            continue
        cut = [shard(f"{name}, part {n + 1} of {parts}", [genus], n, parts) for n in range(parts)]
        tallies += cut
        sums.append(Shard(totals, name, inputs={"parts": cut}))
    return tallies, sums
