"""Sweeps and tries in memory, with no store."""

from collections import Counter
from types import SimpleNamespace

import numpy as np

from cgtatlas.sylver.census.layout import spans
from cgtatlas.sylver.census.piece import PieceWriter
from cgtatlas.sylver.census.sweep import Sweep
from cgtatlas.sylver.census.trie import Trie
from tests.sylver.census import naive


def finished(sweep):
    found = list(sweep)
    return SimpleNamespace(
        lost=np.concatenate([some.lost for some in found], axis=1),
        piece=[block for some in found for block in some.blocks],
        facts=sweep.piece_facts,
        counts=sweep.counts,
        winning_moves=sweep.winning_moves,
    )


def swept_in_parts(trie, genus, parts, **options):
    return [finished(Sweep(trie, genus, *trie.share(*span), **options)) for span in spans(parts)]


def next_trie(swept):
    return Trie([part.piece for part in swept], [part.facts for part in swept])


def trie_of(marked, genus):
    """A trie in which just these positions, of those below the genus, are called lost."""
    masks = Counter()
    for gaps in marked:
        if 1 < gaps.bit_count() < genus:
            parent = gaps ^ 1 << naive.frobenius(gaps)
            masks[parent] |= 1 << naive.frobenius(gaps) - naive.frobenius(parent) - 1
    rows = sorted(((*naive.stored_words(gaps), mask) for gaps, mask in masks.items()), reverse=True)
    families = np.array([(2**63 - 1 - low, *rest) for low, *rest in rows], np.int64).reshape(-1, 3)
    writer = PieceWriter()
    blocks = list(writer.add(families))
    rest, facts = writer.close(np.empty((0, 2), np.int64))
    return Trie([blocks + rest], [facts])
