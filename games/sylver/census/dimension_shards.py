"""The shards that count positions by their number of minimal generators, the embedding dimension.

They read only the lost rows of the census, so they leave its own shards and keys as they are.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

import numpy as np
import pyarrow as pa

from cgtatlas.kernels.sylver.census.dimension import count_generators
from cgtatlas.kernels.sylver.census.dimension_walk import start_walk, walk_on
from cgtatlas.kernels.sylver.census.trie import Words
from cgtatlas.schemas.sylver.census import BY_GENERATORS, LOST
from cgtatlas.shard import ShardContext, ShardResult

_SUBTREES_BITS = 6
"""Each further number above the multiplicity about doubles the subtrees that are dealt out."""


def position_counts(
    genus: int, part: int = 0, parts: int = 1, pause: Callable[[], None] = lambda: None
) -> Words:
    """By the number of generators. The parts of a genus add up to the whole."""
    walk = start_walk(genus, part, parts, _SUBTREES_BITS + parts.bit_length())
    while walk.progress[0]["depth"] >= 0:
        pause()
        walk_on(walk)
    return walk.counts


def _lost_counts(context: ShardContext, genera: Sequence[int]) -> dict[int, Words]:
    tallies = {genus: np.zeros(65, np.int64) for genus in genera}
    # No piece has two genera. Reading is most of the cost, so a known genus is not read.
    is_known = len(genera) == 1
    for piece in context.batches("counts", LOST, LOST.key if is_known else None):
        for rows in (rows for rows in piece.to_batches() if rows.num_rows):
            context.pause()
            genus = genera[0] if is_known else rows["genus"][0].as_py()
            low, high = (rows[name].to_numpy() for name in LOST.key)
            count_generators(low, high, np.empty(len(low), np.int16), tallies[genus])
    return tallies


def _rows(cells: Iterable[Sequence[int]]) -> pa.Table:
    """Each cell is a row's four values. Those of one genus and count are added up."""
    positions: Counter[tuple[int, int]] = Counter()
    lost: Counter[tuple[int, int]] = Counter()
    for genus, count, more_positions, more_lost in cells:
        positions[genus, count] += more_positions
        lost[genus, count] += more_lost
    return BY_GENERATORS.from_rows(
        {"genus": genus, "generator_count": count, "positions": total, "lost": lost[genus, count]}
        for (genus, count), total in sorted(positions.items())
    )


def tally(context: ShardContext, genera: Sequence[int], part: int, parts: int) -> ShardResult:
    """Rows for whole genera, or else facts for `totals`.

    A part's positions and its lost rows are unrelated shares of the genus.
    """
    cells = []
    for genus, lost in _lost_counts(context, genera).items():
        positions = position_counts(genus, part, parts, context.pause)
        pairs = enumerate(zip(positions.tolist(), lost.tolist(), strict=True))
        cells += [[genus, count, *pair] for count, pair in pairs if any(pair)]
    return (
        ShardResult({BY_GENERATORS: _rows(cells)})
        if parts == 1
        else ShardResult({}, {"cells": cells})
    )


def totals(context: ShardContext) -> pa.Table:
    return _rows(cell for part in context.facts("parts") for cell in part["cells"])
