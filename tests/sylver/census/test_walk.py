"""The kernels in memory, far past the genera that a whole census can reach in a test."""

import random
from collections import Counter
from itertools import pairwise

import pytest

from cgtatlas.kernels.sylver.census.rows import GENERATORS
from cgtatlas.sylver.census import piece, row_shards
from cgtatlas.sylver.census.layout import MAX_GENUS
from cgtatlas.sylver.census.sweep import Sweep, whole_sweep
from cgtatlas.sylver.census.trie import Trie
from tests.sylver.census import naive, published
from tests.sylver.census.sweeps import finished, next_trie, swept_in_parts, trie_of

POSITIVE = 2**63 - 1


def key_of(gaps):
    return POSITIVE - naive.stored_words(gaps)[0]


@pytest.fixture(params=["whole", "a little at a time"])
def budget(request, monkeypatch):
    """With tiny blocks and no room, a family that `ranges_read` overlooks is not there to read."""
    if request.param == "whole":
        return 2**62
    monkeypatch.setattr(piece, "BLOCK_FAMILIES", 1)
    return 0


def lost_words(swept):
    return [(low & POSITIVE, high) for low, high in swept.lost.T.tolist()]


def assert_agrees(swept, genus, positions, winning_moves):
    lost = [gaps for gaps in positions if not winning_moves(gaps)]
    assert lost_words(swept) == [naive.stored_words(gaps) for gaps in lost]
    assert swept.winning_moves == sum(len(winning_moves(gaps)) for gaps in positions)
    expected = [
        Counter(measure(gaps) for gaps in chosen)
        for measure in (naive.multiplicity, lambda gaps: naive.frobenius(gaps) - genus)
        for chosen in (positions, lost)
    ]
    assert [+Counter(dict(enumerate(row))) for row in swept.counts.tolist()] == expected


def test_published_counts_to_the_first_genus_with_a_gap_above_64():
    trie, found = Trie([], []), []
    for genus in range(1, 34):
        swept = swept_in_parts(trie, genus, 1 + genus // 8, budget=20 * 10**6)
        trie = next_trie(swept)
        counts = sum(part.counts for part in swept)
        found.append((counts[0].sum(), counts[1].sum(), sum(p.winning_moves for p in swept)))
    expected = zip(published.POSITIONS, published.LOST, published.WINNING_MOVES, strict=True)
    assert found == list(expected)


def test_small_multiplicities_to_the_highest_genus(budget):
    """No move raises the multiplicity, so these positions are a game of their own."""
    keys = (2**60, POSITIVE)  # 2, 3 or 4 is an element.
    swept = finished(whole_sweep(3))
    for genus in range(4, MAX_GENUS + 1):
        swept = finished(Sweep(next_trie([swept]), genus, keys, budget=budget))
        # The one position that has a larger multiplicity than its parent is in the range too.
        positions = naive.positions(genus, 5 if genus == 4 else 4)
        assert_agrees(swept, genus, positions, naive.winning_moves)


def test_rows_of_small_multiplicities_to_the_highest_genus():
    nodes = []
    for genus in range(1, MAX_GENUS + 1):
        solved = row_shards.solve(row_shards.tree_of(nodes), genus)
        nodes.append(solved.rows["node"].copy())
        if genus == 3:
            nodes[-1][0] &= ~1  # The child of multiplicity 5.
            assert nodes[-1][0] & GENERATORS
        (table,) = row_shards.result_of(genus, solved, {}).tables.values()
        columns = ["generators", "winning_moves", "grundy", "gaps_to_64", "gaps_from_65"]
        assert [tuple(row.values()) for row in table.select(columns).to_pylist()] == [
            (naive.generators(g), naive.winning_moves(g), naive.grundy(g), *naive.stored_words(g))
            for g in naive.positions(genus, 4)
        ]


@pytest.mark.parametrize("genus", [41, 48, 55, 62, 63])
@pytest.mark.parametrize("share", [0.02, 0.6])
def test_large_multiplicities_against_any_set_called_lost(genus, share, budget):
    """The walk finds the moves into whatever set the trie holds, so any set will test it.

    A large share gives a position dozens of pointers, and the trie masks too wide to pack.
    """
    chance = random.Random(f"{genus} {share}")
    # Any gaps below twice the multiplicity make a position. All that follow here are above 64.
    least = chance.randrange(33, genus - 2)
    extra = chance.sample(range(least + 1, 65), genus - 1 - least)
    start = sum(1 << n for n in [*range(1, least), *extra])
    parents = [child for child in naive.children(start) if child >> 65]
    positions = [child for gaps in parents for child in naive.children(gaps)]
    assert positions
    reached = sorted({option for gaps in positions for option in naive.options(gaps).values()})
    near = [child for gaps in chance.choices(reached, k=50) for child in naive.children(gaps)]
    marked = {gaps for gaps in reached + near if chance.random() < share}
    keys = key_of(start), key_of(start)
    swept = finished(Sweep(trie_of(marked, genus), genus, keys, budget=budget))

    def winning_moves(gaps):
        return [move for move, option in naive.options(gaps).items() if option in marked]

    assert_agrees(swept, genus, positions, winning_moves)


@pytest.mark.parametrize("parts", [2, 7, 150])
def test_any_number_of_parts_gives_the_whole(parts):
    """With 150 parts, the shares differ and some ranges are empty."""
    swept = [finished(whole_sweep(17))]
    for genus in range(18, 22):
        swept = swept_in_parts(next_trie(swept), genus, parts)
    whole = finished(whole_sweep(21))
    assert [words for part in swept for words in lost_words(part)] == lost_words(whole)
    assert (sum(part.counts for part in swept) == whole.counts).all()
    assert sum(part.winning_moves for part in swept) == whole.winning_moves


def test_ranges_may_be_cut_at_any_key(budget):
    chance = random.Random(1)
    swept = [finished(whole_sweep(5))]
    for genus in range(6, 15):
        cuts = {
            key_of(gaps) + chance.randint(-1, 1)
            for gaps in chance.sample(naive.positions(genus), 12)
        }
        edges = [0, *sorted(cuts), POSITIVE + 1]
        trie, ranges = next_trie(swept), [(low, high - 1) for low, high in pairwise(edges)]
        swept = [finished(Sweep(trie, genus, keys, budget=budget)) for keys in ranges]
        lost = [naive.stored_words(g) for g in naive.positions(genus) if naive.grundy(g) == 0]
        assert [words for part in swept for words in lost_words(part)] == lost


def test_a_long_walk_can_be_stopped():
    def stop():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        finished(Sweep(Trie([], []), 50, pause=stop))
