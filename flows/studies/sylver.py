"""The Sylver Coinage census. A genus is a stage, for it needs the lost positions before it."""

from collections.abc import Iterator, Sequence

from cgtatlas.estimate import Estimate
from cgtatlas.flows.options import extent
from cgtatlas.flows.study import Earlier, NotComputedYetError, Params, Shard, Stage, Step, Study
from cgtatlas.flows.sylver_generators import generator_shards
from cgtatlas.schemas.sylver import census as tables
from cgtatlas.store.manifest import ShardManifest
from cgtatlas.sylver.census import layout, needs
from cgtatlas.sylver.census.layout import (
    GROWTH,
    LAST_COARSE_GENUS,
    LAST_SMALL_GENUS,
    LAST_SMALL_ROWS_GENUS,
)

_HOME = "cgtatlas.sylver.census"
_SMALL_COUNT = Step(f"{_HOME}.count_shards:small_genus", tables.LOST, name="sylver.small_count")
_COUNT = Step(f"{_HOME}.count_shards:part_of_genus", tables.LOST, name="sylver.count")
_SMALL_ROWS = Step(f"{_HOME}.row_shards:small_genus", tables.POSITIONS, name="sylver.small_rows")
_ROWS = Step(f"{_HOME}.row_shards:part_of_genus", tables.POSITIONS, name="sylver.rows")
_CENSUS = Step(
    f"{_HOME}.totals:census",
    (tables.CENSUS, tables.BY_MULTIPLICITY, tables.BY_FROBENIUS),
    name="sylver.census",
)
_GRUNDY = Step(f"{_HOME}.totals:grundy_values", tables.GRUNDY, name="sylver.grundy")
_TALLY = Step(f"{_HOME}.dimension_shards:tally", tables.BY_GENERATORS, name="sylver.generators")
_SUMS = Step(f"{_HOME}.dimension_shards:totals", tables.BY_GENERATORS, name="sylver.generator_sums")

_LAST_GENUS_PLANNED_AHEAD = 50
"""Later ones have so many shards that listing them all would hold up a refusal or a status."""
_ROW_COST = 30
"""A full row takes about this many times as long as counting a position."""
_SMALL_SHARD_COST = GROWTH**21


def _rows_genus(params: Params) -> int:
    return int(min(params["rows_genus"], params["max_genus"]))


def _small(step: Step, what: str, flag: str, stop: int, last: int, unit: float) -> list[Shard]:
    """A shard for each small genus. That of genus `last` also stores what the next genus reads."""
    return [
        Shard(
            step,
            f"{what} of genus {genus}",
            {"genus": genus, flag: genus == last},
            cost=_SMALL_SHARD_COST + unit * GROWTH**genus,
        )
        for genus in range(1, min(stop, last) + 1)
    ]


def _parts(
    step: Step, what: str, params: Params, parts: int, inputs: dict[str, list[Shard]], unit: float
) -> list[Shard]:
    return [
        Shard(
            step,
            f"{what}, part {part + 1} of {parts}",
            {**params, "span": [start, stop, whole]},
            inputs,
            cost=unit * (stop - start) / whole,
        )
        for part, (start, stop, whole) in enumerate(layout.spans(parts))
    ]


def _coarse_to(earlier: Earlier) -> int:
    """The last genus that is cut into few parts. A census from format 4 keeps those that it has.

    A shard's key depends on how every earlier genus was cut, so the furthest shard decides.
    """
    whole, ends = layout.spans(layout.COARSE_PARTS)[0][2], [(0, LAST_COARSE_GENUS)]
    for stored in (shard.params for shard in earlier.shards([_COUNT])):
        if (genus := stored["genus"]) > LAST_COARSE_GENUS:
            is_coarse = stored["span"][2] == whole
            ends.append((genus, genus if is_coarse else stored.get("coarse_to", LAST_COARSE_GENUS)))
    return int(max(ends)[1])


def _counts(genus: int, coarse_to: int, trie: list[Shard]) -> list[Shard]:
    params = {"genus": genus}
    if LAST_COARSE_GENUS < coarse_to < genus:
        params["coarse_to"] = coarse_to
    return _parts(
        _COUNT, "census", params, layout.census_parts(genus, coarse_to), {"trie": trie}, 1
    )


