"""The shards of the census. Each stores its lost positions, and reports its counts as facts."""

from collections.abc import Sequence

import numpy as np

from cgtatlas.kernels.sylver.census.tree import LAST_KEY
from cgtatlas.schemas.sylver.census import LOST
from cgtatlas.shard import ShardContext, ShardResult
from cgtatlas.sylver.census.pieces import joined
from cgtatlas.sylver.census.sweep import Sweep, sweep, sweep_from_nothing


def small_genus(context: ShardContext, genus: int, stores_trie: bool) -> ShardResult:
    """A genus so small that working up to it is quicker than waiting for the one before."""
    return _result(genus, sweep_from_nothing(genus, context.pause), stores_trie)


def part_of_genus(context: ShardContext, genus: int, span: Sequence[int]) -> ShardResult:
    trie = joined(context.arrays("trie", "piece"))
    return _result(genus, sweep(trie, genus, *trie.share(*span), context.pause), True)


def _result(genus: int, swept: Sweep, stores_trie: bool) -> ShardResult:
    low, high = swept.lost
    # 1 is always a gap, and without its bit the word is not negative.
    columns = {"gaps_to_64": low & LAST_KEY, "gaps_from_65": high}
    rows = LOST.from_columns({"genus": np.full(len(low), genus, np.int16), **columns})

    def cells(positions: list[int], lost: list[int], first: int) -> list[list[int]]:
        counts = enumerate(zip(positions, lost, strict=True), first)
        return [[value, *pair] for value, pair in counts if pair[0]]

    counts = swept.counts.tolist()
    facts = {
        "genus": genus,
        "positions": sum(counts[0]),
        "winning_moves": swept.winning_moves,
        "by_multiplicity": cells(counts[0], counts[1], 0),
        "by_frobenius": cells(counts[2], counts[3], genus),
    }
    return ShardResult({LOST: rows}, facts, {"piece": swept.piece} if stores_trie else {})
