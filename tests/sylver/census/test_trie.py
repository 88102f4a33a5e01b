"""The trie in blocks: what a sweep reads, what it holds, and what it stores."""

import gc
import random
import weakref

import numpy as np
import pytest

from cgtatlas.sylver.census import piece
from cgtatlas.sylver.census.block import LinkedBlock, encoded, families_in
from cgtatlas.sylver.census.layout import spans
from cgtatlas.sylver.census.reads import ranges_read
from cgtatlas.sylver.census.sweep import Sweep, whole_sweep
from cgtatlas.sylver.census.trie import ALL_KEYS, Trie
from tests.sylver.census import naive
from tests.sylver.census.sweeps import finished, next_trie, swept_in_parts

GENUS = 25


def key_of(gaps):
    return 2**63 - 1 - naive.stored_words(gaps)[0]


@pytest.mark.parametrize("seed", range(12))
def test_the_ranges_hold_every_position_that_a_move_reaches_and_its_parent(seed):
    chance, parents = random.Random(seed), naive.positions(12)
    first = chance.randrange(len(parents))
    chosen = parents[first : first + chance.choice([1, 3, 40])]
    firsts, lasts = ranges_read((key_of(chosen[0]), key_of(chosen[-1])), 13)
    reached = {*chosen, *(after for gaps in chosen for after in naive.options(gaps).values())}
    reached |= {gaps ^ 1 << naive.frobenius(gaps) for gaps in reached if gaps.bit_count() > 1}
    for key in map(key_of, reached):
        assert ((firsts <= key) & (key <= lasts)).sum() == 1
    inside = sum(((firsts <= key) & (key <= lasts)).any() for key in map(key_of, parents))
    assert inside < len(parents) / 2


@pytest.fixture(scope="module")
def small_blocks():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(piece, "BLOCK_FAMILIES", 32)
        before = next_trie([finished(whole_sweep(GENUS - 2))])
        return swept_in_parts(before, GENUS - 1, 100)


class Watched(list):
    is_read = False

    def __getitem__(self, place):
        self.is_read = True
        return super().__getitem__(place)


def test_a_shard_reads_few_of_the_pieces(small_blocks):
    shares = []
    for span in spans(200)[::10]:
        pieces = [Watched(part.piece) for part in small_blocks]
        trie = Trie(pieces, [part.facts for part in small_blocks])
        finished(Sweep(trie, GENUS, *trie.share(*span)))
        shares.append(sum(found.is_read for found in pieces) / len(pieces))
    assert max(shares) < 0.5
    assert np.mean(shares) < 0.25


def test_a_sweep_keeps_to_its_budget_and_stores_the_same(small_blocks):
    def swept(budget):
        trie, held = next_trie(small_blocks), []

        def measure():
            held.append(sum(block.words.nbytes for block in trie._held.values()))

        keys, weight = trie.share(1, 2, 3)
        return finished(Sweep(trie, GENUS, keys, weight, budget, measure)), max(held)

    whole, most = swept(2**62)
    bounded, held = swept(most // 3)
    assert most // 6 < held <= most // 3
    assert bounded.lost.tolist() == whole.lost.tolist()
    assert (bounded.facts, bounded.winning_moves) == (whole.facts, whole.winning_moves)
    assert list(map(bytes, bounded.piece)) == list(map(bytes, whole.piece))


def test_the_trie_holds_the_lost_positions_and_no_others():
    (families,) = next_trie([finished(whole_sweep(12))]).families(ALL_KEYS)
    expected = {}
    for gaps in (gaps for genus in range(1, 12) for gaps in naive.positions(genus)):
        lost = [child for child in naive.children(gaps) if naive.grundy(child) == 0]
        if lost:
            bits = (naive.frobenius(child) - naive.frobenius(gaps) - 1 for child in lost)
            expected[key_of(gaps)] = sum(1 << bit for bit in bits)
    assert families.tolist() == [[key, 0, expected[key]] for key in sorted(expected)]


def test_a_malformed_block_is_refused_or_harmless():
    """A stranger's release can give any bytes a right checksum."""
    chance, refused = np.random.default_rng(0), 0
    whole = finished(whole_sweep(12)).piece[0]
    for _ in range(2000):
        tokens = whole[
            : chance.integers(1, len(whole) + 1) if chance.random() < 0.2 else None
        ].copy()
        tokens[chance.integers(len(tokens), size=3)] = chance.integers(256, size=3)
        try:
            encoded(families_in(tokens))
            LinkedBlock(tokens)
        except ValueError as error:
            refused += "a block of the trie" in str(error)
    assert 1000 < refused < 2000


def test_a_trie_is_freed_without_the_garbage_collector(small_blocks):
    """Workers collect rarely, and each trie holds a whole budget."""
    trie = next_trie(small_blocks)
    gc.disable()
    try:
        finished(Sweep(trie, GENUS, *trie.share(1, 2, 50), budget=10**4))
        alive = weakref.ref(trie)
        del trie
        assert alive() is None
    finally:
        gc.enable()