def _plan(params: Params, earlier: Earlier) -> Iterator[Stage]:
    max_genus, rows_genus = params["max_genus"], _rows_genus(params)
    coarse_to = _coarse_to(earlier) if max_genus > LAST_COARSE_GENUS else LAST_COARSE_GENUS
    counts = _small(_SMALL_COUNT, "census", "stores_trie", max_genus, LAST_SMALL_GENUS, 2.6)
    rows = _small(_SMALL_ROWS, "rows", "stores_tree", rows_genus, LAST_SMALL_ROWS_GENUS, _ROW_COST)
    yield Stage("small genera", counts + rows)
    trie, tree = counts[-1:], rows[-1:]
    by_genus = {shard.params["genus"]: [shard] for shard in counts}
    totals = [Shard(_CENSUS, "census of the small genera", inputs={"parts": counts})]
    for genus in range(LAST_SMALL_ROWS_GENUS + 1, max_genus + 1):
        new_counts, new_rows = [], []
        if genus > _LAST_GENUS_PLANNED_AHEAD and not all(shard.manifest for shard in trie):
            raise NotComputedYetError(f"genus {genus - 1}")
        if genus > LAST_SMALL_GENUS:
            trie = new_counts = by_genus[genus] = _counts(genus, coarse_to, trie)
            totals.append(Shard(_CENSUS, f"census of genus {genus}", inputs={"parts": new_counts}))
        if genus <= rows_genus:
            parts = layout.rows_parts(genus)
            new_rows = _parts(_ROWS, "rows", {"genus": genus}, parts, {"tree": tree}, _ROW_COST)
        rows, tree = rows + new_rows, tree + new_rows
        if new_counts or new_rows:
            yield Stage(f"genus {genus}", new_counts + new_rows)
    totals.append(Shard(_GRUNDY, "Grundy values", inputs={"parts": rows}))
    tallies, sums = generator_shards(_TALLY, _SUMS, by_genus)
    yield Stage("totals", totals + tallies)
    if sums:
        yield Stage("totals by generators", sums)


def _measured_part(shard: ShardManifest) -> needs.Part:
    table_bytes = sum(file.bytes for file in shard.tables.values())
    sizes = table_bytes, shard.stored_bytes - table_bytes
    return needs.Part(shard.params["genus"], shard.params["span"], shard.cpu_seconds, *sizes)


def _estimate(params: Params, stored: Sequence[Shard], workers: int) -> Estimate:
    def left(work: needs.Work, step: Step, genus: int) -> Estimate:
        manifests = [shard.manifest for shard in stored if shard.step == step and shard.manifest]
        return work.needs(genus, list(map(_measured_part, manifests)), workers)

    census = left(needs.CENSUS, _COUNT, params["max_genus"])
    rows = left(needs.ROWS, _ROWS, _rows_genus(params))
    tallied = {genus for s in stored if s.step == _TALLY for genus in s.params["genera"]}
    tallies = needs.tally_seconds(set(range(1, params["max_genus"] + 1)) - tallied)
    return Estimate(
        cpu_seconds=census.cpu_seconds + rows.cpu_seconds + tallies,
        memory_bytes=max(census.memory_bytes, rows.memory_bytes),
        disk_bytes=census.disk_bytes + rows.disk_bytes,
        basis=max(census, rows, key=lambda need: need.cpu_seconds).basis,
    )


STUDY = Study(
    name="sylver",
    summary="Who wins every Sylver Coinage position, genus by genus.",
    options=(
        extent(
            "max_genus",
            "The last genus of the census and of the lost positions.",
            default=30,
            deep=40,
            minimum=1,
            maximum=layout.MAX_GENUS,
            flag="--max-genus",
        ),
        extent(
            "rows_genus",
            "The last genus with a row for every position. Rows never go past max_genus.",
            default=20,
            deep=28,
            minimum=1,
            maximum=layout.MAX_ROWS_GENUS,
        ),
    ),
    plan=_plan,
    estimate=_estimate,
)
