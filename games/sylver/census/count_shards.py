"""The shards of the census. Each stores its lost positions, and reports its counts as facts."""

import threading
from collections.abc import Iterator, Sequence

import numpy as np

from cgtatlas.kernels.sylver.census.tree import LAST_KEY
from cgtatlas.schemas.sylver.census import LOST
from cgtatlas.shard import Facts, ShardContext, ShardResult
from cgtatlas.sylver.census.sweep import Sweep, whole_sweep
from cgtatlas.sylver.census.trie import Trie

_latest = threading.local()
"""A thread's last trie. Its next shard is often a neighbour, and reads many of the same blocks."""


def small_genus(context: ShardContext, genus: int, stores_trie: bool) -> Iterator[ShardResult]:
    """A genus so small that working up to it is quicker than waiting for the one before."""
    return _results(whole_sweep(genus, context.pause), stores_trie)


def part_of_genus(
    context: ShardContext, genus: int, span: Sequence[int], coarse_to: int = 0
) -> Iterator[ShardResult]:
    """`coarse_to` is a note for the plan, of how the earlier genera were cut."""
    pieces = context.chunks("trie", "trie")
    if getattr(_latest, "pieces", None) != pieces:
        _latest.trie = Trie(pieces, [facts["trie"] for facts in context.facts("trie")])
        _latest.pieces = pieces
    keys, weight = _latest.trie.share(*span)
    context.fetch("trie", "trie", _latest.trie.pieces_read(keys, genus))
    return _results(Sweep(_latest.trie, genus, keys, weight, context.memory_bytes, context.pause))


def _results(sweep: Sweep, stores_trie: bool = True) -> Iterator[ShardResult]:
    for (low, high), blocks in sweep:
        # 1 is always a gap, and without its bit the word is not negative.
        columns = {"gaps_to_64": low & LAST_KEY, "gaps_from_65": high}
        rows = LOST.from_columns({"genus": np.full(len(low), sweep.genus, np.int16), **columns})
        yield ShardResult({LOST: rows}, chunks={"trie": blocks} if stores_trie else {})
    yield ShardResult(
        facts={**_counts(sweep), **({"trie": sweep.piece_facts} if stores_trie else {})}
    )


def _counts(sweep: Sweep) -> Facts:
    def cells(positions: list[int], lost: list[int], first: int) -> list[list[int]]:
        counts = enumerate(zip(positions, lost, strict=True), first)
        return [[value, *pair] for value, pair in counts if pair[0]]

    counts = sweep.counts.tolist()
    return {
        "genus": sweep.genus,
        "positions": sum(counts[0]),
        "winning_moves": sweep.winning_moves,
        "by_multiplicity": cells(counts[0], counts[1], 0),
        "by_frobenius": cells(counts[2], counts[3], sweep.genus),
    }
